"""The steps that a network learns from, as a table with a row for each."""

from typing import Self

from msgspec import Struct

from sim.arrays import Array, np
from sim.coding import Experience
from sim.counts import Count

MOST_STEPS, MOST_NUMBERS = 50_000, 3_000_000
"""The second is for large observations."""


class Steps:
    """Some rows of a memory, by column."""

    def __init__(self, rows: Array, inputs: int) -> None:
        self.inputs, self.afters, rest = rows[:, :inputs], rows[:, inputs : 2 * inputs], rows[:, 2 * inputs :]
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
    inputs: Count
    rows: Array
    """It grows as it fills, so that a young memory is quick to save. Then new steps replace the oldest."""
    added: Count = 0

    @classmethod
    def empty(cls, inputs: int, controls: int) -> Self:
        return cls(inputs, np.zeros((64, 2 * inputs + 5 + max(controls, 1)), "f4"))

    @property
    def room(self) -> int:
        return min(MOST_STEPS, MOST_NUMBERS // int(self.rows.shape[1]))

    def add(self, step: Experience) -> None:
        if self.added == len(self.rows) and self.added < self.room:
            self.rows = np.resize(self.rows, (min(2 * self.added, self.room), self.rows.shape[1]))
        view, after, size, actions = step.view, step.after, self.inputs, step.view.actions
        action = (actions.index(step.action),) if actions else step.action
        rest = not step.outcome, not step.terminal, step.reward, len(actions), len(after.actions), *action
        row = self.rows[self.added % len(self.rows)]
        row[:size], row[size : 2 * size], row[2 * size :] = view.inputs, after.inputs, rest
        self.added += 1

    def cut(self) -> None:
        """The next step will not follow from the last."""
        Steps(self.rows, self.inputs).goes_on[(self.added - 1) % len(self.rows)] = False

    def steps(self, numbers: Array) -> Steps:
        """By the order in which they were added."""
        return Steps(self.rows.take(numbers % len(self.rows), axis=0), self.inputs)

    def drained(self) -> Steps:
        """All of them, which it then forgets."""
        steps, self.added = self.steps(np.arange(self.added)), 0
        return steps
