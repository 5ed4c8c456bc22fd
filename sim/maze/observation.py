"""All that a robot may know of the maze."""

from typing import Literal, NamedTuple

from msgspec import Struct

from sim.cells import Cell, Direction

Reached = Literal["junction", "exit", "dead_end"]
Outcome = Literal["exit", "dead_end", "lost"]

OPPOSITE: dict[Direction, Direction] = {"up": "down", "right": "left", "down": "up", "left": "right"}


class Junction(NamedTuple):
    """A place to choose. Arriving from another side, or finding its ways redrawn, makes it another one."""

    cell: Cell
    heading: Direction | None
    """The direction of arrival, or None at the start of a try."""
    ways: tuple[Direction, ...]
    """Left, forward, right. At the start the robot faces up, and a way back comes last."""


class Passage(Struct, frozen=True, gc=False):
    """One choice, and where it led."""

    junction: Junction
    way: int
    """An index into `junction.ways`."""
    length: int
    """In cells."""
    reached: Reached
    cell: Cell
    """Where the robot now stands."""
    next: Junction | None
    """The junction it now stands at. None at an end, and when the try was lost within the corridor."""
    outcome: Outcome | None
