"""A tour's script: chapters of beats, read from TOML, with captions that take their figures from the run."""

import re
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.session.picture import EntrantPicture, Picture
from learners.commands import Command, Role, Supervise, Tune
from learners.training.history import Outcome
from learners.training.run import Run
from sim.errors import InputError
from sim.files import read_text
from sim.scenarios import BUILT_IN, World
from sim.toml_structs import built, parsed, unfenced

BUILT_IN_SCRIPT = Path(__file__).with_name("tour.toml")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
COUNTS: dict[str, Outcome] = {
    "arrivals": "goal",
    "crashes": "crash",
    "stalls": "stall",
    "exits": "exit",
    "dead_ends": "dead_end",
}
FIGURES = (
    *COUNTS,
    "episodes",
    "vetoes",
    "success_rate",
    "failure_rate",
    "stall_rate",
    "steps",
    "best",
    "chance",
    "turned",
)
_SLOT = re.compile(r"\{(?:([a-d])\.)?([^{}]*)\}")
Episode = Annotated[int, Meta(ge=0, le=1_000_000)]


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str = ""
    ask: str = ""
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 8
    speed: Annotated[float, Meta(ge=0, le=16)] = 0
    until: Episode | None = None
    supervisor: bool | None = None
    switch: bool = False
    replay: Literal["crash", "veto"] | None = None
    tune: dict[Role, dict[str, float | str]] = {}

    @property
    def text(self) -> str:
        return f"{self.say} {self.ask}".strip()

    def commands(self) -> list[Command]:
        commands: list[Command] = [] if self.supervisor is None else [Supervise(self.supervisor)]
        return commands + [
            Tune(role, *setting) for role, settings in self.tune.items() for setting in settings.items()
        ]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    world: World
    beats: Annotated[tuple[Beat, ...], Meta(min_length=1)] = field(name="beat")
    agents: tuple[str, ...] = ()
    scenario: str | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] = 0
    skip: Episode = 0
    panel: Literal["curves", "tree"] = "curves"


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    chapters: Annotated[tuple[Chapter, ...], Meta(min_length=1)] = field(name="chapter")
    font: str | tuple[str, ...] = ()

    @property
    def fonts(self) -> tuple[str, ...]:
        """Files, or the names of installed fonts."""
        return (self.font,) if isinstance(self.font, str) else self.font


def read_script(path: Path) -> Script:
    """Every chapter is tried here, so that a slip shows before the lecture and not during it."""
    text = read_text(path)
    try:
        script = built(Script, parsed(unfenced(text)))
        fonts = [
            str(path.parent / font) if font.lower().endswith(FONT_SUFFIXES) else font for font in script.fonts
        ]
        return Script(tuple(_checked(chapter, path.parent) for chapter in script.chapters), tuple(fonts))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def filled(text: str, picture: Picture) -> str:
    """`{crashes}` is the first entrant's figure, and `{b.crashes}` the second's."""
    return _SLOT.sub(
        lambda slot: _figure(picture, picture.entrants[_entrant(slot) % len(picture.entrants)], slot[2]), text
    )


def _entrant(slot: re.Match[str]) -> int:
    return "abcd".index(slot[1] or "a")


def _figure(picture: Picture, entrant: EntrantPicture, name: str) -> str:
    tally, recent = entrant.tally, entrant.recent
    counts = {word: tally.episodes.get(outcome, 0) for word, outcome in COUNTS.items()}
    counts |= {"episodes": sum(tally.episodes.values()), "vetoes": tally.vetoes}
    if name in counts:
        return f"{counts[name]:,}"
    if name in ("steps", "best"):
        steps = picture.best if name == "best" else recent and recent.steps
        return f"{steps:.1f}".removesuffix(".0") if steps else "–"
    if name == "chance":
        return f"{max(picture.watch.points[-1][1]):.0%}" if picture.watch and picture.watch.points else "–"
    if name == "turned":
        return _turned(picture)
    if recent is None:
        return "–"
    rates = {"success_rate": recent.succeeded, "failure_rate": recent.failed, "stall_rate": recent.timed_out}
    return f"{rates[name]:.0%}"


def _turned(picture: Picture) -> str:
    changed = max((episode for episode, _ in picture.marks if episode <= picture.moment[0]), default=0)
    points = picture.watch.points if picture.watch else ()
    favourites = [(tries, chances.index(max(chances))) for tries, chances in points if tries >= changed]
    return next((str(tries - changed) for tries, way in favourites if way != favourites[0][1]), "–")


def _checked(chapter: Chapter, folder: Path) -> Chapter:
    if chapter.scenario is not None and chapter.scenario not in BUILT_IN[chapter.world]:
        chapter = replace(chapter, scenario=str(folder / chapter.scenario))
    try:
        run = Run.start(chapter.world, *chapter.agents, scenario=chapter.scenario, seed=chapter.seed)
        for beat in chapter.beats:
            for command in beat.commands():
                run.issue(command)
            if beat.switch and chapter.world != "maze":
                raise InputError("switch is for the maze.")
            if beat.speed and beat.until:
                raise InputError("A beat takes speed, to play, or until, to fast-forward, but not both.")
            for slot in _SLOT.finditer(beat.text):
                if slot[2] not in FIGURES:
                    raise InputError(f"There is no figure {slot[0]}. Choose from {', '.join(FIGURES)}.")
                if _entrant(slot) >= len(run.state.entrants):
                    raise InputError(f"{slot[0]} needs more agents than this chapter has.")
    except InputError as error:
        raise InputError(f"in the chapter {chapter.title!r}: {error}") from None
    return chapter
