"""What a world supplies to training: its loop, its agents, its outcomes, and how a run is judged."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from learners.agents import Agents
from learners.training.history import KINDS, Episode, History, OutcomeKind, Totals
from learners.training.loop import Loop
from sim.words import Noun
from sim.world import SomeScenario

SomeLoop = TypeVar("SomeLoop", bound=Loop, default=Any)
Scores = dict[str, float | None]


class NamedOutcome(NamedTuple):
    kind: OutcomeKind
    noun: Noun


class Measure(NamedTuple):
    name: str
    title: str
    """`{last}` stands for the last episodes, by which final skill is judged."""
    of: Callable[[Totals, Totals], float | None] | None = None
    """From the whole run and its last episodes. None for a judge's score, which not every run has."""
    share: bool = False
    whole: bool = False
    """It is a count."""
    bound: tuple[str, str] | None = None
    """The name and the title of the score that is the best possible here."""
    compared: bool = True
    signed: bool = False
    """It can be negative."""


class Panel(NamedTuple):
    """Of `--plot`: the share of episodes that end in these ways, or the mean of a column over them."""

    title: str
    kinds: tuple[OutcomeKind, ...]
    column: str | None = None


RETURN = Panel("Return", KINDS, "return")
VETOES = Measure("vetoes", "vetoes", lambda whole, last: whole.vetoes, whole=True, compared=False)


class Judge(Protocol):
    """Scores a benchmark as it goes by."""

    def note(self, loop: Any, number: int, episode: Episode) -> None: ...

    def scores(self, episodes: int) -> Scores: ...


class Task(Generic[SomeScenario, SomeLoop]):
    loop_type: type[SomeLoop]
    outcomes: ClassVar[Mapping[str, NamedOutcome]]
    episode = Noun("episode")
    """In reports."""
    measures: tuple[Measure, ...] = (
        Measure("return", "return, {last}", lambda whole, last: last.total_reward, signed=True),
        Measure("failures", "failures", lambda whole, last: whole.failures, whole=True),
        Measure("success_rate", "success, {last}", lambda whole, last: last.share("success"), share=True),
        Measure("stall_rate", "timeouts", lambda whole, last: whole.share("timeout"), share=True),
        Measure("steps", "steps, {last}", lambda whole, last: last.steps),
        VETOES,
    )
    panels: tuple[Panel, ...] = (
        Panel("Failures", ("failure",)),
        Panel("Steps", ("success",), "steps"),
        RETURN,
    )
    most_judged = 100
    """Of the last episodes, by which final skill is judged."""
    episode_seconds = 1e-3
    """A guess, for whether a job is worth spreading over workers."""

    @property
    def agents(self) -> Agents:
        return self.loop_type.agents

    def begin(self, scenario: SomeScenario, agent: str, seed: int) -> SomeLoop:
        raise NotImplementedError

    def default_agent(self, scenario_name: str) -> str:
        return next(iter(self.agents.roles[self.agents.actor]))

    def trace(self, record: Any) -> dict[str, object] | None:
        """The fields of its line beside `episode` and `outcome`, or None for a step that has no line."""
        return {"step": record.steps - 1}

    def fewest_steps(
        self, scenario: SomeScenario, seed: int, episodes: range, changed: SomeLoop | None
    ) -> list[int | None]:
        """To a success, with full knowledge. No learner sees this. `changed` is a world changed by hand."""
        return []

    def judge(self, scenario_name: str, seed: int) -> Judge | None:
        """For one agent that nobody interferes with."""
        return None

    def history(self) -> History:
        return History({name: outcome.kind for name, outcome in self.outcomes.items()})
