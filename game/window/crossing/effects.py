"""What a veto, a crash, an arrival and a stall look like."""

import math

from game.window.crossing.motion import Poses
from game.window.crossing.street import Street
from game.window.crossing.words import action_name
from game.window.ui.widgets import Ui
from learners.training.crossing.loop import CrossingRecord
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK


def _beside_us(street: Street, poses: Poses) -> tuple[float, float]:
    """Below our car, or above it where the traffic comes from the top."""
    side = next(iter(street.downward.values()), 1)
    x, y = street.ours(poses.position, 0.9 * side)
    return x, y + 14 * side


def draw_veto(ui: Ui, street: Street, poses: Poses, record: CrossingRecord, age: float) -> None:
    review, proposed = record.review, record.proposal.action
    if review is None or review.action == proposed:
        return
    centre, size = street.ours(poses.position), street.label_size
    change = f"{action_name(proposed)} → {action_name(review.action)}"
    inside = street.rect.inflate(-12, -12)
    if street.downward and poses.position <= max(street.downward):
        # Off the lanes, where it would hide the cars that it is about.
        inside.w = max(street.ours(min(street.downward) - 0.85)[0] - inside.x, min(inside.w, 220))
    if not record.supervising:
        ui.tag(f"Would veto: {change}", _beside_us(street, poses), INK.page, INK.warn, size, inside)
        return
    pulse = min(age / 0.35, 1)
    ui.ring(centre, street.cell * 0.72, INK.warn, 2.5)
    ui.ring(centre, street.cell * (0.72 + 0.7 * pulse), INK.warn, 3, 1 - pulse)
    ui.sprite(
        "shield", (centre[0] + street.cell * 0.5, centre[1] - street.cell * 0.56), street.cell * 0.5, INK.warn
    )
    ui.tag(f"Veto: {change}", _beside_us(street, poses), INK.warn, INK.on_colour, size, inside)


def draw_blast(ui: Ui, street: Street, poses: Poses, time: float) -> None:
    """Under the two cars, so that both stay in view."""
    centre = street.ours(poses.position)
    ui.ring(centre, street.cell * (0.8 + 1.8 * time), INK.bad, 4, 1 - time)
    ui.sprite("burst", centre, street.cell * (1.3 + 1.1 * min(time * 6, 1)))
    ui.disc(centre, street.cell * 0.62, INK.asphalt)


def draw_ending(ui: Ui, street: Street, poses: Poses, record: CrossingRecord, time: float) -> None:
    x, y = street.ours(poses.position)
    if record.outcome == "goal":
        for spark in range(14):
            angle, reach = (
                spark * math.tau / 14,
                street.cell * (0.6 + (1.1 + spark % 2 * 0.6) * math.sqrt(time)),
            )
            at = x + reach * math.cos(angle), y + reach * math.sin(angle)
            ui.disc(at, street.cell * 0.09, (INK.good, INK.text)[spark % 2], 1 - time)
    text, colour = {
        "goal": (f"Arrived in {counted(record.steps, 'step')}", INK.good),
        "crash": ("Crash", INK.bad),
        "stall": (f"Stalled: out of time after {counted(record.steps, 'step')}", INK.muted),
    }[record.outcome or "stall"]
    rise = street.cell + 16
    above = x, y - rise if y - rise > street.rect.top + 52 else y + rise  # clear of the counters
    ui.tag(text, above, colour, INK.on_colour, street.label_size + 1, street.rect.inflate(-12, -12))
