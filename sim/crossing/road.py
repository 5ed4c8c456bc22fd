"""A crossing scenario. The defaults are the paper's, and the bounds are the stated limits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from sim.counts import Chance, Count
from sim.world import Scenario

Speed = Annotated[int, Meta(ge=1, le=20)]
Distance = Annotated[int, Meta(ge=1, le=1000)]


class Lane(Struct, frozen=True, forbid_unknown_fields=True):
    """One lane of cross traffic. Ranges are inclusive and uniform."""

    at: Count
    side: Literal["bottom", "top"] = field(default="bottom", name="from")
    cars: Annotated[int, Meta(ge=0, le=1000)] | Literal["endless"] = 7
    speeds: tuple[Speed, Speed] = (1, 3)
    first: tuple[Distance, Distance] = (4, 16)
    gaps: tuple[Distance, Distance] = (3, 8)
    jitter: Chance = 0.0
    """The chance that a car's speed goes up or down by 1 after a step, within `speeds`."""


class Road(Scenario, frozen=True, forbid_unknown_fields=True, tag="crossing"):
    lanes: tuple[Lane, ...] = field(default=(), name="lane")
    """In order of `at`, no two at one position."""
    length: Annotated[int, Meta(ge=1, le=200)] = 20
    max_speed: Speed = 3
    max_change: Annotated[int, Meta(ge=1, le=5)] = 1
    delay: Literal[0, 1] = 1
    step_limit: Annotated[int, Meta(ge=1, le=10_000)] = 100
    slip: Chance = 0.0
    """The chance that a step's action has no effect."""
    sight: Distance | None = None
    """A cross car more than so many cells before its crossing is hidden from every agent."""

    def move(self, position: int, speed: int, action: int) -> tuple[int, int]:
        """Our position and speed after one step."""
        new_speed = speed + action
        if not 0 <= new_speed <= self.max_speed:
            new_speed = 0 if new_speed < 0 else self.max_speed
        return position + (speed if self.delay else new_speed), new_speed


def exposed(position: int, new_position: int, lane_at: int) -> bool:
    """Whether a move enters a lane's crossing cell, passes through it or stands still on it."""
    return position < lane_at <= new_position or position == lane_at == new_position
