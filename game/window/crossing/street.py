"""The street: where its cells are on screen, and its cars."""

from dataclasses import dataclass
from functools import cached_property

from pygame import FRect

from game.window.crossing.motion import Poses
from game.window.ui.canvas import Canvas, Point
from sim.crossing.observation import Car
from sim.crossing.road import Road
from sprites.theme import TRAFFIC, Colour

MARGIN_CELLS = 1.2
CELL_SIZES = (16, 64)
"""A road too long for the smaller one scrolls with the car."""
HEADROOM = 84
"""Above our road, for the counters."""
FOG_CELLS = 2.6
"""So much of a fog is kept in view, unless that would shrink the cars by over a third."""
PAINTS = tuple(TRAFFIC)


@dataclass(frozen=True)
class Street:
    road: Road
    rect: FRect
    cell: float
    origin: Point
    """The centre of position 0."""

    @classmethod
    def fitted(cls, road: Road, rect: FRect, scale: float, position: float = 0) -> "Street":
        cells, sides = road.length + 2 * MARGIN_CELLS, {lane.side for lane in road.lanes}
        cell = min(max(min(rect.w / cells, rect.h / 6), CELL_SIZES[0]), CELL_SIZES[1])
        height = 0.27 if sides == {"bottom"} else 0.66 if sides == {"top"} else 0.52
        y = max(rect.h * height, min(rect.h / 2, HEADROOM))
        if road.sight and sides:
            raised = min(y, HEADROOM + 10) if sides == {"bottom"} else y
            depth = min(rect.h - raised if side == "bottom" else raised for side in sides)
            if (fitting := depth / (road.sight + FOG_CELLS)) >= cell * 2 / 3:
                cell, y = min(cell, fitting), raised if fitting < cell * 1.2 else y
        cell = max(int(cell * scale), 2) / scale
        spare = rect.w - cells * cell
        left = spare / 2 if spare >= 0 else min(max(rect.w * 0.3 - position * cell, spare), 0)
        x, y = rect.x + left + MARGIN_CELLS * cell, rect.y + y
        return cls(road, rect, cell, (round(x * scale) / scale, round(y * scale) / scale))

    @cached_property
    def downward(self) -> dict[int, int]:
        """For each lane, 1 if its cars wait below our road, and −1 if above."""
        return {lane.at: 1 if lane.side == "bottom" else -1 for lane in self.road.lanes}

    @property
    def roomy_side(self) -> int:
        """1 if there is more room below our road, and −1 if above."""
        return 1 if self.origin[1] <= self.rect.centery + self.rect.h * 0.1 else -1

    @property
    def before_lanes(self) -> FRect:
        """The part of the stage where words hide no cross car, widened if that is too little."""
        room = self.rect.inflate(-20, -12)
        if self.downward:
            room.w = max(self.ours(min(self.downward) - 0.95)[0] - room.x, min(room.w, 240))
        return room

    @property
    def label_size(self) -> float:
        return 13 if self.cell > 24 else 11

    def ours(self, position: float, aside: float = 0) -> Point:
        return self.origin[0] + position * self.cell, self.origin[1] + aside * self.cell

    def theirs(self, lane: int, distance: float) -> Point:
        return self.ours(lane, distance * self.downward.get(lane, 1))

    def heading(self, lane: int) -> int:
        return -90 * self.downward.get(lane, 1)

    def position_at(self, point: Point) -> int:
        return round((point[0] - self.origin[0]) / self.cell)


def paint_name(car: Car) -> str:
    return PAINTS[(car.lane * 2 + car.number) % len(PAINTS)]


def paint_of(car: Car) -> Colour:
    return TRAFFIC[paint_name(car)]


def draw_cars(canvas: Canvas, street: Street, poses: Poses, colour: Colour, swerve: int = 0) -> None:
    """Those that the agent cannot see are dimmed."""
    shown, sight = street.rect.inflate(street.cell, street.cell), street.road.sight
    for car, distance in poses.cars:
        if shown.collidepoint(centre := street.theirs(car.lane, distance)):
            alpha = 1 if sight is None else min(max(1 - (distance - sight), 0.42), 1)
            canvas.sprite("car", centre, street.cell, paint_of(car), street.heading(car.lane), alpha)
    canvas.sprite("car", street.ours(poses.position), street.cell, colour, swerve)
