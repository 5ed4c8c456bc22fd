"""What a world supplies to a session. There is one for each open run, and it may remember things."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from time import perf_counter
from typing import Any, ClassVar, Generic

from game.session.showing.picture import Focus, Picture
from learners.commands import Alter, Command, Edit
from learners.training.history import OutcomeKind
from learners.training.records import Step
from learners.training.run import Run
from learners.training.state import Moment
from learners.training.task import SomeLoop
from sim.cells import Cell, by_episode
from sim.errors import InputError
from sim.words import Noun
from sim.world import Scenario, SomeScenario

SEARCH_SECONDS = 0.2
"""For the best possible. In a huge world it then rests on fewer episodes."""


class Presenter(Generic[SomeScenario, SomeLoop]):
    """The defaults serve a world whose picture is its plain state."""

    episode_noun = Noun("episode")
    window = 10
    """Episodes in a moving average."""
    failing: tuple[OutcomeKind, ...] = ("failure",)
    """The endings that the jump keys look for, beside a failure within an episode."""
    failure_name = "failure"
    previews = False
    """At rest, it shows the coming step."""
    steps_remembered = 0
    """What it shows builds up step by step, so a rewind takes it through so many of the episode's."""
    slow_imports: tuple[str, ...] = ()
    """Modules that are loaded in the background, so that no step need wait for them."""
    figures: ClassVar[Mapping[str, Callable[[Picture, int], str]]] = {}
    """Its own, for a tour's captions. Each is given an entrant's index."""

    def __init__(self, run: Run[SomeScenario, SomeLoop]) -> None:
        self.run = run
        self._best_at = 0

    @property
    def loops(self) -> list[SomeLoop]:
        return [entrant.loop for entrant in self.run.state.entrants]

    @property
    def discounts(self) -> bool:
        """The task's own return is discounted, so the plain sum of rewards must not be called that."""
        return False

    # What it is told.

    def forget_motion(self) -> None:
        """The run is somewhere else now."""
        self.decisions: dict[int, Step] = {}
        self.objections: dict[int, Step] = {}

    def before_step(self) -> None:
        """Of a step that will be shown."""

    def follow(self, index: int, record: Any) -> None:
        """One entrant's part in that step."""
        if step := self.cropped(record).decision:
            self.decisions[index] = step
            if step.objected:
                self.objections[index] = step

    def issued(self, command: Command) -> None:
        """The user gave it."""

    def come_to_rest(self) -> None:
        """A rewind has arrived."""

    # What it shows. All of it is plain data that later steps leave alone.

    def cropped(self, record: Any) -> Any:
        """Without what no stage could show, since every picture is sent to the window."""
        return record

    def scene(self, index: int, record: Any, upcoming: Any, focus: Focus) -> Any:
        return deepcopy(self.loops[index].world)

    def quiet(self, index: int, record: Any) -> bool:
        """Whether a veto or a reward in an entrant's latest step would not be worth a sound."""
        return False

    def overview(self, first_scene: Any, focus: Focus, hurrying: bool) -> Any:
        return None

    def best(self, first_scene: Any, hurrying: bool) -> float | None:
        """The mean of the fewest steps, over the latest window."""
        run, deadline, found = self.run, perf_counter() + SEARCH_SECONDS, []
        # The search can be as slow as learning, so in fast-forward it stays on the episodes it has done.
        if not (hurrying and self._best_at):
            self._best_at = max(run.state.episode, min(len(run.histories[0]), 1))
        for episode in reversed(range(self._best_at)[-self.window :]):
            found += run.task.fewest_steps(run.state.scenario, run.seed, range(episode, episode + 1), None)
            if perf_counter() > deadline:
                break
        possible = [steps for steps in found if steps is not None]
        return sum(possible) / len(possible) if possible else None

    def scheduled(self) -> dict[int, Alter]:
        """The scenario's own changes, by the episodes before each."""
        due = by_episode(getattr(self.run.state.scenario, "changes", ()))
        return {after: Alter(tuple(contents)) for after, contents in due.items() if after}

    def recent_change(self, episodes: int, begun: bool = False) -> Alter | None:
        """The latest within so many episodes. With `begun`, a scheduled one waits for its first step."""
        state = self.run.state
        changes = {after: one for after, one in self.scheduled().items() if (after, begun) <= state.moment}
        done = self.run.commands[: state.commands_done]
        changes |= {one.moment[0]: one.command for one in done if isinstance(one.command, Alter)}
        return changes[max(changes)] if changes and state.episode - max(changes) < episodes else None

    def label(self, alter: Alter) -> str:
        """Its mark on the charts."""
        return "changed"

    def chore(self) -> Iterator[None] | None:
        """Work for idle time, that would complete the picture."""
        return None

    # Incidents.

    def remembered(self, loop: SomeLoop) -> Any:
        """What `cause` needs to know of the moment before a step."""
        return None

    def cause(self, steps: Sequence[tuple[Moment, Any]]) -> Moment:
        """Of the failure in the last of an episode's steps."""
        return steps[-1][0]

    def mattered(self, before: Any, record: Any) -> bool:
        """Whether the step's veto prevented a failure. `before` was `remembered`."""
        return True

    # Changes.

    def inverse(self, edit: Edit) -> Edit:
        """What takes `edit` back, once it has been issued."""
        return Edit(self.run.state.scenario)

    def flaw(self) -> str | None:
        """Said when an edit brings it about."""
        return None

    def switch(self, picked: Sequence[Cell]) -> Alter:
        """A change that the agent is not told of."""
        raise InputError(f"The {self.run.world} has nothing to switch.")

    def as_shown(self) -> Scenario:
        """The scenario to save, with the user's switches made part of it."""
        return self.run.state.scenario
