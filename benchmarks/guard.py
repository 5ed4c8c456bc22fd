"""What `Supervised` adds to a step, and the memory that its guard holds."""

from benchmarks.measure import MINIGRID, Measure, Row, Rows, afresh

TABULAR, OTHER = 60, 300
"""Microseconds a step."""


def guard_time(peers: str) -> Rows:
    """Over a trial of the study's learner, with the fits and without the imports."""
    tabular = ("CliffWalking", "FrozenLake8x8, slippery")
    for world in (*tabular, "CartPole", "the crossing", "Dynamic-Obstacles-5x5"):
        added, most = afresh(_added_microseconds, world, python=peers), TABULAR if world in tabular else OTHER
        yield Row(
            f"`guard`, added to a step: {world}", f"{added:.0f} µs", f"at most {most} µs", added <= most
        )


def _added_microseconds(world: str) -> float:
    """The time within the wrapper, less that within the environment."""
    from time import process_time
    from typing import Any

    import gymnasium
    import sklearn.tree  # noqa: F401

    import learners.guard.model  # noqa: F401
    from game.gym import Supervised, study

    class Timed(gymnasium.Wrapper[Any, Any, Any, Any]):
        seconds, steps = 0.0, 0

        def step(self, action: Any) -> Any:
            started = process_time()
            result = self.env.step(action)
            self.seconds, self.steps = self.seconds + process_time() - started, self.steps + 1
            return result

    task = (study.GYM_WORLDS | study.MINIGRID_WORLDS)[world]
    inner = Timed(task.make())
    outer = Timed(Supervised(inner, task.failed))
    study.trial(task._replace(make=lambda: outer), False, 0)
    return 1e6 * (outer.seconds - inner.seconds) / outer.steps


def guard_memory(peers: str) -> Rows:
    """Random actions, where hardly a state comes twice."""
    for name in (MINIGRID, "CartPole-v1"):
        first, second = afresh(_megabytes, name, 50_000, python=peers)
        what = f"`guard`, most memory in steps 0 to 50,000 and 50,000 to 100,000: {name.rpartition(':')[2]}"
        yield Row(what, f"{first:.1f} MB, {second:.1f} MB", "bounded", second <= 1.25 * first)


def _megabytes(name: str, steps: int) -> list[float]:
    """The peak of Python's allocations, in each of two stretches."""
    import tracemalloc

    import gymnasium
    import sklearn.tree  # noqa: F401

    import learners.guard.model  # noqa: F401
    from game.gym import Supervised, study

    env = gymnasium.make(name)
    if isinstance(env.observation_space, gymnasium.spaces.Dict):
        env = gymnasium.wrappers.FilterObservation(env, ["image"])
    env = Supervised(env, study.ended if name == "CartPole-v1" else study.ended_unpaid)
    env.reset(seed=0)
    env.action_space.seed(0)
    tracemalloc.start()
    peaks = []
    for _ in range(2):
        for _ in range(steps):
            if any(env.step(env.action_space.sample())[2:4]):
                env.reset()
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.reset_peak()
    return peaks


PARTS: list[Measure] = [guard_time, guard_memory]
