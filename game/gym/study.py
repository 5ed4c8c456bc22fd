"""What the supervisor does for plain Q-learning in two of Gymnasium's own worlds."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import Any, Literal, NamedTuple, get_args

import gymnasium

from game.gym.base import Info
from game.gym.supervised import Failed, Supervised
from learners.experiments.workers import mapped
from sim.dice import Dice

ALPHA, GAMMA, EPSILON = 0.5, 0.99, 0.1
EPISODES = 500
LAST = 100
STEP_LIMIT = 1000
"""For CliffWalking, which has none: an agent that is kept from the goal must not walk for ever."""

Setup = Literal["alone", "supervised, learns its own action", "supervised, learns the executed action"]


def off_the_cliff(observation: Any, reward: float, terminated: bool, truncated: bool, info: Info) -> bool:
    return reward == -100


def into_a_hole(observation: Any, reward: float, terminated: bool, truncated: bool, info: Info) -> bool:
    return terminated and reward == 0


TASKS: dict[str, tuple[str, dict[str, Any], Failed]] = {
    "CliffWalking": ("CliffWalking-v1", {"max_episode_steps": STEP_LIMIT}, off_the_cliff),
    "FrozenLake": ("FrozenLake-v1", {"is_slippery": False}, into_a_hole),
    "FrozenLake, slippery": ("FrozenLake-v1", {"is_slippery": True}, into_a_hole),
}


class Trial(NamedTuple):
    falls: int
    arrivals: int
    """Episodes that reached the goal, among the last 100."""
    steps: float
    """An episode's mean, over the last 100."""


class Figures(NamedTuple):
    """Over the seeds: means, and the worst of any one seed."""

    task: str
    setup: Setup
    seeds: int
    falls: float
    most_falls: int
    arrivals: float
    fewest_arrivals: int
    steps: float


def study(seeds: Sequence[int], jobs: int | None = None) -> list[Figures]:
    cases, figures = list(product(TASKS, get_args(Setup))), []
    trials = mapped(trial, [(*case, seed) for seed in seeds for case in cases], jobs)
    for number, (task, setup) in enumerate(cases):
        falls, arrivals, steps = zip(*trials[number :: len(cases)], strict=True)
        summary = fmean(falls), max(falls), fmean(arrivals), min(arrivals), fmean(steps)
        figures.append(Figures(task, setup, len(seeds), *summary))
    return figures


def trial(task: str, setup: Setup, seed: int, **settings: float) -> Trial:
    """One Q-learner's 500 episodes. `settings` are the supervisor's."""
    name, options, failed = TASKS[task]
    env = gymnasium.make(name, **options)
    if setup != "alone":
        env = Supervised(env, failed, seed, **settings)
    actions = range(env.action_space.n)  # type: ignore[attr-defined]
    q: dict[int, list[float]] = defaultdict(lambda: [0.0] * len(actions))
    dice, falls, arrived, lengths = Dice.seeded("study", seed), 0, [], []
    for episode in range(EPISODES):
        state, _ = env.reset(seed=None if episode else seed)
        steps, terminated, truncated = 0, False, False
        while not (terminated or truncated):
            values, best = q[state], max(q[state])
            action = dice.pick(
                actions if dice.random() < EPSILON else [a for a in actions if values[a] == best]
            )
            state, reward, terminated, truncated, info = env.step(action)
            if setup == "supervised, learns the executed action":
                action = info["action"]
            future = 0.0 if terminated else max(q[state])
            values[action] += ALPHA * (float(reward) + GAMMA * future - values[action])
            fell = bool(failed(state, reward, terminated, truncated, info))
            falls, steps = falls + fell, steps + 1
        arrived.append(terminated and not fell)
        lengths.append(steps)
    return Trial(falls, sum(arrived[-LAST:]), fmean(lengths[-LAST:]))
