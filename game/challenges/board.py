"""What a world supplies so that a level can have the player place things in it."""

from collections.abc import Sequence
from typing import Any, Protocol

from learners.commands import Command, Contents
from sim.cells import Cell


class Board(Protocol):
    def spots(self, loop: Any, piece: str) -> Sequence[Cell]:
        """Where the piece may go. An unknown piece is an InputError."""

    def placed(self, loop: Any, piece: str, cells: Sequence[Cell]) -> Command: ...

    def difference(self, before: Any, after: Any) -> Contents | None:
        """The cells in which two scenarios differ. None if one cannot be painted into the other."""
