"""Snapshots to rewind to: close together near the present, sparse far from it, bounded in memory."""

from bisect import bisect_right, insort
from time import perf_counter

from msgspec import Struct

from learners.training.state import Moment, RunState

MOST_SNAPSHOTS = 240
MOST_BYTES = 96_000_000
LEAST_SECONDS_BETWEEN = 0.03
WORK_PER_SNAPSHOT = 30
"""At least this much learning is done for each unit of time spent on snapshots."""


class Snapshot(Struct, frozen=True):
    moment: Moment
    state: bytes


class Snapshots:
    """When they are taken depends on the clock. That is harmless: any of them replays to the same run."""

    def __init__(self, kept: list[Snapshot]) -> None:
        self.kept = kept
        self._work_left = LEAST_SECONDS_BETWEEN

    def at_or_before(self, moment: Moment) -> Snapshot:
        return self.kept[bisect_right(self.kept, moment, key=lambda snapshot: snapshot.moment) - 1]

    def worked(self, seconds: float, state: RunState) -> None:
        """Count time spent learning, and take a snapshot once a replay of it would be felt."""
        self._work_left -= seconds
        if self._work_left <= 0:
            started = perf_counter()
            self.take(state)
            self._work_left = max(LEAST_SECONDS_BETWEEN, WORK_PER_SNAPSHOT * (perf_counter() - started))

    def take(self, state: RunState) -> None:
        if self.at_or_before(state.moment).moment == state.moment:
            return
        insort(self.kept, Snapshot(state.moment, state.encoded()), key=lambda snapshot: snapshot.moment)
        while len(self.kept) > 2 and (
            len(self.kept) > MOST_SNAPSHOTS or sum(len(snapshot.state) for snapshot in self.kept) > MOST_BYTES
        ):
            del self.kept[self._least_missed(state.episode)]

    def drop_after(self, moment: Moment) -> None:
        self.kept = [snapshot for snapshot in self.kept if snapshot.moment <= moment]

    def _least_missed(self, now: int) -> int:
        """The snapshot that leaves the smallest gap for its distance. The first and the last stay."""
        episodes = [snapshot.moment[0] for snapshot in self.kept]
        return min(
            range(1, len(episodes) - 1),
            key=lambda n: (episodes[n + 1] - episodes[n - 1]) / (abs(episodes[n] - now) + 1) ** 0.5,
        )
