"""What is drawn in the corridors: ends, the chance of each way, and a robot's map and plans."""

from collections.abc import Iterable
from functools import lru_cache

from pygame import FRect

from game.session.picture import Area, MazeScene, Sign
from game.window.canvas import Canvas, Point
from game.window.maze.camera import LEGIBLE_CELL, Lens
from game.window.maze.words import AIMS
from game.window.words import percent
from sim.maze.grid import FLOOR, OFFSETS, OPEN, Grid
from sim.maze.layout import Maze
from sim.maze.observation import Cell, Direction, Reached
from sprites.loader import shape
from sprites.theme import DARK, ON_FLOOR, mixed

ROOMY_CELL = 30
"""From this size there is room for labels beside the corridors."""
_TURNS: dict[Direction, int] = {"right": 0, "down": 90, "left": 180, "up": 270}
_ONE_WAY_OUT = {FLOOR | bit for bit in OPEN.values()}


def draw_ends(canvas: Canvas, lens: Lens, maze: Maze, seen: dict[Cell, Reached | None] | None = None) -> None:
    """With `seen`, only the ends that a player has met, and as they were then."""
    ends: dict[Cell, Reached | None] = {}
    if seen is not None:
        ends = seen
    elif lens.cell >= LEGIBLE_CELL:
        ends = dict.fromkeys(_natural_ends(maze.grid, lens.area(maze.grid)), "dead_end")
        ends.pop(maze.start, None)
    marks = maze.marks if seen is None else {}
    canvas.sprite("start", lens.centre(maze.start), max(lens.cell * 0.66, 12))
    for cell, end in (ends | marks).items():
        if end == "exit" and lens.shows(cell):
            canvas.disc(lens.centre(cell), max(lens.cell * 0.72, 11), DARK.good, 0.25)
            canvas.sprite("exit", lens.centre(cell), max(lens.cell * 0.84, 13))
        elif end == "dead_end" and lens.shows(cell):
            canvas.sprite("dead_end", lens.centre(cell), max(lens.cell * 0.64, 9))


def draw_chances(canvas: Canvas, lens: Lens, scene: MazeScene, first: Iterable[Cell]) -> None:
    """An arrow as heavy as its chance, and the number where there is room, for those in `first` first."""
    known = scene.outlook.known
    signs = [sign for sign in scene.signs if lens.shows(sign.junction.cell)]
    for sign in signs:
        for direction, chance in zip(sign.junction.ways, sign.chances, strict=True):
            unwalked = known is not None and (sign.junction.cell, direction) not in known
            _arrow(canvas, lens, sign.junction.cell, direction, chance, unwalked, scene.crowded)
        if sign.number:
            canvas.text(
                str(sign.number),
                lens.centre(sign.junction.cell),
                max(lens.cell * 0.28, 9),
                ON_FLOOR.muted,
                "center",
                True,
            )
    urgent = set(first)
    taken = [
        FRect((0, 0), (lens.cell * 0.6,) * 2).move_to(center=lens.centre(sign.junction.cell))
        for sign in signs
        if not scene.crowded
    ]
    for sign in sorted(signs, key=lambda sign: sign.junction.cell not in urgent):
        if (len(signs) <= 80 and not scene.crowded) or sign.junction.cell in urgent:
            _numbers(canvas, lens, scene, sign, taken)


def draw_routes(canvas: Canvas, lens: Lens, scene: MazeScene) -> None:
    """Plans as dots. The likeliest is solid; the others are hollow."""
    for rank, route in reversed(list(enumerate(sorted(scene.routes, key=lambda route: -route.share)))):
        colour = ON_FLOOR.good if route.aim == "exit" else ON_FLOOR.warn
        for cell in filter(lens.shows, route.cells[1 : -1 : max(int(5 / lens.cell), 1)]):
            if rank:
                canvas.ring(lens.centre(cell), max(lens.cell * 0.2, 2.5), colour, max(lens.cell * 0.04, 1))
            else:
                canvas.disc(lens.centre(cell), max(lens.cell * 0.11, 2), colour)


def draw_aims(canvas: Canvas, lens: Lens, scene: MazeScene) -> None:
    """Where a robot's plans mean to look."""
    for route in scene.routes:
        if route.cells and route.aim != "exit" and lens.shows(route.cells[-1]):
            x, y = lens.centre(route.cells[-1])
            canvas.ring((x, y), max(lens.cell * 0.55, 9), DARK.warn, 2)
            at = x, y - max(lens.cell * 0.55, 9) - 11
            canvas.tag(AIMS[route.aim][0], at, DARK.page, DARK.warn, 10.5, lens.rect)


@lru_cache(maxsize=8)
def _natural_ends(grid: Grid, area: Area) -> list[Cell]:
    cells, width = grid.cells, grid.width
    return [
        (x, y) for y in range(*area[2:]) for x in range(*area[:2]) if cells[y * width + x] in _ONE_WAY_OUT
    ]


def _along(lens: Lens, cell: Cell, direction: Direction, far: float) -> Point:
    across, down = OFFSETS[direction]
    return lens.centre((cell[0] + across * far, cell[1] + down * far))


def _arrow(
    canvas: Canvas, lens: Lens, cell: Cell, direction: Direction, chance: float, hollow: bool, small: bool
) -> None:
    if small and (hollow or not chance) and chance < 0.5:
        return
    weight, size = round(chance * 20) / 20, canvas.px(lens.cell * (0.56 if small else 1))
    shaft, head, tip = 4 + 13 * weight, 13 + 19 * weight, 12 + 36 * weight**0.5
    neck = tip - head * 1.05
    outline = f"-45,{-shaft} {neck},{-shaft} {neck},{-head} {tip},0 {neck},{head} {neck},{shaft} -45,{shaft}"
    colour = mixed("#8f9db6", ON_FLOOR.accent, min(weight * 1.6, 1))
    placed = f"scale({size / 100}) translate(50 50) rotate({_TURNS[direction]})"
    paint = (
        f'fill="none" stroke="{colour}" stroke-width="{max(4, 100 / size)}"' if hollow else f'fill="{colour}"'
    )
    body = f'<polygon transform="{placed}" points="{outline}" {paint}/>'
    x, y = _along(lens, cell, direction, 0.25 if small else 0.72 if lens.cell >= ROOMY_CELL else 0.45)
    canvas.blit(shape(body, size, size), (canvas.px(x) - size // 2, canvas.px(y) - size // 2))


def _numbers(canvas: Canvas, lens: Lens, scene: MazeScene, sign: Sign, taken: list[FRect]) -> None:
    cell, roomy = sign.junction.cell, lens.cell >= ROOMY_CELL and not scene.crowded
    for way, (direction, chance) in enumerate(zip(sign.junction.ways, sign.chances, strict=True)):
        text, size = percent(chance).rstrip("%"), min(max(lens.cell * 0.45, 8.5), 14)
        if roomy:
            text = percent(chance) + (f" · Q {sign.values[way]:.2f}" if sign.values else "")
            size = min(max(lens.cell * (0.24 if sign.values else 0.31), 11), 19)
        box = FRect(0, 0, canvas.width(text, size, True) + 3, size * 1.2)
        places = [_along(lens, cell, direction, 0.85 if scene.crowded else 1.3 if lens.cell < 18 else 1.15)]
        if roomy:
            (across, down), (x, y) = OFFSETS[direction], _along(lens, cell, direction, 0.55)
            x, y = x + across * (box.w / 2 + 3), y + down * (box.h / 2 + 5)
            aside = -down * (lens.cell + box.w + 6) / 2, across * (lens.cell + box.h + 2) / 2
            # Always the same side of a way first, so that a junction's labels take a corner each.
            places = [(x - aside[0], y - aside[1]), (x + aside[0], y + aside[1]), *places]
        for place in places:
            box.center = place
            if box.collidelist(taken) < 0 and lens.rect.contains(box):
                taken.append(box.copy())
                on_floor = not roomy or scene.maze.grid.is_floor(lens.cell_at(box.center))
                if on_floor:
                    canvas.box(box, canvas.theme.floor, 4)
                canvas.text(text, box.center, size, ON_FLOOR.text if on_floor else None, "center", True)
                break
