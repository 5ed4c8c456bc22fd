"""How a robot does on the `shifting-N` benchmark."""

from msgspec import Struct

from learners.training.maze import MazeRecord
from learners.training.run import Run
from learners.training.state import Record
from sim.maze.shifting import NEARER_PHASE, benchmark

JUDGED_TRIES = 10
"""A robot adopts the nearer exit if it leaves by it in half of this many last tries of its phase."""

TUNED: dict[int, dict[str, str]] = {
    5: {"q": "q:gamma=0.3", "dyna": "dyna:gamma=0.5", "adaptive": "adaptive"},
    20: {"q": "q:gamma=0.5", "dyna": "dyna:gamma=0.8", "adaptive": "adaptive"},
    100: {"q": "q:alpha=0.99,gamma=0.9", "dyna": "dyna", "adaptive": "adaptive"},
}
"""For each number of junctions, the setting of each baseline that failed least on seeds from 10000."""


class Score(Struct, frozen=True):
    failed_tries: int
    search_limit: float
    adopted: bool | None
    """Whether it took to the nearer exit. None if the run had none."""


def score(agent: str, junctions: int, seed: int) -> Score:
    test = benchmark(junctions, seed)
    judged = test.phase(NEARER_PHASE)[-JUDGED_TRIES:]
    uses = 0

    def count_use(record: Record) -> None:
        nonlocal uses
        if record.outcome == "exit" and record.episode in judged and isinstance(record, MazeRecord):
            uses += record.cells[-1] == test.nearer_exit

    run = Run.on(test.scenario, f"shifting-{junctions}", [agent], seed)
    run.train(test.scenario.episodes or 0, count_use)
    failed = sum(episode.outcome != "exit" for episode in run.episodes())
    return Score(failed, test.search_limit, 2 * uses >= JUDGED_TRIES if test.nearer_exit else None)
