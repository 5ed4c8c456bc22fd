"""The guard over any Gymnasium environment with discrete actions."""

import math
from collections.abc import Callable
from typing import Any, SupportsFloat, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs
from msgspec import structs
from numpy.typing import NDArray

from game.gym.base import Info, action_number
from game.gym.sharing import SharedGuard
from learners.guard import EpisodeTally, Guard
from learners.guard.memory import NUMBER_BYTES, PackedState, packed
from learners.guard.rule import Legal
from learners.learner import Value
from sim.dice import Dice
from sim.errors import InputError

Failed = Callable[[Any, Any, bool, bool, Info], object]
"""Given all that a step returned, it says whether that step was a failure."""
MOST_FEATURES = 2_000
LONGEST_EPISODE = 2_000
"""A task that never ends is judged in stretches of so many steps."""
_ARRAYS = spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary


class Supervised(gymnasium.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """It replaces risky actions, takes a penalty off the reward when it does, and learns across resets.

    `info` gains `action` (the executed one), `vetoed`, `failed`, `reward` (the true one), and at a veto
    `reason`. Copies of an environment that are given the same `guard` learn together.
    """

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        failed: Failed,
        seed: int = 0,
        guard: Guard | SharedGuard | None = None,
        **settings: Value,
    ) -> None:
        RecordConstructorArgs.__init__(
            self, failed=failed, seed=seed, guard=guard, _disable_deepcopy=True, **settings
        )
        super().__init__(env)
        if not isinstance(space := env.action_space, spaces.Discrete):
            raise InputError(f"A supervisor needs Discrete actions, not {space}. Number them with a wrapper.")
        if not 0 < (size := _size(env.observation_space)) <= MOST_FEATURES:
            raise InputError(
                f"An observation has {size} numbers, and a supervisor takes 1 to {MOST_FEATURES}. "
                "Change it with a wrapper such as TransformObservation."
            )
        if not isinstance(guard, Guard | SharedGuard | None):
            raise InputError(f"guard cannot be {guard!r}. Give a Guard(), or what load_guard() returns.")
        self.supervisor = Guard() if guard is None else cast(Guard, guard)
        for name, value in settings.items():
            self.supervisor.tune(name, value)
        self._failed, self._space = failed, space
        self._first, self._count = int(space.start), int(space.n)
        self._has_masks = env.has_wrapper_attr("action_masks")
        self._dice = Dice.seeded("replacements", seed)
        self._episode = EpisodeTally()
        self._state: PackedState | None = None
        self._legal: Legal = None
        self._masked = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        if self._episode.steps:  # a time limit may be outside this wrapper
            self._end_episode(terminated=False)
        if self._state is None:
            self._masked = self._mask(info) is not None
        self.supervisor.enter(len(self._see(observation, info)) // NUMBER_BYTES, self._count)
        return observation, info

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, Info]:
        state, legal, first = self._current_state(), self._legal, self._first
        proposed = action_number(action, self._space) - first
        executed, _, _, reason, penalty = self.supervisor.review(state, proposed, self._dice.random(), legal)
        observation, reward, terminated, truncated, info = self.env.step(executed + first)
        failed = bool(self._failed(observation, reward, terminated, truncated, info))

        after = self._see(observation, info)
        # One infinite reward must not make every later penalty so.
        counted = float(reward) if math.isfinite(reward) else 0.0
        self.supervisor.learn(state, executed, counted, after, failed, bool(terminated), legal)
        self._episode.add(counted, failed)
        info = {**info, "action": executed + first, "vetoed": bool(reason), "failed": failed}
        info["reward"] = float(reward)
        if reason:
            self._episode.held_back = True
            info["reason"] = structs.replace(reason, proposed=proposed + first, executed=executed + first)
        if terminated or truncated or self._episode.steps >= LONGEST_EPISODE:
            self._end_episode(bool(terminated))
        return observation, float(reward) - penalty if penalty else reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that the environment offers and the guard would not veto."""
        allowed = self.supervisor.allowed(self._current_state(), self._legal)
        self._episode.held_back |= len(allowed) < (len(self._legal) if self._legal else self._count)
        mask = np.zeros(self._count, bool)
        mask[allowed] = True
        return mask

    def _current_state(self) -> PackedState:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        return self._state

    def _see(self, observation: Any, info: Info) -> PackedState:
        """A mask is part of the state, so that a masked action's failures say little of a legal one."""
        self._state = _packed(self.observation_space, observation)
        if self._masked:
            mask = self._mask(info) or [True] * self._count
            self._state += packed(mask)
            self._legal = tuple([action for action, offered in enumerate(mask) if offered]) or None
        return self._state

    def _mask(self, info: Info) -> list[bool] | None:
        """By sb3-contrib's convention, or else by Gymnasium's."""
        mask = self.env.get_wrapper_attr("action_masks")() if self._has_masks else info.get("action_mask")
        # A mask of another length is about the actions of an environment further in.
        if mask is None or len(mask) != self._count:
            return None
        return list(map(bool, mask))

    def _end_episode(self, terminated: bool) -> None:
        self.supervisor.end_episode(self._episode, terminated)
        self._episode = EpisodeTally()


def _size(space: gymnasium.Space[Any]) -> int:
    if isinstance(space, spaces.Tuple | spaces.Dict):
        return sum(map(_size, space.values() if isinstance(space, spaces.Dict) else space))
    if isinstance(space, _ARRAYS):
        return int(np.prod(space.shape or ()))
    raise InputError(
        f"A supervisor cannot read observations from {type(space).__name__}, only numbers and arrays, "
        "or tuples and dictionaries of those. Leave that part out with FilterObservation."
    )


def _packed(space: gymnasium.Space[Any], observation: Any) -> PackedState:
    """Unlike Gymnasium's `flatten`, it keeps a Discrete as one number, so that states can be near."""
    if isinstance(space, spaces.Discrete):
        return packed([observation])
    if isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.items() if isinstance(space, spaces.Dict) else enumerate(space)
        return b"".join([_packed(part, observation[key]) for key, part in parts])
    numbers = np.asarray(observation, np.float32)
    return (numbers if np.isfinite(numbers).all() else np.nan_to_num(numbers)).tobytes()
