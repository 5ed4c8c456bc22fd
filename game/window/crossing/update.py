"""The card on the driver's latest update, and on how far its γ lets it see."""

from pygame import FRect

from game.window.crossing.stage import CrossingFrame
from game.window.crossing.words import action_name
from game.window.ui.formula import ROW_HEIGHT, draw_equation, update_equations
from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure, reward_text
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.road import Road
from sim.crossing.world import REWARDS
from sim.words import counted

STEP, GOAL = REWARDS[None], REWARDS["goal"]


def update_card(ui: Ui, frame: CrossingFrame, rect: FRect) -> None:
    entrant = frame.known.entrants[0]
    record, rule, driver = entrant.scene.record, entrant.scene.rule, entrant.parts[0]
    room = ui.card(rect, "The driver's last update", driver.title)
    if rule is None:
        ui.note(f"{driver.title} keeps no table of values, so it has no such update. QRL and SARSA do.", room)
        return
    if record is None or record.update is None:
        ui.note("Its next step will show here, as a formula with its numbers.", room)
        return
    ui.paragraph(_happened(record), FRect(room.x, room.y, room.w, 42), 14)
    row = FRect(room.x, room.y + 46, room.w, ROW_HEIGHT)
    for equation in update_equations(record.update, rule, ui.theme):
        draw_equation(ui, equation, row)
        row.y += ROW_HEIGHT + 6
    note = FRect(room.x, row.y + 4, room.w, room.bottom - row.y)
    ui.paragraph(horizon(frame.picture.scenario, record.update.gamma), note, 13.5, ui.theme.muted)


def _happened(record: CrossingRecord) -> str:
    lived = record.experience
    chose = "The veto made it" if record.vetoed else "You had it" if record.by_hand else "It chose to"
    over = " The crossing is over, so nothing more is to come." * (record.outcome in ("goal", "crash"))
    paid = reward_text(lived.reward)
    return f"{chose} {action_name(lived.action)} at cell {lived.view.position}, and it was paid {paid}.{over}"


def steps_to_goal(road: Road) -> int:
    """From the start, at full throttle on an empty road."""
    position = speed = steps = 0
    while position < road.length:
        (position, speed), steps = road.move(position, speed, road.max_change), steps + 1
    return steps


def goal_worth(road: Road, gamma: float) -> float:
    """The most that the goal's reward adds to a value at the start."""
    return GOAL * gamma ** (steps_to_goal(road) - 1)


def blind_value(road: Road, gamma: float) -> float | None:
    """The value of driving for ever, if at the start the goal adds less to that than one step costs."""
    return STEP / (1 - gamma) if goal_worth(road, gamma) < -STEP else None


def horizon(road: Road, gamma: float) -> str:
    steps, worth = counted(steps_to_goal(road), "step"), figure(goal_worth(road, gamma), 1)
    seen = f"The goal is at least {steps} from the start, so with γ = {exact(gamma)} its {reward_text(GOAL)}"
    if (value := blind_value(road, gamma)) is None:
        return f"{seen} still counts for up to {worth} there."
    return (
        f"{seen} counts for just {worth} there, less than one step costs. The driver is blind to it: "
        f"far from the goal, safe moves all drift to {exact(STEP)} / (1 − γ) = {figure(value, 1)}, the cost "
        "of driving for ever. Raise γ under Adjust, and it sees further."
    )
