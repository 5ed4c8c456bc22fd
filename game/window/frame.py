"""What a panel is given to draw, and what it can say that the user did. Drawing changes nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Concatenate, Generic, NamedTuple, ParamSpec, Protocol, runtime_checkable

from pygame import FRect

from game.session.session import Job, Session
from game.session.showing.picture import (
    EntrantPicture,
    Message,
    Picture,
    SomeOverview,
    SomeScene,
    TabName,
    TourAnswer,
)
from game.window.state.playback import Playback
from game.window.ui.widgets import Ui
from sim.world import SomeScenario
from sprites.typesetting import Face

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Terms:
    """A world's words, and the rules of a match in it."""

    about: str = ""
    """For the help."""
    plain_names: Mapping[str, str] = field(default_factory=dict)
    """Everyday words for the titles of its learners and their dials."""
    outcomes_title: str = "Failures and timeouts"
    charts_successes: bool = False
    """Its first chart shows the share of successes, instead of failures and timeouts."""
    steps_title: str = "Steps to succeed"
    steps_heading: str = "recent steps"
    """On the scoreboard."""
    editor_title: str = ""
    """Empty if it has no editor."""
    rare_outcomes: tuple[str, ...] = ()
    """These are counted on screen only once they have happened."""
    steering: tuple[tuple[str, str], ...] = ()
    """A player's keys, and what they do. Empty if nobody can play."""
    line_ups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Ready-made races."""
    usual_line_up: str = ""
    changing_scenarios: Mapping[str, str] = field(default_factory=dict)
    """By line-up, if its agents look alike unless the world changes: a scenario in which it does."""
    match: int = 10
    """A race with a player in it has a result after so many episodes."""
    score: Callable[[EntrantPicture], int] | None = None
    """With none, agents are ranked by their recent return."""
    scoring: str = (
        "The most reward in the last {window} episodes leads. If that is level, the fewest steps do."
    )


class ListedKey(NamedTuple):
    name: str
    about: str
    group: str
    hint: str
    """Its words in the hint bar, if it belongs there."""
    button: str
    """Its words in the projector view's top bar, if it belongs there."""
    applies: bool


def by_group(keys: Iterable[ListedKey]) -> dict[str, list[ListedKey]]:
    return {group: list(alike) for group, alike in groupby(keys, lambda key: key.group)}


class Prediction(NamedTuple):
    choices: tuple[str, ...]
    guess: int | None
    open: bool
    """A guess can still be made."""
    answer: TourAnswer | None


class TourPage(NamedTuple):
    number: int
    chapters: int
    title: str
    caption: str
    faces: tuple[Face, ...]
    panel: str
    """What stands beside the stage. Empty for the usual charts."""
    layers: tuple[str, ...]
    """Those of the world's view that it shows."""
    flag: str
    waits: bool
    looping: bool
    progress: float | None
    prediction: Prediction | None


class Ask(Protocol):
    """Have the session do something."""

    def __call__(
        self,
        method: Callable[Concatenate[Session, Arguments], Job | None],
        *arguments: Arguments.args,
        **_: Arguments.kwargs,
    ) -> None: ...


@dataclass(frozen=True)
class Controls:
    """For hotspots to call, when the mouse acts on them."""

    ask: Ask
    press: Callable[[str], None]
    open: Callable[["Dialog"], None]
    close: Callable[[], None]
    show_tab: Callable[[TabName], None]
    go_to: Callable[[int], None]
    play: Callable[[], None]
    fast_forward: Callable[[int], None]
    veto: Callable[[], None]
    guess: Callable[[int], None]
    set_speed: Callable[[float], None]
    toggle_recent: Callable[[], None]
    enlarge: Callable[[str], None]
    choose_chart: Callable[[str], None]
    show_latest: Callable[[], None]
    start_race: Callable[[Sequence[str], str | None], None]
    """Given the agents, and a built-in scenario if they are to race in another."""
    open_file: Callable[[Path], None]
    dismiss_messages: Callable[[], None]


@dataclass(frozen=True)
class Frame(Generic[SomeScenario, SomeScene, SomeOverview]):
    picture: Picture[SomeScenario, SomeScene, SomeOverview]
    known: Picture[SomeScenario, SomeScene, SomeOverview]
    """For counters, charts and beliefs, which must not give away how a step in motion ends."""
    playback: Playback
    terms: Terms
    keys: Mapping[str, ListedKey]
    tabs: tuple[TabName, ...]
    messages: tuple[Message, ...]
    hurrying: bool
    editing: bool
    projector: bool
    recent: bool
    awaits_player: bool
    in_match: bool
    tour: TourPage | None
    dialog: "Dialog | None"
    do: Controls
    enlarged: str
    """The name of the panel that has the window to itself."""
    chart: str
    """The name of the second chart, if the user has chosen one."""
    target: int | None
    """The episode at which fast-forward will stop."""
    bare: bool
    """For slides: no bars and no buttons."""
    screen: "Screen | None"
    """The challenges', which is drawn in place of the sandbox."""
    veto_armed: bool
    """The player vetoes the coming move."""

    @property
    def racing(self) -> bool:
        return len(self.picture.entrants) > 1

    @property
    def player(self) -> int | None:
        return self.picture.player


DrawPanel = Callable[[Ui, Frame, FRect], object]
Dialog = Callable[[Ui, Frame], None]
Screen = Callable[[Ui, Frame], object]


@runtime_checkable
class TakesKeys(Protocol):
    """A dialog that is offered each key before the table is."""

    def take_key(self, key: str, frame: Frame) -> bool:
        """Says whether it was used."""


class ForAnyWorld:
    """A dialog that may stay open when another world comes on screen."""


class NamedPanel(NamedTuple):
    """One that a tour, the projector view and a recording can ask for."""

    title: str
    draw: DrawPanel
    least: tuple[float, float] = (420, 210)
    """The room that it needs. Alone, it is magnified until it has no more."""
