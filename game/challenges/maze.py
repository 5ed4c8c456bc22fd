"""In a maze, the player places walls or moves the exit."""

from collections.abc import Sequence

from learners.commands import Alter
from learners.training.maze.loop import MazeLoop
from sim.cells import Cell
from sim.errors import InputError


class MazeBoard:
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
