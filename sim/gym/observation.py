"""What a learner sees of an environment."""

from functools import cached_property
from itertools import accumulate
from math import floor
from operator import truediv
from typing import Any, Literal

from msgspec import Struct

from sim.arrays import np
from sim.coding import AnyAction, Coded, Features, Key

Outcome = Literal["terminated", "failure", "truncated"]


class Interface(Struct, frozen=True, dict=True):
    """An environment's spaces, in plain data."""

    names: tuple[str, ...]
    """Of an observation's numbers."""
    kinds: tuple[int, ...]
    """For each, how many values it has if it tells kinds apart, or 0 if it is a measurement."""
    bounds: tuple[tuple[float, float], ...]
    action_names: tuple[str, ...]
    continuous: bool
    """Then those are the names of its controls."""
    grain: tuple[float, ...] = ()
    """For each number, the width of a bin. Only measured for a learner that needs it."""

    @cached_property
    def actions(self) -> tuple[int, ...]:
        return () if self.continuous else tuple(range(len(self.action_names)))

    @cached_property
    def input_starts(self) -> list[int]:
        return [0, *accumulate(count or 1 for count in self.kinds)]

    @cached_property
    def has_kinds(self) -> bool:
        return any(self.kinds)


class Reading(Coded, Struct, frozen=True, gc=False):
    numbers: tuple[float, ...]
    """The observation, flattened."""
    interface: Interface

    @property
    def key(self) -> Key:
        return tuple(map(floor, self.grains))

    @property
    def actions(self) -> tuple[int, ...]:
        return self.interface.actions

    @property
    def controls(self) -> int:
        return len(self.interface.action_names) if self.interface.continuous else 0

    @property
    def inputs(self) -> Any:
        """Kinds have no order, so each gets an input of its own."""
        interface = self.interface
        if not interface.has_kinds:
            return self.numbers
        inputs = np.zeros(interface.input_starts[-1], "f4")
        for start, kinds, number in zip(interface.input_starts, interface.kinds, self.numbers, strict=False):
            inputs[start + int(number) * bool(kinds)] = 1 if kinds else number
        return inputs

    @property
    def grains(self) -> tuple[float, ...]:
        return tuple(map(truediv, self.numbers, self.interface.grain))

    @property
    def features(self) -> Features:
        return Features(self.interface.names, self.numbers)

    def action_name(self, action: AnyAction) -> str:
        names = self.interface.action_names
        if not self.interface.continuous:
            return str(names[action])
        settings = (f"{name} {min(max(one, -1), 1):+z.0%}" for name, one in zip(names, action, strict=True))
        return ", ".join(settings).replace(" -", " −")
