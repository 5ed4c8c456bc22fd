"""What a world supplies so that a level can have the player place things in it."""

from collections.abc import Sequence
from typing import Any, Protocol

from learners.commands import Command
from sim.cells import Cell


class Board(Protocol):
    def spots(self, loop: Any, piece: str) -> Sequence[Cell]:
        """Where the piece may go. An unknown piece is an InputError."""

    def placed(self, loop: Any, piece: str, cells: Sequence[Cell]) -> Command: ...
