"""All that a robot on the grid is told."""

from typing import Literal

from msgspec import Struct

from sim.cells import OFFSETS, Cell

Action = int
"""An index into DIRECTIONS."""
DIRECTIONS = tuple(OFFSETS)
ACTIONS = (0, 1, 2, 3)
Outcome = Literal["goal", "fall", "stall"]


class View(Struct, frozen=True, gc=False):
    cell: Cell
    around: str
    """The letters of the cells above, to the right, below and to the left. Past the border is wall."""

    @property
    def actions(self) -> tuple[Action, ...]:
        return ACTIONS


class Experience(Struct, frozen=True, gc=False):
    view: View
    action: Action
    """The one that was executed."""
    reward: float
    after: View
    outcome: Outcome | None
    failed: bool
    """A fall from the cliff is a failure, though the episode goes on."""
    proposed: Action
    """It differs from `action` after a veto."""
    penalty: float = 0.0
    """What the supervisor charges for that veto. It is no part of the return."""

    @property
    def terminal(self) -> bool:
        """A stall is only the clock running out, so the future still counts there."""
        return self.outcome is not None and self.outcome != "stall"
