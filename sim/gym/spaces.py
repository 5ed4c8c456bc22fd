"""Between Gymnasium's spaces and our flat numbers and numbered actions."""

from collections.abc import Iterator, Sequence
from math import inf, isfinite, prod
from reprlib import repr as short_repr
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from sim.coding import AnyAction
from sim.errors import InputError
from sim.gym.observation import Interface, Reading
from sim.gym.scenario import GymScenario

MOST_NUMBERS = MOST_KINDS = MOST_ACTIONS = 1000
WRAP_IT = "Wrap it in a file of your own so that it gives numbers, and name that as FILE.py:CLASS."


class Number(NamedTuple):
    name: str
    low: float
    high: float
    whole: bool
    kinds: int


class Spaces:
    """It is also the coding for a user's `predict`."""

    def __init__(self, observations: Any, actions: Any, scenario: GymScenario) -> None:
        self._observations, self._actions, self._digits = observations, actions, scenario.digits
        self.numbers = self._in_digits() if self._digits else list(_numbers(observations, "obs"))
        if not 0 < len(self.numbers) <= MOST_NUMBERS:
            raise InputError(
                f"It shows {len(self.numbers):,} numbers, and the limit is 1 to {MOST_NUMBERS:,}."
            )
        self._kinds = [(at, one.kinds) for at, one in enumerate(self.numbers) if one.kinds]
        self._is_vector = isinstance(observations, spaces.Box) and len(observations.shape) == 1
        continuous = isinstance(actions, spaces.Box) and actions.dtype.kind == "f"
        self._choices = [] if continuous else _choices(actions)
        if continuous:
            bounded = actions.bounded_below & actions.bounded_above
            low, high = np.where(bounded, actions.low, -1), np.where(bounded, actions.high, 1)
            self._middle, self._reach = (high + low) / 2, (high - low) / 2
            names = [f"control {number}" for number in range(actions.low.size)]
        else:
            names = [f"action {choice}" for choice in self._choices]
        self.interface = Interface(
            _named("observations", scenario.observations, [one.name for one in self.numbers]),
            tuple([one.kinds for one in self.numbers]),
            tuple([(one.low, one.high) for one in self.numbers]),
            _named("actions", scenario.actions, names),
            continuous,
        )
        if scenario.map is not None and not (
            len(scenario.map) == 2 and set(scenario.map) <= set(self.interface.names)
        ):
            raise InputError(f"map needs two of these names: {', '.join(self.interface.names[:20])}.")
        for name, ends in (scenario.ranges or {}).items():
            if name not in self.interface.names or not 0 < ends[1] - ends[0] < inf:
                raise InputError(
                    f"ranges cannot have {name} = {list(ends)}. Give an observation, and low before high."
                )
        if scenario.arrows is not None and (continuous or len(scenario.arrows) != len(names)):
            raise InputError(f"arrows needs an entry for each of its {len(self._choices)} numbered actions.")

    def flattened(self, observation: Any) -> tuple[float, ...]:
        try:
            if self._is_vector and type(observation) is np.ndarray:
                numbers = tuple(observation.tolist())  # the usual case, and the quick one
            elif self._digits:
                number = int(observation - self._observations.start)
                numbers = tuple(map(float, np.unravel_index(number, self._digits)))
            else:
                numbers = tuple(_flattened(self._observations, observation))
            finite = isfinite(sum(numbers))
            fits = len(numbers) == len(self.numbers)
            for at, kinds in self._kinds:
                fits &= 0 <= numbers[at] < kinds
        except (LookupError, TypeError, ValueError):
            finite, fits = True, False
        if not finite:
            raise InputError(f"It gave the observation {short_repr(numbers)}, with NaN or infinity in it.")
        if not fits:
            raise InputError(
                f"It gave the observation {short_repr(observation)}, "
                f"which does not fit its observation_space, {self._observations}."
            )
        return numbers

    def action(self, action: AnyAction) -> Any:
        """As the environment takes it."""
        if self._choices:
            return self._choices[action]
        space = self._actions
        wanted = self._middle + self._reach * np.array(action).reshape(space.shape)
        return np.minimum(np.maximum(wanted, space.low), space.high).astype(space.dtype)

    @property
    def action_count(self) -> int:
        return len(self._choices)

    def observation(self, seen: Reading) -> Any:
        if self._digits:
            number = np.ravel_multi_index(tuple(map(int, seen.numbers)), self._digits)
            return int(number + self._observations.start)
        return _unflattened(self._observations, iter(seen.numbers))

    def choice(self, seen: Reading, action: AnyAction) -> AnyAction:
        if self._choices:
            return action
        return tuple(
            ((action - self._middle.ravel()) / np.where(self._reach, self._reach, 1).ravel()).tolist()
        )

    def _in_digits(self) -> list[Number]:
        space, digits = self._observations, self._digits or ()
        if not isinstance(space, spaces.Discrete) or space.n != prod(digits):
            raise InputError(
                f"digits multiply to {prod(digits)}, so they need Discrete({prod(digits)}), not {space}."
            )
        return [_kind(f"digit {at}", count) for at, count in enumerate(digits)]


def _kind(name: str, count: int) -> Number:
    return Number(name, 0, count - 1, True, count if count <= MOST_KINDS else 0)


def _parts(space: Any) -> list[tuple[Any, Any]]:
    return list(space.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces))


def _numbers(space: Any, name: str) -> Iterator[Number]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        for key, part in _parts(space):
            yield from _numbers(part, key if name == "obs" and isinstance(key, str) else f"{name}[{key}]")
        return
    what = "Its observations are" if name == "obs" else f"Its observation {name} is"
    if isinstance(space, spaces.Text) or not getattr(space, "is_np_flattenable", False):
        kind = "text" if getattr(space, "dtype", None) == np.dtype(str) else type(space).__name__
        raise InputError(f"{what} {kind}, and Giveway's learners take numbers. {WRAP_IT}")
    if not isinstance(space, spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        raise InputError(f"{what} {space}, and Giveway's learners take plain numbers. {WRAP_IT}")
    shape = space.shape or ()
    if len(shape) > 1 and (prod(shape) > MOST_NUMBERS or (len(shape) > 2 and space.dtype == np.uint8)):
        size = "×".join(map(str, shape))
        raise InputError(f"{what} an image of {size}, which Giveway's small networks cannot take. {WRAP_IT}")
    names = [f"{name}[{at}]" for at in range(prod(shape))] if prod(shape) > 1 else [name]
    if isinstance(space, spaces.Box):
        for one, low, high in zip(names, space.low.flat, space.high.flat, strict=True):
            yield Number(one, float(low), float(high), space.low.dtype.kind != "f", 0)
    else:
        yield from map(_kind, names, _counts(space))


def _counts(space: Any) -> list[int]:
    """How many values each of its numbers has."""
    if isinstance(space, spaces.Box):
        return [int(high) - int(low) + 1 for low, high in zip(space.low.flat, space.high.flat, strict=True)]
    if isinstance(space, spaces.MultiBinary):
        return [2] * prod(space.shape)
    return [int(count) for count in np.ravel(space.n if isinstance(space, spaces.Discrete) else space.nvec)]


def _flattened(space: Any, observation: Any) -> list[float]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return [number for key, part in _parts(space) for number in _flattened(part, observation[key])]
    return list((np.asarray(observation, float) - getattr(space, "start", 0)).ravel().tolist())


def _unflattened(space: Any, numbers: Iterator[float]) -> Any:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        parts = {key: _unflattened(part, numbers) for key, part in _parts(space)}
        return parts if isinstance(space, spaces.Dict) else tuple(parts.values())
    found = np.fromiter(numbers, space.dtype, prod(space.shape)).reshape(space.shape)
    return (
        int(found + space.start) if isinstance(space, spaces.Discrete) else found + getattr(space, "start", 0)
    )


def _choices(space: Any) -> list[Any]:
    """Several choices that are made at once count as one choice among all their combinations."""
    if not isinstance(space, spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        raise InputError(
            f"Its actions are {space}. Giveway takes Discrete, MultiDiscrete, MultiBinary or Box."
        )
    if prod(counts := _counts(space)) > MOST_ACTIONS:
        raise InputError(f"It has {prod(counts):,} different actions, and the limit is {MOST_ACTIONS:,}.")
    if isinstance(space, spaces.Discrete):
        return list(range(space.start, space.start + space.n))
    start = space.low if isinstance(space, spaces.Box) else getattr(space, "start", 0)
    return [(np.reshape(one, space.shape) + start).astype(space.dtype) for one in np.ndindex(*counts)]


def _named(key: str, given: Sequence[str] | None, plain: Sequence[str]) -> tuple[str, ...]:
    if given is not None and len(given) != len(plain):
        raise InputError(f"{key} has {len(given)} names, and the environment needs {len(plain)}.")
    return tuple(given or plain)
