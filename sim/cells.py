"""What worlds that are made of cells share. Cells count from the top left, so growing may move them."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

Cell = tuple[int, int]
"""Column and row, from the top left."""
Area = tuple[int, int, int, int]
"""Columns from and up to, then rows from and up to."""
Direction = Literal["up", "right", "down", "left"]
OFFSETS: dict[Direction, Cell] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class Margins(NamedTuple):
    """Cells of wall to add on each side or, if negative, cells to cut off."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @property
    def shift(self) -> Cell:
        return self.left, self.top

    def undone(self) -> Self:
        return type(self)(*(-side for side in self))


NO_MARGINS = Margins()


def moved(cell: Cell, shift: Cell) -> Cell:
    return cell[0] + shift[0], cell[1] + shift[1]


def moved_back(cell: Cell, shift: Cell) -> Cell:
    return cell[0] - shift[0], cell[1] - shift[1]


def by_episode(changes: Iterable[Any]) -> dict[int, list[tuple[Cell, Any]]]:
    """A scenario's scheduled changes: `after` so many episodes, each `cell` and what it `becomes`."""
    due: dict[int, list[tuple[Cell, Any]]] = {}
    for change in changes:
        due.setdefault(change.after, []).append((change.cell, change.becomes))
    return due
