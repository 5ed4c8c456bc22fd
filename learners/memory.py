"""The steps that a network learns from, as a table with a row for each."""

from typing import Any, Self

from msgspec import Struct

from sim.arrays import Array, np
from sim.coding import Experience
from sim.counts import Count

MOST_STEPS, MOST_NUMBERS = 50_000, 3_000_000
"""The second is for large observations."""


class Steps:
    """Rows of a memory, by column."""

    def __init__(self, inputs: Array, afters: Array, rest: Array) -> None:
        self.inputs, self.afters = inputs, afters
        self.goes_on = rest[:, 0]
        """The next row is the step that followed."""
        self.has_future = rest[:, 1]
        """The state after it is not terminal."""
        self.rewards = rest[:, 2]
        self.choices, self.choices_after = rest[:, 3:4], rest[:, 4:5]
        """How many actions were legal. They are 0 where actions are continuous."""
        self.actions = rest[:, 5:]
        """An index among those, or each control's setting."""


class Memory(Struct):
    parts: tuple[Array, Array, Array]
    """They grow as they fill, so that a young memory is quick to save. Then new steps replace the oldest."""
    room: Count
    added: Count = 0

    @classmethod
    def empty(cls, inputs: int, controls: int) -> Self:
        before, after, rest = (
            np.zeros((64, width), "f4") for width in (inputs, inputs, 5 + max(controls, 1))
        )
        return cls((before, after, rest), min(MOST_STEPS, MOST_NUMBERS // (2 * inputs + controls)))

    @property
    def table(self) -> Steps:
        return Steps(*self.parts)

    def place(self, number: Any) -> Any:
        """In the table, of the step that was added after so many others. It takes an array too."""
        return number % self.room

    def add(self, step: Experience) -> None:
        before, after, rest = self.parts
        if (row := self.added % self.room) == len(rest):
            rows = min(2 * row, self.room)
            before, after, rest = (np.resize(part, (rows, part.shape[1])) for part in self.parts)
            self.parts = before, after, rest
        legal = step.view.actions
        action = (legal.index(step.action),) if legal else step.action
        before[row], after[row] = step.view.inputs, step.after.inputs
        rest[row] = (
            not step.outcome,
            not step.terminal,
            step.reward,
            len(legal),
            len(step.after.actions),
            *action,
        )
        self.added += 1

    def cut(self) -> None:
        """The next step will not follow from the last."""
        if self.added:
            self.table.goes_on[self.place(self.added - 1)] = False

    def drained(self) -> Steps:
        """All of them, which it then forgets."""
        steps, self.added = Steps(*(part[: self.added] for part in self.parts)), 0
        return steps
