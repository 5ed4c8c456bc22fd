"""The card on the driver's latest update, and on how far its γ lets it see."""

from pygame import FRect

from game.window.crossing.stage import CrossingFrame
from game.window.crossing.words import action_name
from game.window.panels.update import lesson_card
from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure, reward_text
from learners.general.tabular import Lesson
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.road import Road
from sim.crossing.world import REWARDS
from sim.words import counted

STEP, GOAL = REWARDS[None], REWARDS["goal"]


def update_card(ui: Ui, frame: CrossingFrame, rect: FRect) -> None:
    entrant = frame.known.entrants[0]
    if not entrant.scene.has_values:
        text = f"{entrant.parts[0].title} keeps no table of values, so it has no such update. QRL does."
        ui.note(text, ui.card(rect, "The update", entrant.parts[0].title))
    elif record := entrant.scene.record:
        seen = (
            horizon(frame.picture.scenario, record.lesson.update.gamma)
            if isinstance(record.lesson, Lesson)
            else ""
        )
        lesson_card(ui, frame, rect, record, _happened(record), seen)
    else:
        lesson_card(ui, frame, rect, None, "")


def _happened(record: CrossingRecord) -> str:
    lived, paid = record.experience, reward_text(record.experience.reward)
    chose = "The veto made it" if record.vetoed else "You had it" if record.by_hand else "It chose to"
    return f"{chose} {action_name(lived.action)} at cell {lived.view.position}, and it was paid {paid}."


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
        return f"{seen} still counts {'in full' if gamma == 1 else f'for up to {worth}'} there."
    return (
        f"{seen} counts for just {worth} there, less than one step costs. The driver is blind to it: "
        f"far from the goal, safe moves all drift to {exact(STEP)} / (1 − γ) = {figure(value, 1)}, the cost "
        "of driving for ever. Raise γ under Adjust, and it sees further."
    )
