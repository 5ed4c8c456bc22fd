"""All that a driver or a supervisor may know of the crossing. Distances are in cells."""

from typing import Literal, NamedTuple

from msgspec import Struct

from sim.coding import Coded, Experience, Features, Key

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


STATE_NAMES = ("cells to goal", "my speed", "my distance", "other's distance", "other's speed")
"""The other is the watched car. Distances are to the collision point."""
MOVE_NAMES = (*STATE_NAMES, "action")


class View(Coded, Struct, frozen=True, gc=False):
    """What can be seen from the car before a step. General learners go by the paper's state."""

    position: int
    speed: int
    state: State
    cars: tuple[Car, ...]
    actions: tuple[Action, ...]

    @property
    def key(self) -> Key:
        return self.state

    @property
    def features(self) -> Features:
        return Features(STATE_NAMES, self.state)

    def move_features(self, action: Action) -> Features:
        return Features(MOVE_NAMES, (*self.state, action))

    def action_name(self, action: Action) -> str:
        words = "holding speed" if action == 0 else "speeding up" if action > 0 else "braking"
        return f"{words} by {abs(action)}" if abs(action) > 1 else words


class Drive(Experience[View], frozen=True, gc=False, kw_only=True):
    """One step. A crash does not cut it short here: `after` is where every car was heading."""

    hit: Car | None
    """The car we crashed into, as it was before the step. A very short sight may have hidden it."""
