"""What the window is given to draw, and what it says it is looking at. All of it is plain data."""

from pathlib import Path
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from learners.commands import Role
from learners.learner import Parameter, Value
from learners.training.records import Record, Step
from learners.training.state import Moment, Tally
from learners.training.task import Task
from learners.training.worlds import TASKS
from sim.words import Noun
from sim.world import SomeScenario

TabName = str
"""A world's name, TOUR or CHALLENGES."""
TOUR, CHALLENGES = "tour", "challenges"
SomeScene = TypeVar("SomeScene", default=Any)
SomeOverview = TypeVar("SomeOverview", default=Any)


class Focus(Struct, frozen=True):
    """Only this much is worked out for each picture."""

    preview: bool = False
    """The coming step, for an agent that stands still on the screen."""
    recent: bool = False
    """Chart the latest episodes instead of the whole run."""
    detail: Any = None
    """From the world's view to its presenter, such as which cells are on the screen."""
    world: str = ""
    """Whose view gave that. The session may have moved on to another."""


class Message(Struct, frozen=True):
    text: str
    error: bool = False
    halts: bool = False
    """The run cannot go on, so the window should pause."""


class Part(Struct, frozen=True):
    """One learner of an agent, with its parameters as they are now."""

    role: Role
    name: str
    title: str
    about: str
    human: bool
    settings: tuple[tuple[Parameter, Value], ...]
    in_force: dict[str, float] = {}
    remark: str = ""
    trouble: str = ""


class Rates(Struct, frozen=True):
    """Over a stretch of episodes. The first three are shares, by the kind of outcome."""

    succeeded: float
    failed: float
    """Also those that went on after a failure."""
    timed_out: float
    steps: float | None
    """The mean of those that succeeded."""
    total_reward: float
    """The mean return."""


class Curve(Struct, frozen=True):
    """The fields of `Rates` as columns, which go between processes several times as fast as rows."""

    episodes: tuple[int, ...] = ()
    """How many episodes were over at each point."""
    succeeded: tuple[float, ...] = ()
    failed: tuple[float, ...] = ()
    timed_out: tuple[float, ...] = ()
    steps: tuple[float | None, ...] = ()
    total_reward: tuple[float, ...] = ()


class EntrantPicture(Struct, Generic[SomeScene], frozen=True):
    agent: str
    parts: tuple[Part, ...]
    by_hand: bool
    supervising: bool
    moved: bool
    """In the latest step. In a race, one that has finished waits."""
    tally: Tally
    recent: Rates | None
    curve: Curve
    record: Record | None
    """Of its latest step, unless the picture is at rest."""
    scene: SomeScene
    decision: Step | None
    """The latest move that it chose, also at rest."""
    objection: Step | None
    """The latest that its supervisor objected to."""
    holds_veto: bool = False
    """The player is its supervisor."""
    quiet: bool = False
    """A veto or a reward in its latest step is not worth a sound."""

    @property
    def title(self) -> str:
        """With the settings that are not the default, which may be all that tells two racers apart."""
        settings = [
            f"{parameter.dial.symbol or parameter.name} {value if isinstance(value, str) else f'{value:g}'}"
            for part in self.parts
            for parameter, value in part.settings
            if value != parameter.default
        ]
        return ", ".join([" + ".join(part.title for part in self.parts), *settings])


class Picture(Struct, Generic[SomeScenario, SomeScene, SomeOverview], frozen=True):
    tab: TabName
    world: str
    episode_noun: Noun
    window: int
    """Episodes in a moving average."""
    name: str
    seed: int
    scenario: SomeScenario
    moment: Moment
    opened: int
    """Differs between runs."""
    stepped: int
    """Grows with each step that is to be shown in motion."""
    jumped: int
    """Grows whenever the picture changes with no motion."""
    entrants: tuple[EntrantPicture[SomeScene], ...]
    span: tuple[int, int]
    """The episodes that the curves cover."""
    marks: tuple[tuple[int, str], ...]
    best: float | None
    best_span: tuple[int, int]
    """The episodes in which the world is as it is now, and so `best` holds."""
    overview: SomeOverview
    """Whatever its world shows of the run as a whole."""
    departed: bool
    """This is a replay that differs from the recorded run."""
    needs_player: bool
    can_undo: bool
    edited: bool
    can_redo: bool
    standing: Any = None
    """In a challenge, how the attempt stands."""
    sum_name: str = "return"
    """What the plain sum of an episode's rewards is called."""

    @property
    def task(self) -> Task:
        return TASKS[self.world]

    @property
    def player(self) -> int | None:
        return next((n for n, entrant in enumerate(self.entrants) if entrant.by_hand), None)

    def count(self, entrant: EntrantPicture, outcome: str) -> int:
        """How often it has happened. A failure counts also where the episode went on."""
        tally, outcomes = entrant.tally, self.task.outcomes
        failures = [name for name, one in outcomes.items() if one.kind == "failure"]
        if failures != [outcome]:
            return tally.episodes.get(outcome, 0)
        record = entrant.record
        return tally.failures + (record.failures if record and not record.outcome else 0)

    @property
    def veto_holder(self) -> int | None:
        return next((n for n, entrant in enumerate(self.entrants) if entrant.holds_veto), None)


class Kept(Struct, frozen=True):
    """How one open run stands on disk."""

    path: Path | None
    holds_learning: bool
    source: str | None
    """The saved run that it was opened from."""
    pending: bool
    fault: str | None


class Question(Struct, frozen=True):
    """A file that only the user can say how to read, or whether to trust."""

    path: Path
    doubt: Any = None
    world: str | None = None
    agents: tuple[str, ...] | None = None
    seed: int | None = None
    """These three are given where the command line gave them."""


class TourAnswer(Struct, frozen=True):
    """What the run says to a tour's question."""

    right: int | None
    """The index of a choice. None if the run has no such figure yet."""


class Reply(Struct, frozen=True):
    picture: Picture
    messages: tuple[Message, ...]
    asked: bool
    """A call is waiting or under way."""
    busy: bool
    """It is still working, and has more to show if asked again."""
    hurrying: bool
    kept: dict[TabName, Kept]
    question: Question | None
    tour_answer: TourAnswer | None = None
