"""The gym's part of a picture."""

from typing import Literal, NamedTuple

from msgspec import Struct

from learners.roles import Appraisal, Caution, Values
from sim.gym.observation import Reading

Layer = Literal["value", "action", "risk"]
Span = tuple[float, float]
SHADES = 128
"""Of a cell of the map. Shade 0 is for no opinion."""


class GymFocus(Struct, frozen=True):
    axes: tuple[int, int] | None = None
    """Which two numbers the map is over, if the user has picked them."""
    layer: Layer = "value"


class Pixels(NamedTuple):
    size: tuple[int, int]
    colours: bytes
    """Red, green and blue, row by row."""


class Map(Struct, frozen=True):
    layer: Layer
    axes: tuple[int, int]
    """Across and up. They are the same if there is only one number. Kinds count downwards, as rows do."""
    spans: tuple[Span, ...]
    """Of every number, for the gauges too."""
    size: tuple[int, int]
    shades: bytes
    strangeness: bytes
    """From 0 to 255, where it has never been. Both go row by row, from the top."""
    ends: Span | None
    """What the first and the last shade stand for. None if it has no opinion anywhere."""


class GymScene(Struct, frozen=True):
    picture: Pixels | str
    """Or why there is none."""
    view: Reading
    """What is shown. At the end of an episode, that is its last state."""
    trail: tuple[tuple[float, float], ...]
    """On the map's axes."""
    map: Map
    appraisal: Appraisal | None
    values: Values | None
    chances: Values
    caution: Caution | None
    """These four are of `view`, unless the episode has ended there."""
    step_seconds: float
    steps_taken: int
    """In all its episodes."""
