"""Which environment, and what we know of it that it does not say itself."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta

from sim.world import Scenario

MOST_STEPS = 50_000
"""In one episode."""
Arrow = Literal["left", "right", "up", "down", "none", ""]


class GymScenario(Scenario, frozen=True, tag="gym"):
    id: str
    """A registered id, `module:id` or `FILE.py:CLASS`."""
    about: str | None = None
    """A line for under its picture."""
    options: dict[str, Any] | None = None
    failure: str | None = None
    observations: tuple[str, ...] | None = None
    actions: tuple[str, ...] | None = None
    step_limit: Annotated[int, Meta(ge=1, le=MOST_STEPS)] | None = None
    digits: tuple[Annotated[int, Meta(ge=1)], ...] | None = None
    """A state that is one number may stand for several. This is how many values each has."""
    map: tuple[str, ...] | None = None
    """The two observations that the map starts with."""
    ranges: dict[str, tuple[float, float]] | None = None
    """What the map and the gauges show of an observation, if not all that has been seen."""
    arrows: tuple[Arrow, ...] | None = None
    """A player's key for each action. The one with "none" is taken while no key is down."""
    timeout: Annotated[int, Meta(ge=1)] | None = None
    """The seconds after which a call of the environment counts as hung."""

    @property
    def code(self) -> str | None:
        return self.id if ":" in self.id else None


def file_and_class(name: str) -> tuple[str, str] | None:
    found = re.fullmatch(r"(.+\.py):(\w+)", name, re.IGNORECASE)
    return (found[1], found[2]) if found else None
