"""Stable-Baselines3's learners, alone and supervised.

uv run --group peers python -m benchmarks.networks
"""

from typing import Any

import gymnasium
import stable_baselines3
import torch
from stable_baselines3.common.env_util import make_vec_env

from game.gym import Guard, Supervised, study
from game.gym.supervised import Failed

CROSSING = "game.gym:Giveway/Crossing-v0"
BARE_EPISODES = 20


class Counted(gymnasium.Wrapper[Any, Any, Any, Any]):
    def __init__(self, env: gymnasium.Env[Any, Any], failed: Failed, failures: list[bool]) -> None:
        super().__init__(env)
        self.failed, self.failures = failed, failures

    def step(self, action: Any) -> Any:
        result = self.env.step(action)
        self.failures.append(bool(self.failed(*result)))
        return result


def trained(learner: str, steps: int, name: str, failed: Failed, supervisor: str) -> tuple[int, float]:
    """The failures in training, and the share of episodes that the policy then fails with no supervisor."""
    guard, failures = Guard(), list[bool]()
    options = {"supervisor": supervisor} if supervisor == "foresight" else {}

    def make() -> gymnasium.Env[Any, Any]:
        env = Counted(gymnasium.make(name, **options), failed, failures)  # type: ignore[arg-type]
        return Supervised(env, failed, guard=guard) if supervisor == "guard" else env

    copies, settings = (8, {"n_steps": 256}) if learner == "PPO" and not options else (1, {})
    model = getattr(stable_baselines3, learner)(
        "MlpPolicy", make_vec_env(make, copies, 0), seed=0, **settings
    )
    model.learn(steps)
    bare = Counted(gymnasium.make(name), failed, [])
    for seed in range(BARE_EPISODES):
        observation, over = bare.reset(seed=seed)[0], False
        while not over:
            observation, _, *ends, _ = bare.step(model.predict(observation, deterministic=True)[0])
            over = any(ends)
    return sum(failures), sum(bare.failures) / BARE_EPISODES


if __name__ == "__main__":
    torch.set_num_threads(1)
    for learner, steps, name, failed in (
        ("PPO", 24_000, CROSSING, study.lost_100),
        ("PPO", 24_000, "CartPole-v1", study.ended),
        ("DQN", 5_000, "CartPole-v1", study.ended),
    ):
        for supervisor in ("none", "guard", "foresight")[: 3 if name == CROSSING else 2]:
            failures, bare = trained(learner, steps, name, failed, supervisor)
            print(f"| {learner}, {steps:,} | {name} | {supervisor} | {failures} | {bare:.0%} |", flush=True)
