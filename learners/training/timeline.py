"""All that has happened in a run, so that two runs can be told to be one."""

from itertools import takewhile
from typing import Self

from msgspec import Struct

from learners.training.history import History
from learners.training.run import Run, Stamped
from learners.training.state import Moment

EPISODES_COMPARED = 100
"""The same start and the same commands give the same episodes, except in another version."""


class Timeline(Struct, frozen=True):
    origin: bytes
    """The state at the start, which holds the scenario, the agents and the seed."""
    commands: list[Stamped]
    history: History
    end: Moment

    @classmethod
    def of(cls, run: Run) -> Self:
        snapshots, history = run.snapshots.kept, run.histories[0].copy()
        end = max(run.state.moment, snapshots[-1].moment, (min(map(len, run.histories)), 0))
        return cls(snapshots[0].state, [*run.commands], history, end)

    def parting(self, other: Self) -> tuple[Moment, list[Stamped]]:
        """Up to which moment the other is the same, and the commands that only this one has."""
        pairs = zip(self.commands, other.commands, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        firsts = [one.moment for line in (self, other) for one in line.commands[shared : shared + 1]]
        moment = min(self.end, other.end, *firsts)
        compared = max(moment[0] - EPISODES_COMPARED, 0), moment[0]
        if self.origin != other.origin or self.history.rows(*compared) != other.history.rows(*compared):
            return (0, 0), self.commands
        return moment, self.commands[shared:]

    def is_part_of(self, other: Self) -> bool:
        return self.origin == other.origin and self.parting(other) == (self.end, [])
