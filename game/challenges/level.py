"""A level, as its file gives it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from sim.counts import Count
from sim.toml_structs import Settings

MOST_EPISODES = 10_000


class ChoiceRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of buttons, each of which gives one setting a value."""

    title: str
    key: str
    options: dict[str, Any]
    start: str = ""
    about: str = ""

    @property
    def at_first(self) -> str:
        return self.start or next(iter(self.options))


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    """So many episodes. The player plans before them, or has a control during them, or only watches."""

    episodes: Annotated[int, Meta(ge=1, le=MOST_EPISODES)]
    name: str = ""
    say: str = ""
    then: str = "Now watch how your plan works out."
    """In place of `say`, once a plan is made."""
    control: Literal["drive", "veto"] | None = None
    place: str = ""
    choices: tuple[ChoiceRow, ...] = field(default=(), name="choice")
    changes: Annotated[int, Meta(ge=1, le=100)] | None = None
    settings: Settings = field(default={}, name="set")
    speed: Annotated[float, Meta(ge=0.25, le=16)] = 1
    watch: Count | None = None
    counts: bool = True

    @property
    def planned(self) -> bool:
        return bool(self.place or self.choices)

    @property
    def watched(self) -> int:
        """The episodes that are shown in motion. The rest go by in fast-forward."""
        return self.episodes if self.watch is None or self.control else min(self.watch, self.episodes)

    @property
    def is_warm_up(self) -> bool:
        return not (self.watched or self.counts or self.planned or self.say)


class Star(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    needs: str


class Advice(Struct, frozen=True, forbid_unknown_fields=True):
    """A hint for one way of falling short."""

    say: str
    when: str = ""
    chose: str = ""


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    brief: str
    world: str
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)] = field(name="stage")
    stars: Annotated[tuple[Star, ...], Meta(min_length=1)] = field(name="star")
    role: str = "player"
    idea: str = ""
    lesson: str = ""
    why: str = ""
    hint: str = ""
    advice: tuple[Advice, ...] = ()
    agents: tuple[str, ...] = ()
    scenario: str | Settings | None = None
    legend: str | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] = 0
    seeds: Annotated[int, Meta(ge=1, le=100)] = 1
    lives: Annotated[int, Meta(ge=1, le=100)] | None = None
    best: str = ""
    panels: tuple[str, ...] = ()
    solution: tuple[str, ...] = ()


class Challenge(Struct, frozen=True):
    """A level that has been read and checked."""

    name: str
    level: Level
    file: str | None = None
    """Where a user's own came from."""

    @property
    def key(self) -> str:
        """Its progress is saved under this."""
        return self.file or self.name
