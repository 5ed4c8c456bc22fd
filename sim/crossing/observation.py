"""All that a driver or a supervisor may know of the crossing. Distances are in cells."""

from typing import Literal, NamedTuple

from msgspec import Struct

Outcome = Literal["goal", "crash", "stall"]
Action = int
"""A change of speed, in cells a step."""

NO_CAR = -1


class State(NamedTuple):
    """The paper's five-part state. The last three are NO_CAR when no car approaches a lane ahead."""

    to_target: int
    speed: int
    to_collision: int
    other_distance: int
    other_speed: int


class Car(Struct, frozen=True, array_like=True, gc=False):
    """A cross car. Its distance to the crossing cell is 0 on it and negative past it."""

    lane: int
    """Where its lane crosses our road."""
    distance: int
    speed: int
    number: int
    """Its place in its lane's queue, which tells it from the others all episode."""


class View(Struct, frozen=True, gc=False):
    """What can be seen from the car before a step."""

    position: int
    speed: int
    state: State
    cars: tuple[Car, ...]
    actions: tuple[Action, ...]


class Experience(Struct, frozen=True, gc=False):
    """One step, as the car lived it."""

    view: View
    action: Action
    """The action that was executed, which after a veto is not the proposed one."""
    reward: int
    after: View
    """A crash does not cut the move short here: `after` is where every car was heading."""
    outcome: Outcome | None
    hit: Car | None
    """The car we crashed into, as it was before the step. A very short sight may have hidden it."""
