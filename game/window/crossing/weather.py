"""What chance looks like: rain, skid marks, the cars' lights, and the sign on the fog."""

import math
from collections.abc import Iterable, Mapping
from functools import cache

from game.window.crossing.motion import Poses
from game.window.crossing.street import Street
from game.window.ui.canvas import Canvas
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.road import Road
from sim.dice import Dice
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK

Signals = Mapping[tuple[int, int] | None, int]
"""Changes of speed, by a cross car's lane and number. None is our car."""
MOST_DROPS = 400
FALL = 520
"""In layout units a second."""


def draw_rain(canvas: Canvas, street: Street, seconds: float) -> None:
    """The more the pedal slips, the harder it rains."""
    rect, slip = street.rect, street.road.slip
    count = round(rect.w * rect.h / 3000 * (0.6 + 2 * min(slip, 0.5))) if slip else 0
    for x, y, near in _drops()[:count]:
        fallen = seconds * FALL * (0.7 + 0.3 * near)
        at = rect.x + (x * rect.w - fallen * 0.3) % rect.w, rect.y + (y * rect.h + fallen) % rect.h
        canvas.sprite("rain", at, 20 + 10 * near, canvas.theme.rain)


@cache
def _drops() -> list[tuple[float, float, bool]]:
    dice = Dice.seeded("rain")
    return [(dice.random(), dice.random(), dice.random() < 0.5) for _ in range(MOST_DROPS)]


def draw_skids(canvas: Canvas, street: Street, skids: Iterable[tuple[int, int]], position: float) -> None:
    """As far as the car has come. Wheels that spin on the spot leave their marks behind it."""
    for start, end in skids:
        for at in range(start - (start == end), end + 1):
            if at <= position:
                canvas.sprite("skid", street.ours(at - 0.3), street.cell * 1.02)


def swerve(time: float) -> int:
    """In degrees, through a step in which the pedal slips."""
    return 4 * round(4 * math.sin(time * math.tau))


def signals(road: Road, record: CrossingRecord) -> Signals:
    theirs = record.speed_changes if any(lane.jitter for lane in road.lanes) else {}
    braking = min(record.experience.after.speed - record.experience.view.speed, 0)
    return dict([(None, braking), *theirs.items()])


def draw_signals(canvas: Canvas, street: Street, poses: Poses, changes: Signals) -> None:
    """Brake lights behind a car that slows, and a green arrow before one that speeds up."""
    cars = [(street.ours(poses.position), 0, changes.get(None, 0))]
    if len(changes) > 1:
        cars += [
            (street.theirs(car.lane, distance), street.heading(car.lane), change)
            for car, distance in poses.cars
            if (change := changes.get((car.lane, car.number)))
        ]
    for centre, heading, change in cars:
        if change and street.rect.collidepoint(centre):
            canvas.sprite("surge" if change > 0 else "brakes", centre, street.cell * 2, INK.good, heading)


def draw_fog_sign(canvas: Canvas, street: Street, side: int, whom: str) -> None:
    sight, inside = street.road.sight or 0, street.rect.inflate(-12, -12)
    x, y = street.ours(max(street.downward) + 1.1, side * (sight + 1.7))
    text, size = f"Fog hides cars from {whom}", street.label_size - 1.5
    x += canvas.tag_rect(text, (0, 0), size).w / 2
    if not street.rect.collidepoint(street.rect.centerx, y - side * street.cell):
        text = f"Fog {counted(sight, 'cell')} out {'↓' if side > 0 else '↑'}"
        inside = street.before_lanes
    canvas.tag(text, (x, max(y, inside.top + 46)), INK.page, INK.text, size, inside)
