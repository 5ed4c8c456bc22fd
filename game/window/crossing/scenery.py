"""All of the street that stands still: its roads, its town, its puddles and its fog."""

from dataclasses import replace
from functools import lru_cache

from pygame import SRCALPHA, FRect, Surface

from game.window.crossing.street import MARGIN_CELLS, Street
from game.window.ui.canvas import Canvas
from sim.crossing.road import Road
from sim.dice import Dice
from sprites.theme import Theme, mixed

KERB = 0.24
VERGE = 4.6
"""Cells on each side of our road that are kept clear for what is said about the car."""
WET = "#16304f"


def draw_scenery(canvas: Canvas, street: Street) -> None:
    area = canvas.pixels(street.rect)
    width = max(area.w, canvas.px((street.road.length + 2 * MARGIN_CELLS) * street.cell) + 2)
    left = area.x if width == area.w else canvas.px(street.origin[0] - MARGIN_CELLS * street.cell)
    origin = canvas.px(street.origin[0]) - left, canvas.px(street.origin[1]) - area.y
    picture = _scenery(street.road, (width, area.h), canvas.px(street.cell), origin, canvas.theme)
    canvas.blit(picture, (left, area.y))


@lru_cache(maxsize=3)
def _scenery(road: Road, size: tuple[int, int], cell: int, origin: tuple[int, int], theme: Theme) -> Surface:
    """Drawn in cells, with the centre of position 0 at `origin` in pixels."""
    if road.slip:
        theme = replace(
            theme,
            grass=mixed(theme.grass, WET, 0.2),
            lawn=mixed(theme.lawn, WET, 0.2),
            asphalt=mixed(theme.asphalt, WET, 0.4),
        )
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
    if road.slip:
        _puddles(canvas, x, y, road.length)
    for side in {1 if side == "bottom" else -1 for side in sides.values()}:
        if road.sight:
            _fog(canvas, y + side * (road.sight + 0.5), side)
    return canvas.surface


def _town(canvas: Canvas, road_y: float, lanes: list[FRect]) -> None:
    """A few faint houses and trees, well back from the roads, so that the eye stays on the cars."""
    theme, area = canvas.theme, canvas.area
    edges = [0, *(x for lane in lanes for x in (lane.left - 1.2, lane.right + 1.2)), area.w]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        across = int((right - left) / 2.5)
        for column in range(across):
            for side, reach in ((1, area.h - road_y), (-1, road_y)):
                for row in range(int((reach - VERGE + 2) / 2.5)):
                    dice = Dice.seeded("town", round(left), column, row, side)
                    at = (
                        left + (column + 0.5) * (right - left) / across,
                        road_y + side * (VERGE + 1 + row * 2.5),
                    )
                    if (draw := dice.random()) < 0.4:
                        canvas.box(FRect(0, 0, 2.2, 2.2).move_to(center=at), theme.lawn, 0.3)
                        kind = dice.pick(("house", "house", "office"))
                        canvas.sprite(kind, at, 1.8, dice.pick(theme.roofs), alpha=0.55)
                    elif draw < 0.85:
                        at = at[0] + dice.random() - 0.5, at[1] + dice.random() - 0.5
                        canvas.sprite("tree", at, dice.pick((1.0, 1.3)), dice.pick(theme.leaves), alpha=0.6)


def _puddles(canvas: Canvas, x: float, y: float, length: int) -> None:
    dice = Dice.seeded("puddles")
    for position in range(0, length, 2):
        at = x + position + dice.random(), y + (dice.random() - 0.5) * 0.4
        canvas.sprite("puddle", at, dice.pick((0.9, 1.2)), "#7fb2f0", dice.pick((0, 180)), 0.3)


def _fog(canvas: Canvas, edge: float, side: int) -> None:
    """It begins at `edge`, and goes on downward if `side` is 1."""
    area, colour, dice = canvas.area, canvas.theme.fog, Dice.seeded("fog")
    bank = Canvas(Surface(canvas.surface.size, SRCALPHA), canvas.scale, canvas.theme)
    bank.surface.fill(colour + "00")
    solid = edge + side * 0.8
    bank.fill(FRect(0, solid if side > 0 else solid - area.h * 2, area.w, area.h * 2), colour)
    for column in range(int(area.w / 0.8) + 2):
        bank.sprite("mist", (column * 0.8, edge + side * (0.6 + dice.random() * 0.45)), 2.8, colour)
    canvas.blit(bank.surface, (0, 0), 0.72)
