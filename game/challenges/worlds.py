"""The table of the worlds in which a level can have the player place things, and what each supplies."""

from collections.abc import Sequence
from typing import Any, Protocol

from game.challenges.grid import GridPlacing
from game.challenges.maze import MazePlacing
from learners.commands import Command, Contents
from sim.cells import Cell


class Placing(Protocol):
    def spots(self, loop: Any, piece: str) -> Sequence[Cell]:
        """Where the piece may go. An unknown piece is an InputError."""

    def placed(self, loop: Any, piece: str, cells: Sequence[Cell]) -> Command: ...

    def difference(self, before: Any, after: Any) -> Contents | None:
        """The cells in which two scenarios differ. None if one cannot be painted into the other."""


PLACINGS: dict[str, Placing] = {"maze": MazePlacing(), "grid": GridPlacing()}
