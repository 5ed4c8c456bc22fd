"""On a grid, the player lays any of its letters on the plain floor."""

from collections.abc import Sequence

from learners.commands import Alter, Contents
from learners.training.grid.loop import GridLoop
from sim.cells import Cell
from sim.errors import InputError
from sim.grid.board import FLOOR, WALL, GridScenario


class GridPlacing:
    def spots(self, loop: GridLoop, piece: str) -> list[Cell]:
        board = loop.world.board
        if piece != WALL and piece not in board.kinds:
            raise InputError(f"place cannot be {piece!r} on this grid. Choose from {board.letters}.")
        return [cell for cell in board.cells() if board.letter(cell) == FLOOR]

    def placed(self, loop: GridLoop, piece: str, cells: Sequence[Cell]) -> Alter:
        return Alter(tuple((cell, piece) for cell in cells))

    def difference(self, before: GridScenario, after: GridScenario) -> Contents | None:
        old, new = before.board, after.board
        if (old.width, old.height) != (new.width, new.height):
            return None
        return tuple((cell, new.letter(cell)) for cell in new.cells() if new.letter(cell) != old.letter(cell))
