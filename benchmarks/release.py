"""Each learner beside the same one in the last release, which is taken from this clone's history."""

import subprocess
import tempfile
from io import BytesIO
from zipfile import ZipFile

from benchmarks.measure import ROOT, Row, Rows, afresh

RELEASE = "82dc6a1"
ROUNDS = 3
JOBS = (
    ("grid", "cliff", 1000, ["q", "sarsa", "expected-sarsa", "monte-carlo"]),
    ("grid", "cliff", 100, ["dyna", "random", "value-iteration", "q+tree", "q+guard"]),
    ("maze", "shifting-20", 3000, ["adaptive", "scout", "q", "random"]),
    ("maze", "shifting-20", 300, ["dyna"]),
    ("crossing", "paper", 100, ["qrl", "sarsa", "rlsr", "rls", "quick+foresight", "qrl+guard", "random"]),
)


def beside_the_release(peers: str) -> Rows:
    """The two take turns."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as release, ZipFile(BytesIO(archive)) as files:
        files.extractall(release)
        for world, scenario, episodes, agents in JOBS:
            rounds = [
                [
                    afresh(_step_seconds, folder, world, scenario, episodes, agents)
                    for folder in (release, ".")
                ]
                for _ in range(ROUNDS)
            ]
            for number, agent in enumerate(agents):
                then, now = (min(one[side][number] for one in rounds) for side in (0, 1))
                what = f"a step of `{agent}` on `{scenario}`, against {RELEASE}"
                yield Row(what, f"{now * 1e6:.2f} µs, {now / then:.2f} ×", "1.1 ×", now <= 1.1 * then)


def _step_seconds(folder: str, world: str, scenario: str, episodes: int, agents: list[str]) -> list[float]:
    """As the command line runs them. In the maze a step is a cell."""
    import sys
    from time import process_time

    sys.path.insert(0, folder)
    from learners.experiments import Comparison

    def timed(agent: str, episodes: int) -> float:
        comparison, started = Comparison(world, agent, scenario=scenario, episodes=episodes), process_time()
        (result,) = comparison.run(jobs=1, limits=False).runs
        return (process_time() - started) / sum(episode.steps for episode in result.episodes)

    for agent in agents:
        timed(agent, 5)  # for the late imports
    return [timed(agent, episodes) for agent in agents]
