"""In a maze, the player places walls or moves the exit."""

from collections.abc import Sequence
from itertools import product

from learners.commands import Alter, Contents
from learners.training.maze.loop import MazeLoop
from sim.cells import Cell
from sim.errors import InputError
from sim.maze.layout import Content, Maze, MazeScenario


class MazePlacing:
    def spots(self, loop: MazeLoop, piece: str) -> list[Cell]:
        maze = loop.world.maze
        if piece == "exit":
            return maze.dead_ends
        if piece == "wall":
            return [cell for cell in maze.distances.cells() if maze.kind(cell) == "corridor"]
        raise InputError(f'place cannot be {piece!r} in a maze. Give "wall" or "exit".')

    def placed(self, loop: MazeLoop, piece: str, cells: Sequence[Cell]) -> Alter:
        closed = loop.world.maze.exits if piece == "exit" else []
        return Alter((*((cell, "dead_end") for cell in closed), *((cell, piece) for cell in cells)))

    def difference(self, before: MazeScenario, after: MazeScenario) -> Contents | None:
        old, new = before.maze, after.maze
        if (old.grid.width, old.grid.height) != (new.grid.width, new.grid.height):
            return None
        cells = product(range(old.grid.width), range(old.grid.height)) if old != new else ()
        contents = tuple(
            (cell, _content(new, cell)) for cell in cells if _content(new, cell) != _content(old, cell)
        )
        return contents if old.changed(contents) == new else None


def _content(maze: Maze, cell: Cell) -> Content:
    floor: Content = "start" if cell == maze.start else "floor"
    return maze.marks.get(cell, floor) if maze.grid.is_floor(cell) else "wall"
