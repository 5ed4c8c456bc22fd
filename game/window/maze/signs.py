"""What stands in the corridors: the start, the ends, and a robot's plans."""

from functools import lru_cache

from pygame import FRect

from game.session.maze.picture import MazeScene
from game.window.board.camera import LEGIBLE_CELL, Lens
from game.window.board.vetoes import draw_fence
from game.window.ui.canvas import Canvas
from sim.cells import Area, Cell
from sim.maze.grid import FLOOR, OPEN, Grid
from sim.maze.layout import Maze
from sim.maze.observation import Reached
from sprites.theme import DARK, ON_FLOOR

Seen = dict[Cell, Reached | None]
_ONE_WAY_OUT = {FLOOR | bit for bit in OPEN.values()}
_SIZES = {"start": (0.66, 12), "exit": (0.84, 13), "dead_end": (0.64, 9)}
"""As a share of a cell, and the least."""


def robot_size(lens: Lens) -> float:
    return max(lens.cell * 0.82, 19)


def end_signs(lens: Lens, maze: Maze, seen: Seen | None = None) -> list[tuple[str, FRect]]:
    """Each sprite and its place. With `seen`, only the ends that a player has met, and as they were then."""
    ends: Seen = {}
    if seen is None and lens.cell >= LEGIBLE_CELL:
        ends = dict.fromkeys(_natural_ends(maze.grid, lens.area(maze.grid)), "dead_end")
        ends.pop(maze.start, None)
    named = [(maze.start, "start"), *(ends | maze.marks if seen is None else seen).items()]
    return [
        (name, lens.square(cell, max(lens.cell * _SIZES[name][0], _SIZES[name][1])))
        for cell, name in named
        if name in _SIZES and lens.shows(cell)
    ]


def draw_ends(canvas: Canvas, lens: Lens, maze: Maze, seen: Seen | None = None) -> None:
    for name, place in end_signs(lens, maze, seen):
        if name == "exit":
            canvas.disc(place.center, place.w * 0.85, DARK.good, 0.25)
        canvas.sprite(name, place.center, place.w)


def draw_routes(canvas: Canvas, lens: Lens, scene: MazeScene) -> None:
    """Plans as dots. The likeliest is solid; the others are hollow."""
    for rank, route in reversed(list(enumerate(sorted(scene.routes, key=lambda route: -route.share)))):
        colour = ON_FLOOR.good if route.aim == "exit" else ON_FLOOR.warn
        for cell in filter(lens.shows, route.cells[1 : -1 : max(int(5 / lens.cell), 1)]):
            if rank:
                canvas.ring(lens.centre(cell), max(lens.cell * 0.2, 2.5), colour, max(lens.cell * 0.04, 1))
            else:
                canvas.disc(lens.centre(cell), max(lens.cell * 0.11, 2), colour)


def draw_fences(canvas: Canvas, lens: Lens, scene: MazeScene, enforced: bool) -> None:
    """Across each way that would be vetoed."""
    for sign in scene.signs:
        for way in sign.vetoed if lens.shows(sign.junction.cell) else ():
            draw_fence(canvas, lens, sign.junction.cell, sign.junction.ways[way], enforced)


@lru_cache(maxsize=8)
def _natural_ends(grid: Grid, area: Area) -> list[Cell]:
    cells, width = grid.cells, grid.width
    return [
        (x, y) for y in range(*area[2:]) for x in range(*area[:2]) if cells[y * width + x] in _ONE_WAY_OUT
    ]
