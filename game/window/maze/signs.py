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
    """An arrow as heavy as its chance, and the number where there is room. Junctions in `first` get theirs first."""
    signs = [sign for sign in scene.signs if lens.shows(sign.junction.cell)]
    for sign in signs:
        for direction, chance in zip(sign.junction.ways, sign.chances, strict=True):
            _arrow(canvas, lens, sign.junction.cell, direction, chance)
        if sign.number and lens.cell >= ROOMY_CELL:
            canvas.text(
                str(sign.number),
                lens.centre(sign.junction.cell),
                lens.cell * 0.28,
                ON_FLOOR.muted,
                "center",
                True,
            )
    urgent = set(first)
    taken = [
        FRect((0, 0), (lens.cell * 0.6,) * 2).move_to(center=lens.centre(sign.junction.cell))
        for sign in signs
    ]
    for sign in sorted(signs, key=lambda sign: sign.junction.cell not in urgent):
        if len(signs) <= 60 or sign.junction.cell in urgent:
            _numbers(canvas, lens, scene, sign, taken)


def draw_map(canvas: Canvas, lens: Lens, scene: MazeScene) -> None:
    """Ways that a map-keeping robot has never walked."""
    known = scene.outlook.known
    for sign in scene.signs if known is not None and lens.cell >= 12 else ():
        for direction in sign.junction.ways:
            if known is not None and (sign.junction.cell, direction) not in known and len(scene.signs) <= 150:
                at = _along(lens, sign.junction.cell, direction, 1.5 if lens.cell >= ROOMY_CELL else 0.55)
                canvas.text("?", at, max(lens.cell * 0.4, 9), ON_FLOOR.warn, "center", True)


def draw_routes(canvas: Canvas, lens: Lens, scene: MazeScene) -> None:
    """Plans as dots. The likeliest is solid; a check is hollow, and named where it ends."""
    for rank, route in reversed(list(enumerate(sorted(scene.routes, key=lambda route: -route.share)))):
        colour = ON_FLOOR.good if route.aim == "exit" else ON_FLOOR.warn
        for cell in filter(lens.shows, route.cells[1:-1]):
            if rank:
                canvas.ring(lens.centre(cell), max(lens.cell * 0.2, 2.5), colour, max(lens.cell * 0.04, 1))
            else:
                canvas.disc(lens.centre(cell), max(lens.cell * 0.11, 2), colour)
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


def _arrow(canvas: Canvas, lens: Lens, cell: Cell, direction: Direction, chance: float) -> None:
    weight, size = round(chance * 20) / 20, canvas.px(lens.cell)
    shaft, head, tip = 4 + 13 * weight, 13 + 19 * weight, 12 + 36 * weight**0.5
    neck = tip - head * 1.05
    outline = f"-45,{-shaft} {neck},{-shaft} {neck},{-head} {tip},0 {neck},{head} {neck},{shaft} -45,{shaft}"
    colour = mixed("#8f9db6", ON_FLOOR.accent, min(weight * 1.6, 1))
    body = f'<polygon transform="scale({size / 100}) translate(50 50) rotate({_TURNS[direction]})" points="{outline}" fill="{colour}"/>'
    x, y = _along(lens, cell, direction, 0.72 if lens.cell >= ROOMY_CELL else 0.45)
    canvas.blit(shape(body, size, size), (canvas.px(x) - size // 2, canvas.px(y) - size // 2))


def _numbers(canvas: Canvas, lens: Lens, scene: MazeScene, sign: Sign, taken: list[FRect]) -> None:
    theme, cell, roomy = canvas.theme, sign.junction.cell, lens.cell >= ROOMY_CELL
    for way, (direction, chance) in enumerate(zip(sign.junction.ways, sign.chances, strict=True)):
        text = percent(chance) + (f" · Q {sign.values[way]:.2f}" if sign.values and roomy else "")
        size = min(max(lens.cell * (0.24 if sign.values else 0.31), 11), 19) if roomy else 9
        text = text if roomy else text.rstrip("%")
        box = FRect(0, 0, canvas.width(text, size, True) + 5, size * 1.25)
        across, down = OFFSETS[direction]
        x, y = _along(lens, cell, direction, 0.55)
        x, y = x + across * (box.w / 2 + 2), y + down * (box.h / 2 + 5)
        # Clockwise of the way first, so that a junction's labels take a corner each.
        aside = [
            (-down * side * (lens.cell / 2 + box.w / 2 + 2), across * side * (lens.cell / 2 + box.h / 2 + 1))
            for side in (-1, 1)
        ]
        ahead = [(across * lens.cell * far, down * lens.cell * far) for far in (0.2, 1.0)]
        for dx, dy in [*aside, *ahead] if roomy else [*ahead[:1], *aside]:
            box.center = x + dx, y + dy
            if box.collidelist(taken) < 0 and lens.rect.contains(box):
                taken.append(box.copy())
                on_floor = not roomy or scene.maze.grid.is_floor(lens.cell_at(box.center))
                if on_floor:
                    canvas.box(box, DARK.page, 4)
                canvas.text(text, box.center, size, DARK.text if on_floor else theme.text, "center", True)
                break
