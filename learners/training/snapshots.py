"""Snapshots to rewind to: close together near the present, sparse far from it, bounded in memory."""

from bisect import bisect_right
from time import perf_counter
from typing import Self

from msgspec import Struct

from learners.training.state import Moment, RunState

MOST_SNAPSHOTS = 240
MOST_BYTES = 96_000_000
LEAST_SECONDS_BETWEEN = 0.03
WORK_PER_SNAPSHOT = 20
"""At least this much time passes for each unit that is spent on snapshots."""
NEAR = 4
"""So many before the present go last. Where only a few fit, a step back would otherwise wait for long."""


class Snapshot(Struct, frozen=True):
    moment: Moment
    state: bytes
    departed: bool
    """It is of a replay that differs from the record."""

    @classmethod
    def of(cls, state: RunState) -> Self:
        return cls(state.moment, state.encoded(), state.departed)


class Snapshots:
    """When they are taken depends on the clock. That is harmless: any of them replays to the same run."""

    def __init__(self, kept: list[Snapshot]) -> None:
        self.kept = kept
        self.due = perf_counter() + LEAST_SECONDS_BETWEEN
        """When a replay since the latest would be felt. Never, for a run that nobody will rewind."""

    def at_or_before(self, moment: Moment) -> Snapshot:
        return self.kept[self._index(moment)]

    def take(self, state: RunState) -> None:
        started, index = perf_counter(), self._index(state.moment)
        if self.kept[index].moment < state.moment:
            self.kept.insert(index + 1, Snapshot.of(state))
        elif self.kept[index].departed:
            self.kept[index] = Snapshot.of(state)
        while len(self.kept) > 2 and (
            len(self.kept) > MOST_SNAPSHOTS or sum(len(snapshot.state) for snapshot in self.kept) > MOST_BYTES
        ):
            del self.kept[self._least_missed(state.moment)]
        now = perf_counter()
        self.due = now + max(LEAST_SECONDS_BETWEEN, WORK_PER_SNAPSHOT * (now - started))

    def drop_after(self, moment: Moment) -> None:
        self.kept = [snapshot for snapshot in self.kept if snapshot.moment <= moment]

    def _index(self, moment: Moment) -> int:
        return bisect_right(self.kept, moment, key=lambda snapshot: snapshot.moment) - 1

    def _least_missed(self, moment: Moment) -> int:
        """The snapshot that leaves the smallest gap for its distance. The first and the last stay."""
        now, here = moment[0], self._index(moment)
        episodes = [snapshot.moment[0] for snapshot in self.kept]
        return min(
            range(1, len(episodes) - 1),
            key=lambda n: (
                not self.kept[n].departed,  # a recorded one could not be made again
                here - NEAR < n <= here,
                (episodes[n + 1] - episodes[n - 1]) / (abs(episodes[n] - now) + 1) ** 0.5,
            ),
        )
