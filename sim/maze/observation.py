"""All that a robot may know of the maze."""

from functools import cached_property
from typing import Literal, NamedTuple

from sim.cells import OFFSETS, Cell, Direction
from sim.coding import Coded, Experience, Features, Key

Reached = Literal["junction", "exit", "dead_end"]
Outcome = Literal["exit", "dead_end", "lost"]

OPPOSITE: dict[Direction, Direction] = {"up": "down", "right": "left", "down": "up", "left": "right"}


HEADINGS = {heading: number for number, heading in enumerate((None, *OFFSETS))}
MOST_WAYS = len(OFFSETS)


class _Junction(NamedTuple):
    cell: Cell
    heading: Direction | None
    """The direction of arrival, or None at the start of a try."""
    ways: tuple[Direction, ...]
    """Left, forward, right. At the start the robot faces up, and a way back comes last."""


class Junction(_Junction, Coded):
    """A place to choose. Arriving from another side, or finding its ways redrawn, makes it another one."""

    most_actions = MOST_WAYS

    @cached_property
    def key(self) -> Key:
        return *self.cell, HEADINGS[self.heading], sum([2 ** HEADINGS[way] for way in self.ways])

    @cached_property
    def actions(self) -> tuple[int, ...]:
        """Indices into its ways."""
        return tuple(range(len(self.ways)))

    @property
    def features(self) -> Features:
        return Features(("its column", "its row", "its heading", "its open sides"), self.key)

    def action_name(self, action: int) -> str:
        """As the robot would say, which faces up at the start."""
        turn = HEADINGS[self.ways[action]] - HEADINGS[self.heading or "up"]
        return ("forward", "right", "back", "left")[turn % 4]


class Passage(Experience[Junction], frozen=True, gc=False):
    """One choice, and where it led. Where that is no junction, `after` is the one that it left."""

    length: int = 0
    """In cells."""
    reached: Reached = "junction"
    cell: Cell = (0, 0)
    """Where the robot now stands."""
    next: Junction | None = None
    """The junction it now stands at. None at an end, and when the try was lost within the corridor."""

    @property
    def junction(self) -> Junction:
        return self.view

    @property
    def way(self) -> int:
        """An index into `junction.ways`."""
        return int(self.action)
