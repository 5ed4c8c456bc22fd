"""All that a robot on the grid is told."""

from typing import Literal

from msgspec import Struct

from sim.cells import OFFSETS, Cell
from sim.coding import Coded, Features

Action = int
"""An index into DIRECTIONS."""
DIRECTIONS = tuple(OFFSETS)
ACTIONS = (0, 1, 2, 3)
Outcome = Literal["goal", "fall", "stall"]


_SIDES = ("above", "to the right", "below", "to the left")
_MOVE_NAMES = ("column", "row", *(f"moving {way}" for way in DIRECTIONS))
_MOVING = [tuple([int(action == one) for one in ACTIONS]) for action in ACTIONS]


class View(Coded, Struct, frozen=True, gc=False):
    cell: Cell
    around: str
    """The letters of the cells above, to the right, below and to the left. Past the border is wall."""

    actions = ACTIONS

    @property
    def key(self) -> Cell:
        return self.cell

    @property
    def features(self) -> Features:
        return Features(("its column", "its row"), self.cell, _SIDES, self.around)

    def move_features(self, action: Action) -> Features:
        """What is around is given as the move meets it, so that one fall can stand for all like it."""
        met = self.around[action], self.around[action - 1] + self.around[action - 3]
        return Features(_MOVE_NAMES, self.cell + _MOVING[action], ("ahead", "beside"), met)

    def action_name(self, action: Action) -> str:
        return DIRECTIONS[action]
