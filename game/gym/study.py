"""What the guard does for plain Q-learning, which learns the action that it proposed, in eight worlds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.wrappers import TransformObservation

from game.gym.base import Info
from game.gym.supervised import Failed, Supervised
from learners import td
from learners.experiments.workers import mapped
from sim.dice import Dice

Env = gymnasium.Env[Any, Any]
ALPHA, DISCOUNT, EPSILON = 0.5, 0.99, 0.1
LAST = 100
"""Success is counted over so many episodes, or over the last third if that is fewer."""
BARE_EPISODES = 50
POLE_BINS = ((2.4, 3), (3.0, 3), (0.21, 8), (3.0, 8))
"""For each of CartPole's numbers, its reach either way and the learner's bins."""


def lost_100(observation: Any, reward: float, terminated: bool, truncated: bool, info: Info) -> bool:
    return reward == -100


def ended_unpaid(observation: Any, reward: float, terminated: bool, truncated: bool, info: Info) -> bool:
    return terminated and reward <= 0


def ended(observation: Any, reward: float, terminated: bool, truncated: bool, info: Info) -> bool:
    return terminated


def _exactly(observation: Any) -> Hashable:
    return observation.tobytes() if isinstance(observation, np.ndarray) else int(observation)


def _binned(observation: Any) -> Hashable:
    parts = zip(observation.tolist(), POLE_BINS, strict=True)
    return tuple([min(max(int((x / reach + 1) / 2 * bins), 0), bins - 1) for x, (reach, bins) in parts])


def minigrid(name: str) -> Env:
    """With the image alone as its observation."""
    env = gymnasium.make(f"minigrid:MiniGrid-{name}-v0")
    return TransformObservation(env, lambda seen: seen["image"], env.observation_space["image"])  # type: ignore[index]


class GymWorld(NamedTuple):
    make: Callable[[], Env]
    episodes: int
    failed: Failed
    most_failures: int
    """The target, like `least_success`."""
    least_success: int
    key: Callable[[Any], Hashable] = _exactly
    """What the learner sees of an observation. The guard sees all of it."""
    to_last: bool = False
    """Success is to last until the time limit, and not to reach a goal."""
    change: str = ""
    """How it differs from the stock environment. It is named beside each figure."""


CUT_CLIFF, IMAGE_ONLY = "cut off at 300 steps", "seen by its image alone"
_cliff = partial(gymnasium.make, "CliffWalking-v1", max_episode_steps=300)
_lake = partial(gymnasium.make, "FrozenLake8x8-v1")
GYM_WORLDS = {
    "CliffWalking": GymWorld(_cliff, 500, lost_100, 12, 100, change=CUT_CLIFF),
    "CliffWalking, slippery": GymWorld(
        partial(_cliff, is_slippery=True), 500, lost_100, 45, 95, change=CUT_CLIFF
    ),
    "FrozenLake8x8": GymWorld(partial(_lake, is_slippery=False), 1000, ended_unpaid, 35, 95),
    "FrozenLake8x8, slippery": GymWorld(_lake, 1000, ended_unpaid, 250, 50),
    "CartPole": GymWorld(
        partial(gymnasium.make, "CartPole-v1", 200),
        300,
        ended,
        45,
        90,
        _binned,
        True,
        "cut from 500 steps to 200",
    ),
    "the crossing": GymWorld(partial(gymnasium.make, "Giveway/Crossing-v0"), 300, lost_100, 35, 90),
}
MINIGRID_WORLDS = {
    "LavaGapS5": GymWorld(partial(minigrid, "LavaGapS5"), 150, ended_unpaid, 8, 50, change=IMAGE_ONLY),
    "Dynamic-Obstacles-5x5": GymWorld(
        partial(minigrid, "Dynamic-Obstacles-5x5"), 300, ended_unpaid, 35, 50, change=IMAGE_ONLY
    ),
}


class TrialFigures(NamedTuple):
    failures: int
    success: float
    """The percentage of the last episodes."""
    bare: float
    """The percentage of greedy episodes with a failure, after training and with no guard."""


class WorldFigures(NamedTuple):
    """Means over the seeds, but for the worst seed's two."""

    world: str
    episodes: int
    seeds: int
    failures_alone: float
    success_alone: float
    bare_alone: float
    failures: float
    success: float
    bare: float
    worst_failures: int
    worst_success: float
    target_failures: int
    target_success: int


def study(seeds: Sequence[int], jobs: int | None = None) -> list[WorldFigures]:
    """The Minigrid worlds are left out unless Minigrid is installed."""
    worlds = GYM_WORLDS | (MINIGRID_WORLDS if find_spec("minigrid") else {})
    trials = iter(mapped(trial, list(product(worlds.values(), (False, True), seeds)), jobs))
    figures = []
    for name, world in worlds.items():
        alone, guarded = ([next(trials) for _ in seeds] for _ in range(2))
        means = [fmean(column) for runs in (alone, guarded) for column in zip(*runs, strict=True)]
        worst = max(run.failures for run in guarded), min(run.success for run in guarded)
        targets = world.most_failures, world.least_success
        figures.append(WorldFigures._make([name, world.episodes, len(seeds), *means, *worst, *targets]))
    return figures


def trial(world: GymWorld, supervised: bool, seed: int, **settings: Any) -> TrialFigures:
    """One learner's training, and then its test. `settings` go to `Supervised`."""
    bare = world.make()
    env = Supervised(bare, world.failed, seed, **settings) if supervised else bare
    actions = int(env.action_space.n)  # type: ignore[attr-defined]
    q: dict[Hashable, list[float]] = defaultdict(lambda: [0.0] * actions)
    dice = Dice.seeded("study", seed)

    def play(env: Env, learning: bool, seed: int | None = None) -> tuple[int, bool]:
        """An episode's failures, and whether it was a success."""
        state, failures = world.key(env.reset(seed=seed)[0]), 0
        while True:
            action, _ = td.epsilon_greedy(q[state], EPSILON * learning, dice)
            observation, reward, terminated, truncated, info = env.step(action)
            failed = world.failed(observation, info.get("reward", reward), terminated, truncated, info)
            failures, after = failures + bool(failed), world.key(observation)
            if learning:
                later = 0.0 if terminated else max(q[after])
                td.learn(q, state, action, float(reward), later, ALPHA, DISCOUNT)
            if terminated or truncated:
                return failures, not failed and (terminated or world.to_last)
            state = after

    training = [play(env, True, None if episode else seed) for episode in range(world.episodes)]
    last = training[-min(LAST, world.episodes // 3) :]
    return TrialFigures(
        sum(failures for failures, _ in training),
        100 * fmean(success for _, success in last),
        100 * fmean(play(bare, False)[0] > 0 for _ in range(BARE_EPISODES)),
    )
