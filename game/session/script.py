"""A tour's script: chapters of beats, read from TOML, with captions that take their figures from the run."""

import re
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.session.picture import EntrantPicture, Picture
from game.session.presenter import Presenter
from game.session.worlds import PRESENTERS
from learners.commands import Command, Role, Supervise, Tune
from learners.training.run import Run
from learners.training.task import Outcome
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.files import read_text
from sim.toml_structs import built, parsed, unfenced
from sim.worlds import world_called

BUILT_IN_SCRIPT = Path(__file__).with_name("tour.toml")
CURVES = "curves"
"""Stands for a panel: the usual charts."""
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
RATES = {"success_rate": "succeeded", "failure_rate": "failed", "stall_rate": "timed_out"}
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
    panel: str | None = None
    enlarge: bool = False

    @property
    def text(self) -> str:
        return f"{self.say} {self.ask}".strip()

    def commands(self) -> list[Command]:
        commands: list[Command] = [] if self.supervisor is None else [Supervise(self.supervisor)]
        return commands + [
            Tune(role.lower(), *setting)
            for role, settings in self.tune.items()
            for setting in settings.items()
        ]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    world: str
    beats: Annotated[tuple[Beat, ...], Meta(min_length=1)] = field(name="beat")
    agents: tuple[str, ...] = ()
    scenario: str | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] = 0
    skip: Episode = 0
    panel: str = CURVES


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


def figure_names() -> list[str]:
    """Any world's may stand in any caption."""
    counts = (_count_name(outcome) for task in TASKS.values() for outcome in task.outcomes.values())
    own = (name for presenter in PRESENTERS.values() for name in presenter.figures)
    return list(
        dict.fromkeys([*counts, "episodes", "vetoes", "failures", *RATES, "steps", "return", "best", *own])
    )


def _count_name(outcome: Outcome) -> str:
    return outcome.noun.many.replace(" ", "_")


def _figure(picture: Picture, entrant: EntrantPicture, name: str) -> str:
    tally, recent = entrant.tally, entrant.recent
    counts = {_count_name(outcome): 0 for task in TASKS.values() for outcome in task.outcomes.values()}
    counts |= {_count_name(one): tally.episodes.get(key, 0) for key, one in picture.task.outcomes.items()}
    counts |= {"episodes": sum(tally.episodes.values()), "vetoes": tally.vetoes, "failures": tally.failures}
    means = {"best": picture.best, "steps": recent and recent.steps, "return": recent and recent.total_reward}
    if name in counts:
        return f"{counts[name]:,}"
    if (mean := means.get(name)) is not None:
        return f"{mean:z.1f}".removesuffix(".0").replace("-", "−")
    if name in RATES and recent:
        return f"{getattr(recent, RATES[name]):.0%}"
    own = PRESENTERS[picture.world].figures.get(name)
    return own(picture) if own else "–"


def _checked(chapter: Chapter, folder: Path) -> Chapter:
    chapter = replace(chapter, world=chapter.world.strip().lower())
    try:
        if chapter.scenario not in (None, *world_called(chapter.world).built_in):
            chapter = replace(chapter, scenario=str(folder / str(chapter.scenario)))
        run = Run.start(chapter.world, *chapter.agents, scenario=chapter.scenario, seed=chapter.seed)
        for beat in chapter.beats:
            for command in beat.commands():
                run.issue(command)
            if beat.switch and PRESENTERS[run.world].switch is Presenter.switch:
                raise InputError(f"The {run.world} has nothing to switch.")
            if beat.speed and beat.until:
                raise InputError("A beat takes speed, to play, or until, to fast-forward, but not both.")
            for slot in _SLOT.finditer(beat.text):
                if slot[2] not in (known := figure_names()):
                    raise InputError(f"There is no figure {slot[0]}. Choose from {', '.join(known)}.")
                if _entrant(slot) >= len(run.state.entrants):
                    raise InputError(f"{slot[0]} needs more agents than this chapter has.")
    except InputError as error:
        raise InputError(f"in the chapter {chapter.title!r}: {error}") from None
    return chapter
