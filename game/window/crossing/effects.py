"""What a veto, a crash, an arrival and a stall look like."""

import math

from pygame import FRect

from game.session.crossing.escapes import Escape
from game.window.crossing.motion import IMPACT, Poses
from game.window.crossing.street import Street, paint_of
from game.window.crossing.words import BLAMES, action_name, aftermath
from game.window.ui.fading import fading_tag
from game.window.ui.widgets import Ui
from game.window.ui.words import reward_text
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.world import REWARDS
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK
from sprites.theme import Colour

GHOST_SECONDS = 0.7
"""The crash that a veto prevented plays out in this time, while the real cars wait."""


def callout(ui: Ui, street: Street, title: str, text: str, colour: Colour, floor: float = 0) -> None:
    """Beside our road and short of the lanes. The text needs room, `floor` above the stage's foot."""
    size, room, side = street.label_size + 1.5, street.before_lanes, street.roomy_side
    near = street.ours(0, side * 0.95)[1]
    depth = room.bottom - floor - near if side > 0 else near - room.top - 36
    width = max(min(room.w, size * 25), ui.width(title, size + 1, True) + 24)
    lines = ui.wrapped(text, width - 24, size - 0.5) if text else ()
    head = size * 2
    if head + len(lines) * size * 1.32 + 14 > depth or not lines:
        lines, width = (), ui.width(title, size + 1, True) + 24
    box = FRect(0, near, width, head + (len(lines) * size * 1.32 + 14 if lines else 0))
    box = box.move_to(right=room.right).move(0, -box.h * (side < 0)).clamp(street.rect.inflate(-12, -12))
    ui.box(box, colour, 9)
    ui.text(title, (box.x + 12, box.y + head / 2), size + 1, INK.on_colour, bold=True)
    if lines:
        ui.box(FRect(box.x + 2, box.y + head, box.w - 4, box.h - head - 2), INK.page, 7)
    for number, line in enumerate(lines):
        ui.text(line, (box.x + 12, box.y + head + 6 + (number + 0.5) * size * 1.32), size - 0.5, INK.text)


def veto_title(record: CrossingRecord) -> str:
    instead = record.review.action if record.review else record.experience.action
    change = f"{action_name(record.proposal.action)} → {action_name(instead)}"
    return f"{'Veto' if record.supervising else 'Would veto'}: {change}"


def draw_quiet_veto(ui: Ui, street: Street, poses: Poses, record: CrossingRecord) -> None:
    side, inside = street.roomy_side, street.rect.inflate(-12, -12)
    if street.downward and poses.position <= max(street.downward):
        inside = street.before_lanes
    x, y = street.ours(poses.position, 0.9 * side)
    ui.tag(veto_title(record), (x, y + 12 * side), INK.page, INK.warn, street.label_size - 1.5, inside)


def draw_shield(ui: Ui, street: Street, poses: Poses, age: float) -> None:
    (x, y), cell, pulse = street.ours(poses.position), street.cell, min(age / 0.35, 1)
    ui.ring((x, y), cell * 0.72, INK.warn, 2.5)
    ui.ring((x, y), cell * (0.72 + 0.7 * pulse), INK.warn, 3, 1 - pulse)
    ui.sprite("shield", (x + cell * 0.5, y - cell * 0.56), cell * 0.55, INK.warn)


def draw_ghost_crash(
    ui: Ui, street: Street, poses: Poses, escape: Escape, colour: Colour, age: float
) -> None:
    """Both cars leave their real selves behind, and meet where the vetoed move would have taken us."""
    car, cell, share = escape.car, street.cell, min(age / GHOST_SECONDS, 1) ** 2
    real = next((at for one, at in poses.cars if (one.lane, one.number) == (car.lane, car.number)), None)
    ours = escape.position + max(car.lane - IMPACT * 2 - escape.position, 0) * share
    theirs = IMPACT * 2 + (max(real or 0, IMPACT * 2) - IMPACT * 2) * (1 - share)
    if share == 1:
        bang = min((age - GHOST_SECONDS) / 0.4, 1)
        ui.ring(street.ours(car.lane), cell * (0.9 + 1.2 * bang), INK.bad, 4, 1 - bang)
        ui.sprite("burst", street.ours(car.lane), cell * 2.3, alpha=0.62)
    for centre, paint, turn in (
        (street.ours(ours), colour, 0),
        (street.theirs(car.lane, theirs), paint_of(car), street.heading(car.lane)),
    ):
        ui.sprite("car", centre, cell, paint, turn, 0.55)
        ui.sprite("ghost", centre, cell * 1.12, INK.text, turn)
    if real is not None:
        ui.ring(street.theirs(car.lane, real), cell * 0.62, INK.bad, 2.5)


def draw_ghost_sign(ui: Ui, street: Street, escape: Escape) -> None:
    x, y = street.ours(escape.car.lane, -1.25 * street.roomy_side)
    at, inside = (x, y - 10 * street.roomy_side), street.rect.inflate(-12, -80)
    ui.tag("without the veto", at, INK.bad, INK.on_colour, street.label_size, inside)


def draw_blast(ui: Ui, street: Street, poses: Poses, time: float) -> None:
    """Under the two cars, so that both stay in view."""
    centre = street.ours(poses.position)
    ui.ring(centre, street.cell * (0.8 + 1.8 * time), INK.bad, 4, 1 - time)
    ui.sprite("burst", centre, street.cell * (1.3 + 1.1 * min(time * 6, 1)))
    ui.disc(centre, street.cell * 0.62, INK.asphalt)


def draw_reward(ui: Ui, street: Street, position: float, reward: float, life: float) -> None:
    """It floats up and fades. The usual cost of a step is small, so that anything else stands out."""
    usual, inside = reward == REWARDS[None], street.rect.inflate(-8, -8)
    size = street.label_size + (-2.5 if usual else 4)
    x, y = street.ours(min(position, street.road.length), -0.6 - 0.6 * life)
    fill, ink = (INK.page, INK.muted) if usual else (INK.good if reward > 0 else INK.bad, INK.on_colour)
    if life < 1:
        fading_tag(
            ui,
            reward_text(reward),
            (x, y - size * 0.6),
            fill,
            ink,
            size,
            inside,
            1 - life ** (2 if usual else 4),
        )


def draw_ending(
    ui: Ui, street: Street, poses: Poses, record: CrossingRecord, time: float, floor: float
) -> None:
    x, y = street.ours(min(poses.position, street.road.length))
    if record.hindsight and (hit := record.experience.hit):
        title = f"Crash: {BLAMES[record.hindsight.verdict]}"
        callout(ui, street, title, aftermath(record.hindsight, hit), INK.bad, floor)
        return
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
    # The reward floats up above the car.
    ui.tag(
        text,
        (x, y + street.cell + 14),
        colour,
        INK.on_colour,
        street.label_size + 1,
        street.rect.inflate(-12, -12),
    )
