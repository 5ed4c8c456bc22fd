"""A learning supervisor over any Gymnasium environment with discrete actions."""

from collections.abc import Callable, Iterator
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs

from game.gym.base import Info
from learners.general import GeneralSupervisor
from learners.learner import Value
from sim.dice import Dice
from sim.errors import InputError

Failed = Callable[[Any, Any, bool, bool, Info], object]
"""Given all that a step returned, it says whether that step was a failure."""
MOST_FEATURES = 2_000
_ARRAYS = spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary


class Supervised(gymnasium.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """It adds `action` (the executed one), `vetoed` and `failed` to `info`, and learns across resets."""

    def __init__(
        self, env: gymnasium.Env[Any, Any], failed: Failed, seed: int = 0, **settings: Value
    ) -> None:
        RecordConstructorArgs.__init__(self, failed=failed, seed=seed, _disable_deepcopy=True, **settings)
        super().__init__(env)
        if not isinstance(space := env.action_space, spaces.Discrete):
            raise InputError(f"A supervisor needs Discrete actions, not {space}. Number them with a wrapper.")
        if (size := _size(env.observation_space)) > MOST_FEATURES:
            raise InputError(
                f"An observation has {size} numbers, and a supervisor takes up to {MOST_FEATURES}. "
                "Reduce it with a wrapper such as TransformObservation."
            )
        self.supervisor = GeneralSupervisor()
        for name, value in settings.items():
            self.supervisor.tune(name, value)
        self._failed = failed
        self._actions = range(space.start, space.start + space.n)
        self._dice = Dice.seeded("retests", seed)
        self._state: tuple[float, ...] | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self.supervisor.end_episode(finished=False)
        self._state = tuple(_numbers(self.observation_space, observation))
        return observation, info

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, Info]:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("Call reset() before step().")
        if action not in self._actions:
            raise InputError(f"There is no action {action!r}. Give one from {self.action_space}.")
        executed = self.supervisor.review(self._state, self._actions, int(action), self._dice)
        observation, reward, terminated, truncated, info = self.env.step(executed)
        failed = bool(self._failed(observation, reward, terminated, truncated, info))
        self.supervisor.learn(self._state, executed, failed)
        if terminated:
            self.supervisor.end_episode(finished=True)
        self._state = tuple(_numbers(self.observation_space, observation))
        info = {**info, "action": executed, "vetoed": executed != int(action), "failed": failed}
        return observation, reward, terminated, truncated, info


def _size(space: gymnasium.Space[Any]) -> int:
    if isinstance(space, spaces.Tuple | spaces.Dict):
        return sum(map(_size, space.values() if isinstance(space, spaces.Dict) else space))
    if isinstance(space, _ARRAYS):
        return int(np.prod(space.shape or ()))
    raise InputError(
        f"A supervisor cannot read observations from {type(space).__name__}, only numbers and arrays, "
        "or tuples and dictionaries of those. Leave that part out with FilterObservation."
    )


def _numbers(space: gymnasium.Space[Any], observation: Any) -> Iterator[float]:
    """Unlike Gymnasium's `flatten`, it keeps a Discrete as one number, so a tree can ask for a range."""
    # Each is as the tree will see it: finite, and of single precision.
    if isinstance(space, spaces.Discrete):
        yield float(np.float32(observation))
    elif isinstance(space, spaces.Tuple | spaces.Dict):
        for key, part in space.items() if isinstance(space, spaces.Dict) else enumerate(space):
            yield from _numbers(part, observation[key])
    else:
        yield from np.nan_to_num(np.asarray(observation, np.float32)).ravel().tolist()
