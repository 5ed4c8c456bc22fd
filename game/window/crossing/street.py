"""The street: where its cells are on screen, its scenery, and its cars."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pygame import FRect, Surface

from game.window.crossing.motion import Poses
from game.window.ui.canvas import Canvas, Point
from sim.crossing.observation import Car
from sim.crossing.road import Road
from sim.dice import Dice
from sprites.theme import TRAFFIC, Colour, Theme, mixed

MARGIN_CELLS = 1.6
CELL_SIZES = (16, 64)
"""A road too long for the smaller one scrolls with the car."""
KERB = 0.24


@dataclass(frozen=True)
class Street:
    road: Road
    rect: FRect
    cell: float
    origin: Point
    """The centre of position 0."""

    @classmethod
    def fitted(cls, road: Road, rect: FRect, scale: float, position: float = 0) -> "Street":
        cells = road.length + 2 * MARGIN_CELLS
        cell = min(max(min(rect.w / cells, rect.h / 6), CELL_SIZES[0]), CELL_SIZES[1])
        cell = max(int(cell * scale), 2) / scale
        spare = rect.w - cells * cell
        left = spare / 2 if spare >= 0 else min(max(rect.w * 0.3 - position * cell, spare), 0)
        sides = {lane.side for lane in road.lanes}
        height = 0.35 if sides == {"bottom"} else 0.66 if sides == {"top"} else 0.52
        y = rect.y + max(rect.h * height, min(rect.h / 2, 84))
        return cls(
            road,
            rect,
            cell,
            (round((rect.x + left + MARGIN_CELLS * cell) * scale) / scale, round(y * scale) / scale),
        )

    @cached_property
    def downward(self) -> dict[int, int]:
        """For each lane, 1 if its cars wait below our road, and −1 if above."""
        return {lane.at: 1 if lane.side == "bottom" else -1 for lane in self.road.lanes}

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


def paint_of(car: Car) -> Colour:
    return TRAFFIC[(car.lane * 5 + car.number * 7) % len(TRAFFIC)]


def draw_scenery(canvas: Canvas, street: Street) -> None:
    area = canvas.pixels(street.rect)
    width = max(area.w, canvas.px((street.road.length + 2 * MARGIN_CELLS) * street.cell) + 2)
    left = area.x if width == area.w else canvas.px(street.origin[0] - MARGIN_CELLS * street.cell)
    origin = canvas.px(street.origin[0]) - left, canvas.px(street.origin[1]) - area.y
    picture = _scenery(street.road, (width, area.h), canvas.px(street.cell), origin, canvas.theme)
    canvas.blit(picture, (left, area.y))


def draw_cars(canvas: Canvas, street: Street, poses: Poses, colour: Colour) -> None:
    shown = street.rect.inflate(street.cell, street.cell)
    for car, distance in poses.cars:
        if shown.collidepoint(centre := street.theirs(car.lane, distance)):
            canvas.sprite("car", centre, street.cell, paint_of(car), street.heading(car.lane))
    canvas.sprite("car", street.ours(poses.position), street.cell, colour)


@lru_cache(maxsize=3)
def _scenery(road: Road, size: tuple[int, int], cell: int, origin: tuple[int, int], theme: Theme) -> Surface:
    """Drawn in cells, with the centre of position 0 at `origin` in pixels."""
    canvas = Canvas(Surface(size, depth=32), cell, theme)
    area, (x, y) = canvas.area, (origin[0] / cell, origin[1] / cell)
    canvas.fill(area, theme.grass)
    ours = FRect(0, y - 0.5, area.w, 1)
    lanes = {lane.at: FRect(x + lane.at - 0.5, 0, 1, area.h) for lane in road.lanes}
    _town(canvas, y, [lane.inflate(2 * KERB, 0) for lane in lanes.values()])
    for strip in (ours, *lanes.values()):
        canvas.fill(strip.inflate(2 * KERB + 0.1, 2 * KERB + 0.1), mixed(theme.grass, "#000000", 0.2))
    for colour, grown in ((theme.pavement, 2 * KERB), (theme.asphalt, 0)):
        for strip in (ours, *lanes.values()):
            canvas.fill(strip.inflate(grown, grown), colour)

    for position in range(-int(x) - 1, int(area.w - x) + 2):
        canvas.rule((x + position + 0.5, y - 0.48), (x + position + 0.5, y + 0.48), theme.seam, 0.03)
    sides = {lane.at: lane.side for lane in road.lanes}
    for at, strip in lanes.items():
        for row in range(-int(y) - 1, int(area.h - y) + 2):
            canvas.rule(
                (strip.left + 0.02, y + row + 0.5), (strip.right - 0.02, y + row + 0.5), theme.seam, 0.03
            )
            if row and at + 1 in lanes:
                reach = 0.2 if sides[at] == sides[at + 1] else 0.5
                canvas.rule(
                    (strip.right, y + row - reach), (strip.right, y + row + reach), theme.road_paint, 0.04
                )
    canvas.rule((x - 0.56, y - 0.44), (x - 0.56, y + 0.44), theme.road_paint, 0.1)
    canvas.sprite("finish", (x + road.length, y), 1)
    return canvas.surface


def _town(canvas: Canvas, road_y: float, lanes: list[FRect]) -> None:
    """Houses and trees on the blocks between the roads, leaving the verge free for labels."""
    theme, area = canvas.theme, canvas.area
    edges = [-0.6, *(x for lane in lanes for x in (lane.left - 0.7, lane.right + 0.7)), area.w + 0.6]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        across = int((right - left) / 3.3)
        for row in range(-int(road_y / 1.7), int((area.h - road_y) / 1.7) + 1):
            if not across and right - left > 1.5 and abs(row) > 1:
                canvas.sprite("tree", ((left + right) / 2, road_y + row * 1.7), 1.25, theme.leaves[row % 3])
        for column in range(across):
            for row in range(-int(road_y / 3.3) - 1, int((area.h - road_y) / 3.3) + 1):
                dice = Dice.seeded("town", round(left), column, row)
                x = left + (column + 0.5) * (right - left) / across
                y = road_y + (row + 0.5) * 3.3 + (2.2 if row >= 0 else -1.7)
                canvas.box(FRect(x - 1.5, y - 1.5, 3, 3), theme.lawn, 0.35)
                if dice.random() < 0.55:
                    canvas.sprite(
                        dice.pick(("house", "house", "office")), (x, y), 2.5, dice.pick(theme.roofs)
                    )
                    continue
                for dx, dy in ((-0.7, -0.6), (0.7, -0.4), (-0.1, 0.7)):
                    at = x + dx + dice.random() * 0.3, y + dy + dice.random() * 0.2
                    canvas.sprite("tree", at, dice.pick((1.0, 1.25, 1.45)), dice.pick(theme.leaves))
