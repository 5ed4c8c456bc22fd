"""The `shifting-N` benchmark: its tuned baselines, and the judging of a run as it goes by."""

from typing import Self

from learners.training.maze import MazeLoop
from learners.training.run import Run
from sim.maze.shifting import NEARER_PHASE, ROOMS, Benchmark, benchmark

JUDGED_TRIES = 10
"""A robot adopts the nearer exit if it leaves by it in half of this many last tries of its phase."""

TUNED: dict[int, dict[str, str]] = {
    5: {"q": "q:gamma=0.3", "dyna": "dyna:gamma=0.5", "adaptive": "adaptive"},
    20: {"q": "q:gamma=0.5", "dyna": "dyna:gamma=0.8", "adaptive": "adaptive"},
    100: {"q": "q:alpha=0.99,gamma=0.9", "dyna": "dyna", "adaptive": "adaptive"},
}
"""For each number of junctions, the setting of each baseline that failed least on seeds from 10000."""


class Judge:
    def __init__(self, test: Benchmark) -> None:
        self.test = test
        self._tries = test.phase(NEARER_PHASE)[-JUDGED_TRIES:]
        self._uses: list[bool] = []

    @classmethod
    def of(cls, run: Run) -> Self | None:
        """None unless this is one robot on a benchmark that nobody has interfered with."""
        if run.commands or len(run.state.entrants) > 1:
            return None
        for junctions in ROOMS:
            if run.name == f"shifting-{junctions}":
                return cls(benchmark(junctions, run.seed))
        return None

    def note(self, run: Run) -> None:
        """Call after each try."""
        loop, done = run.state.entrants[0].loop, run.state.episode - 1
        if done in self._tries and isinstance(loop, MazeLoop):
            left = run.histories[0][done].outcome == "exit"
            self._uses.append(left and loop.recent_exits[-1] == self.test.nearer_exit)

    def search_limit(self, run: Run) -> float | None:
        """It is the sum over all the phases, so a shorter run has none."""
        return self.test.search_limit if run.state.episode >= (self.test.scenario.episodes or 0) else None

    @property
    def adopted(self) -> bool | None:
        if self.test.nearer_exit is None or len(self._uses) < JUDGED_TRIES:
            return None
        return 2 * sum(self._uses) >= JUDGED_TRIES
