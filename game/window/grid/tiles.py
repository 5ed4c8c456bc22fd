"""The ground, and what is painted on it. Each distinct tile is drawn once, so a cell costs one blit."""

import math
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from game.session.grid.picture import LEAST_RISK, UNKNOWN, Scale, Sheet
from game.window.board.camera import Lens
from game.window.grid.colours import GOLD, ink_on, palette, scenery
from game.window.grid.words import value_text
from game.window.ui.canvas import Canvas
from game.window.ui.ramps import INK, PAPER
from game.window.ui.words import reward_text
from learners.grid.planners import Belief
from learners.roles import Caution
from sim.cells import Cell
from sim.grid.board import STEPS, Board, Kind
from sprites.loader import SurfaceCache, shape
from sprites.theme import Colour, Theme, mixed

Terrain = Literal["floor", "wall", "goal", "cliff", "water", "coin", "thorns"]
LEAST_TILE, LEAST_NUMBER, LEAST_TRIANGLES = 18, 27, 42
"""The sizes of cell, in layout units, that can carry arrows, one number and four numbers."""
SIDE_NUMBER = 0.255
"""How far from a cell's middle each move's number stands."""
SEAM = 0.15
"""The width of the strip between two cells that no number reaches into. Fences and the trail keep to it."""
RISK = "#ff3b30"
FLAT: dict[Terrain, Colour] = {"wall": "#6c7689", "goal": GOLD, "cliff": "#c8442f", "water": "#0d4f9e"}
_tiles = SurfaceCache(12_000_000)


class Tile(NamedTuple):
    terrain: Terrain
    icy: bool = False
    wind: int = 0
    edge: bool = False
    """A cliff with ground above it shows its face."""
    shades: tuple[int, ...] = (UNKNOWN,)
    numbers: tuple[str, ...] = ()
    """One of each, or one for each move."""
    arrows: tuple[int, ...] = ()
    pays: str = ""
    """Of a coin or thorns."""
    risks: tuple[float, ...] = ()
    """How strongly each move's side glows."""


def terrain_of(kind: Kind | None, step: float) -> Terrain:
    if kind is None:
        return "wall"
    if kind.then != "continue":
        return "cliff" if kind.then == "restart" else "water" if kind.failure else "goal"
    if kind.failure or (kind.reward is not None and kind.reward < step):
        return "thorns"
    return "floor" if kind.reward in (None, step) else "coin"


def terrain_at(board: Board, cell: Cell) -> Terrain:
    return terrain_of(board.kind(cell), board.step)


def draw_ground(
    canvas: Canvas,
    lens: Lens,
    board: Board,
    sheet: Sheet | None,
    scale: Scale,
    triangles: bool,
    cautions: Mapping[Cell, Caution] | None = None,
) -> None:
    scene, rim = scenery(canvas.theme), min(max(lens.cell * 0.05, 2), 5)
    canvas.fill(lens.rect, scene.sky)
    plinth = lens.bounds(board).inflate(2 * rim, 2 * rim).clip(lens.rect.inflate(40, 40))
    canvas.box(plinth, scene.earth, 2.5 * rim)
    if lens.cell < LEAST_TILE:
        _draw_small(canvas, lens, board, sheet)
        return
    size, x, y = canvas.px(lens.cell), canvas.px(lens.corner[0]), canvas.px(lens.corner[1])
    left, right, top, bottom = lens.area(board)
    grounds: dict[tuple[str, int, bool], Tile] = {}
    images: dict[Tile, Surface] = {}
    placed, width, lined = [], board.width, set(sheet.route[:-1] if sheet and not triangles else ())
    for row in range(top, bottom):
        letters, above = board.rows[row], board.rows[row - 1] if row else " " * width
        for column in range(left, right):
            key = letters[column], board.wind_at(column), letters[column] != above[column]
            tile = grounds.get(key) or grounds.setdefault(
                key, _ground(board, (column, row), key[2], lens.cell)
            )
            if sheet and tile.terrain not in FLAT:
                shade, belief = sheet.shades[row * width + column], sheet.beliefs.get((column, row))
                tile = Tile(*tile[:4], *_painted(shade, belief, scale, triangles, lens.cell), tile.pays)
                if (column, row) in lined and len(tile.arrows) == 1:
                    tile = tile._replace(arrows=())  # the route says it
            if cautions and (caution := cautions.get((column, row))):
                # In few steps, so that tiles are still alike.
                glows = (math.ceil(5 * risk**0.7) / 5 * (risk > LEAST_RISK) for risk in caution.risks)
                tile = tile._replace(risks=tuple(glows))
            image = images.get(tile) or images.setdefault(
                tile, tile_image(tile, size, canvas.theme, scene.earth)
            )
            placed.append((image, (x + column * size, y + row * size)))
    canvas.surface.fblits(placed)


def tile_image(tile: Tile, size: int, theme: Theme, backdrop: Colour) -> Surface:
    return _tiles.get((tile, size, theme.page, backdrop), partial(_drawn, tile, size, theme, backdrop))


def number_size(cell: float, text: str, triangles: bool) -> float:
    if triangles:
        return cell * min(0.175, 0.53 / (len(text) - text.count(".") / 2))
    return cell * min(0.31, 1.06 / len(text))


def _ground(board: Board, cell: Cell, edge: bool, size: float) -> Tile:
    terrain = terrain_at(board, cell)
    if terrain in FLAT:
        paid = terrain != "wall" and size >= LEAST_NUMBER
        numbers = (reward_text(board.reward_at(cell)),) if paid else ()
        return Tile(terrain, edge=edge and terrain == "cliff", numbers=numbers)
    pays = reward_text(board.reward_at(cell)) if terrain != "floor" and size >= LEAST_NUMBER else ""
    return Tile(terrain, board.slip_at(cell) > 0, min(max(board.wind_at(cell[0]), -3), 3), pays=pays)


def _painted(
    shade: int, belief: Belief | None, scale: Scale, triangles: bool, size: float
) -> tuple[tuple[int, ...], tuple[str, ...], tuple[int, ...]]:
    """Its shades, numbers and arrows."""
    if belief is None:
        return (shade,), (), ()
    value, action_values, policy, _ = belief
    arrows = policy if len(policy) < 4 else ()
    if triangles and action_values:
        numbers = [
            value_text(one, scale, short=size < 70) for one in action_values if size >= LEAST_TRIANGLES
        ]
        return tuple(map(scale.shade, action_values)), tuple(numbers), arrows
    return (shade,), (value_text(value, scale),) if size >= LEAST_NUMBER else (), arrows


def _drawn(tile: Tile, size: int, theme: Theme, backdrop: Colour) -> Surface:
    canvas = Canvas(Surface((size, size), depth=32), 1, theme)
    canvas.surface.fill(backdrop)
    (_landmark if tile.terrain in FLAT else _floor)(canvas, tile, size)
    return canvas.surface


def _landmark(canvas: Canvas, tile: Tile, size: int) -> None:
    middle, ink, label = (size / 2, size / 2), PAPER, (size / 2, size * 0.62)
    if tile.terrain == "wall":
        canvas.sprite("boulder", middle, size)
    elif tile.terrain == "cliff":
        canvas.surface.fill("#2a0f1c")
        canvas.sprite("chasm", middle, size + 2)
        if tile.edge:
            canvas.sprite("cliff", middle, size + 2)
    elif tile.terrain == "water":
        canvas.blit(_slab(("#9fd0f0",), size), (0, 0))
        canvas.sprite("water", (size / 2, size * 0.48), size * 0.9)
        label = size / 2, size * 0.66
    else:
        canvas.blit(_slab((GOLD,), size), (0, 0))
        canvas.sprite("flag", (size * 0.47, size * (0.4 if tile.numbers else 0.48)), size * 0.7)
        ink, label = INK, (size * 0.67, size * 0.71)
    for text in tile.numbers:
        type_size = size * min(0.25, (0.8 if tile.terrain == "goal" else 1.0) / len(text))
        if tile.terrain == "goal":
            canvas.text(text, label, type_size, ink, "center", bold=True)
        else:
            canvas.tag(
                text, label, "#2a0f1c" if tile.terrain == "cliff" else "#082c5e", ink, type_size * 0.85
            )


def _floor(canvas: Canvas, tile: Tile, size: int) -> None:
    colours = tuple(palette(canvas.theme)[shade] for shade in tile.shades)
    if tile.icy:
        colours = tuple(
            mixed(colour, "#8fd0ff", 0.28) if shade == UNKNOWN else colour
            for colour, shade in zip(colours, tile.shades, strict=True)
        )
    middle, split = size / 2, len(colours) > 1
    canvas.blit(_slab(colours, size), (0, 0))
    inks = [ink_on(colour) for colour in colours]
    if tile.icy:
        canvas.sprite("ice", (middle, middle), size, alpha=0.5 if split else 1)
    for action, risk in enumerate(tile.risks):
        if risk:
            canvas.blit(_glow(size, action), (0, 0), risk)
    for gust in range(abs(tile.wind)):
        at = size * (0.83, 0.17, 0.17)[gust], size * (0.2, 0.2, 0.76)[gust]
        canvas.sprite("wind", at, size * 0.25, inks[0], 0 if tile.wind > 0 else 180, 0.55)
    if tile.terrain != "floor":
        corner = bool(tile.numbers or tile.arrows)
        at = (size * 0.8, size * 0.76) if corner else (middle, middle)
        canvas.sprite(tile.terrain, at, size * (0.32 if corner else 0.6))
        if tile.pays:
            canvas.tag(tile.pays, (size * 0.3, size * 0.8), INK, GOLD, size * 0.16, canvas.area)
    for action in tile.arrows:
        (across, down), ink = STEPS[action], inks[action if split else 0]
        alone = not tile.numbers and len(tile.arrows) == 1
        reach = (
            0
            if len(tile.arrows) == 1 and (alone or split)
            else 0.08
            if split and tile.numbers
            else 0.385
            if tile.numbers
            else 0.24
        )
        at = (
            middle + across * reach * size,
            middle * 0.96 + down * reach * size * (0.8 if tile.numbers and not split else 0.92),
        )
        big = 0.5 if alone else 0.15 if split and tile.numbers else 0.23 if tile.numbers else 0.3
        canvas.sprite("pointer", at, size * big, ink, 90 * action, 1 if len(tile.arrows) == 1 else 0.7)
    for action, text in enumerate(tile.numbers):
        across, down = STEPS[action] if split else (0, 0)
        at = middle + across * SIDE_NUMBER * size, middle * 0.96 + down * (SIDE_NUMBER + 0.025) * size
        ink = mixed(inks[action], colours[action], 0.45) if tile.shades[action] == UNKNOWN else inks[action]
        bold = not split or action in tile.arrows
        canvas.text(text, at, number_size(size, text, split), ink, "center", bold)


def _glow(size: int, action: int) -> Surface:
    bands = "".join(f'<path d="M3 3H97L{97 - deep} {3 + deep}H{3 + deep}Z"/>' for deep in range(8, 23, 2))
    placed = f'transform="scale({size / 100}) rotate({90 * action} 50 50)"'
    return shape(f'<g {placed} fill="{RISK}" fill-opacity=".2">{bands}</g>', size, size)


def _slab(colours: tuple[Colour, ...], size: int) -> Surface:
    """A raised tile, of one colour or of four triangles."""
    lip = mixed(colours[len(colours) // 2], "#000000", 0.3)
    body = f'<rect x="3" y="6" width="94" height="91.5" rx="11" fill="{lip}"/>'
    if len(colours) == 1:
        body += f'<rect x="3" y="2.5" width="94" height="90" rx="11" fill="{colours[0]}"/>'
    else:
        # From the middle of one rounded corner to the middle of the next.
        quarter = "M50 50L6.2 6.2A11 11 0 0 1 14 3H86A11 11 0 0 1 93.8 6.2Z"
        body += '<g transform="translate(0 -0.4) scale(1 0.958)">'
        for action, colour in enumerate(colours):
            body += f'<path d="{quarter}" fill="{colour}" transform="rotate({90 * action} 50 50)"/>'
        body += f'<path d="M6 6L94 94M94 6L6 94" stroke="{INK}" stroke-opacity=".55" stroke-width="1.6"/></g>'
    return shape(f'<g transform="scale({size / 100})">{body}</g>', size, size)


def _draw_small(canvas: Canvas, lens: Lens, board: Board, sheet: Sheet | None) -> None:
    """Colours alone, from a picture with a pixel for each cell."""
    left, right, top, bottom = lens.area(board)
    part = Rect(left, top, right - left, bottom - top)
    place = canvas.pixels(
        FRect(lens.square((left, top), lens.cell).topleft, (part.w * lens.cell, part.h * lens.cell))
    )
    shades = sheet.shades if sheet else bytes(board.width * board.height)
    values = pygame.image.frombytes(shades, (board.width, board.height), "P")
    values.set_palette([pygame.Color(colour) for colour in palette(canvas.theme)])
    image = Surface(part.size, depth=32)
    image.blit(values, (0, 0), part)
    terrains = tuple((letter, terrain_of(kind, board.step)) for letter, kind in board.kinds.items())
    image.blit(_landmarks(board.rows, terrains), (0, 0), part)
    canvas.blit(pygame.transform.scale(image, place.size), place)


@lru_cache(maxsize=4)
def _landmarks(rows: tuple[str, ...], terrains: tuple[tuple[str, Terrain], ...]) -> Surface:
    codes = {terrain: code for code, terrain in enumerate(FLAT, 1)}
    of_letter = {letter: codes.get(terrain, 0) for letter, terrain in terrains}
    cells = bytes(of_letter.get(letter, codes["wall"]) for row in rows for letter in row)
    image = pygame.image.frombytes(cells, (len(rows[0]), len(rows)), "P")
    image.set_palette([pygame.Color(colour) for colour in ("#000000", *FLAT.values())])
    image.set_colorkey(0)
    return image
