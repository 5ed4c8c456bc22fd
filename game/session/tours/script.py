"""A tour's script: chapters of beats, read from TOML, with captions that take their figures from the run."""

import re
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.session.showing.picture import Picture
from game.session.showing.presenter import Presenter
from game.session.worlds import PRESENTERS
from learners.commands import Command, Role, Supervise, Tune
from learners.training.run import Run
from learners.training.task import NamedOutcome
from learners.training.worlds import TASKS
from sim.errors import InputError, within
from sim.file_kinds import check_kind
from sim.files import read_text
from sim.toml_structs import built, parsed, unfenced
from sim.words import counted, number_text
from sim.worlds import world_called

TOURS = Path(__file__).parent
BUILT_IN_SCRIPT = TOURS / "papers.toml"
"""The one that starts when none is named."""
CURVES = "curves"
"""Stands for a panel: the usual charts."""
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
RATES = {"success_rate": "succeeded", "failure_rate": "failed", "stall_rate": "timed_out"}
_SLOT = re.compile(r"\{(?:([a-d])\.)?([^{}]*)\}")
_TERM = r"\s*(then\.)?((?:[a-d]\.)?\w+)\s*"
DECIDER = re.compile(rf"{_TERM}(?:([-−/]){_TERM})?")
"""A figure, or the difference or the ratio of two."""
EpisodeNumber = Annotated[int, Meta(ge=0, le=1_000_000)]


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str = ""
    ask: str = ""
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 8
    speed: Annotated[float, Meta(ge=0, le=16)] = 0
    until: EpisodeNumber | None = None
    supervisor: bool | None = None
    switch: bool = False
    replay: Literal["crash", "fall", "veto"] | None = None
    tune: dict[Role, dict[str, float | str]] = {}
    panel: str | None = None
    enlarge: bool = False
    show: tuple[str, ...] = ()
    choices: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    decided_by: str = ""
    bounds: tuple[float, ...] = ()
    reveal: bool = False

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
    legend: str | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] = 0
    skip: EpisodeNumber = 0
    panel: str = CURVES

    def question(self, number: int) -> Beat | None:
        """The one with choices that is open at this beat, or is answered in it."""
        for back, beat in enumerate(self.beats[number::-1]):
            if beat.choices:
                return beat
            if beat.reveal and back:
                break
        return None

    def reveals(self, number: int) -> bool:
        return self.question(number) is not None and (
            self.beats[number].reveal or number + 1 == len(self.beats)
        )


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    chapters: Annotated[tuple[Chapter, ...], Meta(min_length=1)] = field(name="chapter")
    font: str | tuple[str, ...] = ()
    title: str = ""
    about: str = ""

    @property
    def fonts(self) -> tuple[str, ...]:
        """Files, or the names of installed fonts."""
        return (self.font,) if isinstance(self.font, str) else self.font


def built_in_tours() -> dict[str, Path]:
    return {path.stem: path for path in [BUILT_IN_SCRIPT, *sorted(TOURS.glob("*.toml"))]}


def tour_file(name: str) -> Path:
    """Of a built-in tour, unless a file has that name."""
    tours, path = built_in_tours(), Path(name)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if name.lower() not in tours:
        raise InputError(f"There is no tour called {name!r}. Give a file, or choose from {', '.join(tours)}.")
    return tours[name.lower()]


def unchecked_script(path: Path) -> Script:
    return built(Script, parsed(unfenced(read_text(path))))


def read_script(path: Path) -> Script:
    """Every chapter is tried here, so that a slip shows before the lecture and not during it."""
    text = read_text(path)
    with within(path):
        check_kind(text, "tour")
        script = built(Script, parsed(unfenced(text)))
        fonts = [
            str(path.parent / font) if font.lower().endswith(FONT_SUFFIXES) else font for font in script.fonts
        ]
        chapters = tuple(_checked(chapter, path.parent) for chapter in script.chapters)
        return replace(script, chapters=chapters, font=tuple(fonts))


def filled(text: str, picture: Picture) -> str:
    """`{crashes}` is the first entrant's figure, and `{b.crashes}` the second's."""
    return _SLOT.sub(lambda slot: _figure(picture, _entrant(slot) % len(picture.entrants), slot[2]), text)


def _entrant(slot: re.Match[str]) -> int:
    return "abcd".index(slot[1] or "a")


def figure_names() -> list[str]:
    """Any world's may stand in any caption."""
    counts = (_count_name(outcome) for task in TASKS.values() for outcome in task.outcomes.values())
    own = (name for presenter in PRESENTERS.values() for name in presenter.figures)
    return list(
        dict.fromkeys([*counts, "episodes", "vetoes", "failures", *RATES, "steps", "return", "best", *own])
    )


def _count_name(outcome: NamedOutcome) -> str:
    return outcome.noun.many.replace(" ", "_")


def _figure(picture: Picture, index: int, name: str) -> str:
    entrant = picture.entrants[index]
    tally, recent = entrant.tally, entrant.recent
    counts = {_count_name(outcome): 0 for task in TASKS.values() for outcome in task.outcomes.values()}
    counts |= {_count_name(one): picture.count(entrant, key) for key, one in picture.task.outcomes.items()}
    counts |= {"episodes": sum(tally.episodes.values()), "vetoes": tally.vetoes, "failures": tally.failures}
    means = {"best": picture.best}
    means |= {"steps": recent.steps, "return": recent.total_reward} if recent else {}
    if name in counts:
        return f"{counts[name]:,}"
    if (mean := means.get(name)) is not None:
        return number_text(mean)
    if name in RATES and recent:
        return f"{getattr(recent, RATES[name]):.0%}"
    own = PRESENTERS[picture.world].figures.get(name)
    return own(picture, index) if own else "–"


def _checked(chapter: Chapter, folder: Path) -> Chapter:
    chapter = replace(chapter, world=chapter.world.strip().lower())
    with within(f"in the chapter {chapter.title!r}"):
        world, name = world_called(chapter.world), chapter.scenario
        if name is not None and name not in world.built_in and world.is_file(name, folder):
            chapter = replace(chapter, scenario=str(folder / name))
        run = Run.start(
            chapter.world,
            *chapter.agents,
            scenario=chapter.scenario,
            seed=chapter.seed,
            legend=chapter.legend,
        )
        _check_reveals(chapter)
        for beat in chapter.beats:
            for command in beat.commands():
                run.issue(command)
            if beat.switch and PRESENTERS[run.world].switch is Presenter.switch:
                raise InputError(f"The {run.world} has nothing to switch.")
            if beat.speed and beat.until:
                raise InputError("A beat takes speed, to play, or until, to fast-forward, but not both.")
            for slot in _SLOT.finditer(beat.text + _deciding_slots(beat)):
                if slot[2] not in (known := figure_names()):
                    raise InputError(f"There is no figure {slot[0]}. Choose from {', '.join(known)}.")
                if _entrant(slot) >= len(run.state.entrants):
                    raise InputError(f"{slot[0]} needs more agents than this chapter has.")
    return chapter


def _deciding_slots(beat: Beat) -> str:
    """The figures that decide its question, as a caption would ask for them."""
    if not (beat.choices or beat.decided_by or beat.bounds):
        return ""
    if not (beat.ask and len(beat.choices) > 1 and (terms := DECIDER.fullmatch(beat.decided_by))):
        raise InputError(
            'A prediction needs ask, two to four choices, and decided_by, such as "crashes", '
            '"crashes - then.crashes" or "a.steps / b.steps".'
        )
    if len(beat.bounds) != len(beat.choices) - 1 or not all(
        low < high for low, high in pairwise((-inf, *beat.bounds, inf))
    ):
        raise InputError(
            f"{len(beat.choices)} choices need {counted(len(beat.choices) - 1, 'rising number')} in bounds: "
            "where each choice after the first begins."
        )
    return "".join(f"{{{name}}}" for name in (terms[2], terms[5]) if name)


def _check_reveals(chapter: Chapter) -> None:
    for number, beat in enumerate(chapter.beats):
        if beat.choices and chapter.reveals(number):
            raise InputError("A prediction needs a later beat to show its answer in.")
        if beat.choices and number and chapter.question(number - 1) and not chapter.reveals(number - 1):
            raise InputError(
                "A prediction is still open at the next. Give a beat between them reveal = true."
            )
        if beat.reveal and not chapter.question(number):
            raise InputError("A beat has reveal = true, but no prediction with choices is open.")
