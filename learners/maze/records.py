"""What robots say about a choice, and about what they believe."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from sim.cells import Cell, Direction
from sim.maze.observation import Reached

Way = tuple[Cell, Direction]


class GainUpdate(Struct, frozen=True, gc=False):
    """The paper's update of the way just taken, with every number in it."""

    gain: int
    expected: int
    rule: Literal["none", "gain", "loss_high", "loss_low"]
    epsilon: float
    floor: float
    ceiling: float
    raw: float
    """What the formula gave, before it was kept within floor and ceiling."""

    @property
    def reward(self) -> int:
        return self.gain - self.expected


Aim = Literal["exit", "untried", "recheck", "changed_before", "shortcut"]


class MapUpdate(Struct, frozen=True, gc=False):
    news: Literal["new", "same", "changed"]
    was: Reached | None
    """Where the map said this way led, if it said."""
    aim: Aim | None
    """What the plan that it was following was for."""


class Plan(Struct, frozen=True):
    aim: Aim
    share: float
    ways: tuple[Way, ...]
    """From where the robot is, or from the start between tries, to the way that the plan is for."""


class Outlook(Struct, frozen=True):
    """What a robot believes beyond its chances."""

    known: Mapping[Way, Reached] | None = None
    """Its map, if it keeps one: where each way leads. It is a live view, to be read at once."""
    plans: tuple[Plan, ...] = ()
    curves: dict[int, tuple[tuple[float, float], ...]] = {}
    """Its rule, if it has one on probabilities: for each reward, points of (before, after)."""
