"""The grid's part of a picture."""

import math
from typing import NamedTuple

from msgspec import Struct

from learners.grid.planners import Belief
from learners.roles import Caution
from learners.training.grid.loop import MoveRecord, SweepRecord
from sim.cells import Area, Cell
from sim.grid.board import Board
from sim.grid.observation import Action

UNKNOWN, FAR_BELOW = 0, 1
SHADES = range(2, 34)
"""A value's colour, as a byte. UNKNOWN is for 0, at which every value begins."""
LEAST_RISK = 0.04
"""Less is not painted."""


class GridFocus(Struct, frozen=True):
    area: Area | None = None
    """The cells on the screen, if they are large enough to carry arrows."""
    picked: Cell | None = None
    truth: bool = False
    """The true values, in place of the learned ones."""


class Scale(NamedTuple):
    """The values at the two ends of the colours."""

    low: float = 0
    high: float = 1
    fall: float = -math.inf
    """Down here is only what a fall can explain, which has a colour of its own."""

    def shade(self, value: float) -> int:
        if not value:
            return UNKNOWN
        if value <= self.fall:
            return FAR_BELOW
        share = (value - self.low) / (self.high - self.low)
        return SHADES[round(min(max(share, 0), 1) * (len(SHADES) - 1))]


class Sheet(Struct, frozen=True):
    """What is painted on one robot's grid."""

    shades: bytes
    """Of every cell's value, row by row."""
    beliefs: dict[Cell, Belief]
    cautions: dict[Cell, Caution]
    """These two are of the cells in focus. Cautions leave out those with nothing to paint."""
    route: tuple[Cell, ...]
    """The greedy one if it gets to a goal, or if a change may just have made it stale. Otherwise empty."""


class BestMove(NamedTuple):
    """What a sweep found one move of its example cell to lead to, as means over the slips."""

    action: Action
    reward: float
    future: float
    landings: tuple[Cell, ...]


class Footstep(NamedTuple):
    cell: Cell
    landed: Cell
    reward: float


class GridScene(Struct, frozen=True):
    board: Board
    cell: Cell
    close_up: Cell
    """The one that the robot is seen on or, if that has ended the episode, the one that it came from."""
    start_value: float
    latest: MoveRecord | SweepRecord | None
    """Also at rest, when the entrant has no record to show in motion."""
    backup: BestMove | None
    trail: tuple[Footstep, ...]
    """The latest comes last."""
    traces: dict[Cell, float]
    plans: bool
    """The robot is given the rules."""


class GridOverview(Struct, frozen=True):
    sheets: tuple[Sheet, ...]
    """For each entrant. They share one scale, so that racers can be compared by eye."""
    scale: Scale
    endless: bool
    """Some value is ∞."""
    truth: bool
    changed: tuple[Cell, ...]
    """By the latest change, while it is news."""
