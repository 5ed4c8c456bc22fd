"""The maze's corridors. They are drawn in cached blocks, so a frame costs the same in any size of maze."""

from functools import lru_cache, partial
from itertools import pairwise
from math import ceil

import pygame
from pygame import FRect, Mask, Rect, Surface

from game.window.board.camera import Lens
from game.window.ui.canvas import Canvas
from sim.cells import OFFSETS, Cell, Direction
from sim.maze.grid import FLOOR, OPEN, Grid
from sprites.loader import SurfaceCache, shape
from sprites.theme import Colour, Theme, mixed

SMALLEST_TILE_PIXELS = 7
FINEST_PIXELS = 2.5
"""Corridors narrower than this on screen would be noise, so a warren of them is drawn as one even tone."""
BLOCK_PIXELS = 200
CORRIDOR_WIDTH = 0.8
_CORNERS: tuple[tuple[Direction, Direction, Direction, Direction], ...] = (
    ("left", "up", "right", "down"),
    ("right", "up", "left", "down"),
    ("left", "down", "right", "up"),
    ("right", "down", "left", "up"),
)
"""Each corner's two sides, then their opposites."""
_blocks = SurfaceCache(20_000_000)


def only(grid: Grid, cells: list[Cell]) -> Grid:
    """The grid with all else hidden. The ways out of these cells still show."""
    shown = bytearray(len(grid.cells))
    for column, row in filter(grid.holds, cells):
        shown[row * grid.width + column] = grid.cells[row * grid.width + column]
    return Grid(grid.width, grid.height, bytes(shown))


def draw_floor(canvas: Canvas, lens: Lens, grid: Grid, simplified: bool = False) -> None:
    canvas.fill(lens.rect, canvas.theme.rock)
    left, right, top, bottom = lens.area(grid)
    x, y, size = canvas.px(lens.corner[0]), canvas.px(lens.corner[1]), lens.cell * canvas.scale
    if size < SMALLEST_TILE_PIXELS:
        place = Rect(x + left * size, y + top * size, (right - left) * size, (bottom - top) * size)
        part, finest = (left, top, right - left, bottom - top), 2 if simplified and size < 1.5 else 1
        canvas.blit(_overview(grid, part, place.size, canvas.theme, finest), place)
        return
    size = round(size)
    side = max(BLOCK_PIXELS // size, 1)
    for row in range(top // side * side, bottom, side):
        for column in range(left // side * side, right, side):
            cells = _around(grid, column, row, side)
            block = _blocks.get((cells, size, canvas.theme.floor), partial(_block, cells, size, canvas.theme))
            canvas.blit(block, (x + column * size, y + row * size))


def draw_grid(canvas: Canvas, lens: Lens, grid: Grid) -> None:
    """The cells, which go on past the edge of the maze, and that edge."""
    if lens.cell * canvas.scale >= SMALLEST_TILE_PIXELS:
        area = lens.rect
        (left, top), (right, bottom) = lens.cell_at(area.topleft), lens.cell_at(area.bottomright)
        place = canvas.pixels(area)
        upright, level = _hairline(1, place.h), _hairline(place.w, 1)
        for column in range(left, right + 1):
            canvas.blit(upright, (canvas.px(lens.corner[0] + column * lens.cell), place.y))
        for row in range(top, bottom + 1):
            canvas.blit(level, (place.x, canvas.px(lens.corner[1] + row * lens.cell)))
    draw_outline(canvas, lens.bounds(grid), canvas.theme.muted)


def draw_outline(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    corners = [rect.topleft, rect.topright, rect.bottomright, rect.bottomleft, rect.topleft]
    for start, end in pairwise(corners):
        canvas.rule(start, end, colour, 1.5)


@lru_cache(maxsize=8)
def _hairline(width: int, height: int) -> Surface:
    """Faint on rock and on floor, where a solid line would look like a thin wall."""
    line = Surface((width, height), pygame.SRCALPHA)
    line.fill("#6f7f9b48")
    return line


def draw_overview(canvas: Canvas, rect: FRect, grid: Grid, simplified: bool) -> None:
    place = canvas.pixels(rect)
    finest = ceil(FINEST_PIXELS * grid.width / place.w) if simplified else 1
    canvas.blit(_overview(grid, (0, 0, grid.width, grid.height), place.size, canvas.theme, finest), place)


@lru_cache(maxsize=8)
def _overview(
    grid: Grid, part: tuple[int, int, int, int], size: tuple[int, int], theme: Theme, finest: int
) -> Surface:
    image = _cell_a_pixel(grid, theme, finest).subsurface(part)
    return (pygame.transform.smoothscale if size[0] < 2 * part[2] else pygame.transform.scale)(image, size)


@lru_cache(maxsize=4)
def _cell_a_pixel(grid: Grid, theme: Theme, finest: int) -> Surface:
    """Corridors less than `finest` cells wide merge with the walls between them."""
    indexed = pygame.image.frombytes(grid.cells, (grid.width, grid.height), "P")
    floor = mixed(theme.floor, theme.rock, 0.45)  # full contrast would shimmer, and drown the markers
    indexed.set_palette([pygame.Color(floor if bits else theme.rock) for bits in range(2 * FLOOR)])
    image = Surface(indexed.size, depth=32)
    image.blit(indexed)
    if finest > 1:
        indexed.set_colorkey(0)
        warren = _warren(pygame.mask.from_surface(indexed), finest)
        warren.to_surface(image, setcolor=mixed(floor, theme.rock, 0.55), unsetcolor=None)
    return image


def _warren(floor: Mask, finest: int) -> Mask:
    """The floor on which no square of this side fits, and the walls beside it."""
    walls = floor.copy()
    walls.invert()
    corners = _smeared(walls, range(0, -finest, -1))
    corners.invert()
    narrow = floor.copy()
    narrow.erase(_smeared(corners, range(finest)), (0, 0))
    return _smeared(narrow, range(-1, 2))


def _smeared(mask: Mask, shifts: range) -> Mask:
    for across, down in ((1, 0), (0, 1)):
        source, mask = mask, mask.copy()
        for shift in shifts:
            mask.draw(source, (across * shift, down * shift))
    return mask


def _around(grid: Grid, column: int, row: int, side: int) -> tuple[bytes, ...]:
    """A block's cells, with a border of one cell."""
    first, last = max(column - 1, 0), min(column + side + 1, grid.width)
    rows = (
        grid.cells[n * grid.width + first : n * grid.width + last] if n >= 0 else b""
        for n in range(row - 1, row + side + 1)
    )
    return tuple((b"\0" * (column == 0) + cells).ljust(side + 2, b"\0") for cells in rows)


def _block(cells: tuple[bytes, ...], size: int, theme: Theme) -> Surface:
    side = len(cells) - 2
    block = Surface((side * size, side * size), depth=32)
    block.fill(theme.rock)
    tiles: dict[tuple[int, int], Surface] = {}
    for row in range(1, side + 1):
        for column in range(1, side + 1):
            if bits := cells[row][column]:
                # In an open room, the corner between four cells is floor too.
                corners = 0
                for number, (across, down, *back) in enumerate(_CORNERS):
                    if bits & OPEN[across] and bits & OPEN[down]:
                        diagonal = cells[row + OFFSETS[down][1]][column + OFFSETS[across][0]]
                        corners |= all(diagonal & OPEN[way] for way in back) << number
                if (bits, corners) not in tiles:
                    tiles[bits, corners] = shape(
                        _tile(bits, corners, size, theme.rim, theme.floor), size, size
                    )
                block.blit(tiles[bits, corners], ((column - 1) * size, (row - 1) * size))
    return block


@lru_cache(maxsize=512)
def _tile(bits: int, corners: int, size: int, rim: str, floor: str) -> str:
    body = ""
    edge = round(size * (1 - CORRIDOR_WIDTH) / 2)
    for colour, gap in ((rim, round(edge * 0.35)), (floor, edge)):
        wide, half = size - 2 * gap, size // 2 + 1
        arms = {
            "left": (0, gap, half, wide),
            "right": (size - half, gap, half, wide),
            "up": (gap, 0, wide, half),
            "down": (gap, size - half, wide, half),
        }
        parts = [arms[way] for way, bit in OPEN.items() if bits & bit]
        parts += [
            ((size - half) * (n % 2), (size - half) * (n // 2), half, half)
            for n in range(4)
            if corners >> n & 1
        ]
        body += (
            f'<rect x="{gap}" y="{gap}" width="{wide}" height="{wide}" rx="{wide * 0.32}" fill="{colour}"/>'
        )
        body += "".join(
            f'<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{colour}"/>' for x, y, w, h in parts
        )
    return body
