"""The `shifting-N` benchmark: its tuned baselines, and the judging of a run as it goes by."""

from learners.training.history import Episode
from learners.training.maze.loop import MazeLoop
from learners.training.task import Scores
from sim.maze.shifting import NEARER_PHASE, Benchmark

JUDGED_TRIES = 10
"""A robot adopts the nearer exit if it leaves by it in half of this many last tries of its phase."""

TUNED: dict[int, dict[str, str]] = {
    5: {"q": "q:gamma=0.3", "dyna": "dyna:gamma=0.5", "adaptive": "adaptive"},
    20: {"q": "q:gamma=0.5", "dyna": "dyna:gamma=0.8", "adaptive": "adaptive"},
    100: {"q": "q:alpha=0.99,gamma=0.9", "dyna": "dyna", "adaptive": "adaptive"},
}
"""For each number of junctions, the setting of each baseline that failed least on seeds from 10000."""


class ShiftingJudge:
    def __init__(self, test: Benchmark) -> None:
        self.test = test
        self._tries = test.phase(NEARER_PHASE)[-JUDGED_TRIES:]
        self._uses: list[bool] = []

    def note(self, loop: MazeLoop, number: int, episode: Episode) -> None:
        if number in self._tries:
            self._uses.append(episode.outcome == "exit" and loop.recent_exits[-1] == self.test.nearer_exit)

    def scores(self, episodes: int) -> Scores:
        """The search limit is the sum over all the phases, so a shorter run has none."""
        whole = episodes >= (self.test.scenario.episodes or 0)
        judged = self.test.nearer_exit is not None and len(self._uses) >= JUDGED_TRIES
        return {
            "search_limit": self.test.search_limit if whole else None,
            "adopted": 2 * sum(self._uses) >= JUDGED_TRIES if judged else None,
        }
