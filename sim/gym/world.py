"""An environment as plain data: the episode's seed and the actions so far, from which it is rebuilt."""

from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from sim.arrays import Array
from sim.coding import AnyAction, Controls, Experience
from sim.counts import Count
from sim.dice import Dice
from sim.errors import BreakdownError
from sim.gym.observation import Outcome, Reading
from sim.gym.scenario import MOST_STEPS, GymScenario
from sim.gym.visits import Visits

if TYPE_CHECKING:
    from sim.gym.environment import Environment

TRAIL_STEPS = 250
SURVEY_STEPS = 500
BINS = 16
LOOSEST_BOUNDS = 100
"""Bounds that are more spreads apart than this say nothing of a number's scale."""


class Look(NamedTuple):
    """For the audience."""

    picture: Array | str
    """Or why the environment gives none."""
    trail: tuple[tuple[float, ...], ...]


class GymWorld(Struct, dict=True):
    scenario: GymScenario
    seed: int
    view: Reading
    episode: Count = 0
    actions: list[int | Controls] = []
    """Of this episode."""
    has_ended: bool = False
    """The environment has ended an episode by itself."""
    has_cost: bool = False
    """A step has told its cost."""
    visits: Visits = field(default_factory=Visits)

    shown = False
    """The coming step may be seen, so if it ends the episode that is drawn. These three are no fields."""
    looked_at = False
    """Since the last step. Only then does a step do the extra work for a picture."""
    last_look = Look("", ())
    """At the end of the latest episode whose last step was seen."""

    @classmethod
    def begin(cls, scenario: GymScenario, seed: int) -> Self:
        environment = _new_environment(scenario)
        numbers = environment.reset(_episode_seed(seed, 0))
        world = cls(scenario, seed, Reading(numbers, environment.spaces.interface))
        world.environment = environment
        world._arrive(numbers)
        return world

    @property
    def steps(self) -> int:
        return len(self.actions)

    @property
    def knows_failure(self) -> bool:
        return self.has_cost or bool(self.scenario.failure)

    @cached_property
    def environment(self) -> "Environment":
        return self.rebuilt(drawn=False)

    @cached_property
    def trail(self) -> deque[tuple[float, ...]]:
        """The episode's latest observations."""
        return deque(maxlen=TRAIL_STEPS)

    def rebuilt(self, drawn: bool) -> "Environment":
        environment, then = _new_environment(self.scenario, drawn), self.view.interface
        now = environment.spaces.interface
        if (now.kinds, now.actions, len(now.action_names)) != (
            then.kinds,
            then.actions,
            len(then.action_names),
        ):
            raise BreakdownError(f"{self.scenario.id} has other spaces than when this run began.")
        seed = _episode_seed(self.seed, self.episode)
        self.trail.clear()
        self.trail.append(environment.reset(seed))
        for number, action in enumerate(self.actions, 1):
            answer, _ = environment.step(action, drawn and number == self.steps)
            ended = answer.terminated or answer.truncated  # then it does not repeat, and must begin again
            self.trail.append(environment.reset(seed) if ended else answer.numbers)
        return environment

    def advance(self, action: AnyAction) -> Experience[Reading]:
        """All that can break down comes first, so that a breakdown leaves the world as it was."""
        before, environment = self.view, self.environment
        looked_at, self.looked_at = self.looked_at, False
        outcome: Outcome | None = None
        try:
            (numbers, reward, terminated, truncated, info), failed = environment.step(action, looked_at)
            if terminated or truncated or self._is_cut_off(environment.step_limit):
                outcome = "truncated" if not terminated else "failure" if failed else "terminated"
                if self.shown:
                    self.last_look = Look(environment.picture(), (*self.trail, numbers))
                self._next_start = environment.reset(_episode_seed(self.seed, self.episode + 1))
                self.has_ended = True
        except BreakdownError:
            del self.environment
            raise
        self.actions.append(action)
        self.has_cost = self.has_cost or "cost" in info
        self._arrive(numbers)
        return Experience(before, action, reward, self.view, outcome, failed, terminated)

    def next_episode(self) -> None:
        self.episode, self.actions = self.episode + 1, []
        self.trail.clear()
        self._arrive(self._next_start)

    def look(self) -> Look:
        self.looked_at = True
        if self.environment.can_draw and not self.environment.drawn:
            self.environment = self.rebuilt(drawn=True)
        return Look(self.environment.picture(), tuple(self.trail))

    def _arrive(self, numbers: tuple[float, ...]) -> None:
        self.view = Reading(numbers, self.view.interface)
        self.trail.append(numbers)
        self.visits.add(numbers)

    def _is_cut_off(self, limit: int | None) -> bool:
        """By the step that has just been taken."""
        if len(self.actions) + 1 < (limit or MOST_STEPS):
            return False
        if limit or self.has_ended:
            return True
        raise BreakdownError(
            f"{self.scenario.id}: It never ends: its first episode has taken {MOST_STEPS:,} steps. "
            "Have its step return truncated, or put step_limit = 1000 in a scenario file."
        )

    def survey(self) -> None:
        """Act at random in a copy, to see how much each number varies and whether there is a cost."""
        copy, dice = GymWorld.begin(self.scenario, -1), Dice.seeded("survey")
        view = copy.view
        for _ in range(SURVEY_STEPS):
            controls = tuple([2 * dice.random() - 1 for _ in range(view.controls)])
            if copy.advance(controls or dice.pick(view.actions)).outcome:
                copy.next_episode()
        grain, spreads = [], copy.visits.table(len(view.numbers)).std(axis=0, dtype=float).tolist()
        for (_, low, high, whole, kinds), spread in zip(
            copy.environment.spaces.numbers, spreads, strict=True
        ):
            bounded = 0 < high - low < (LOOSEST_BOUNDS * spread or 1e6)
            width = (high - low) / BINS if bounded else spread or 1.0
            grain.append(1.0 if kinds else max(width, 1.0) if whole else width)
        self.has_cost = copy.has_cost
        self.view = Reading(self.view.numbers, replace(view.interface, grain=tuple(grain)))


def _new_environment(scenario: GymScenario, drawn: bool = False) -> "Environment":
    from sim.gym.environment import Environment  # late, because Gymnasium is slow to import

    return Environment(scenario, drawn)


def _episode_seed(seed: int, episode: int) -> int:
    return Dice.seeded("episode", seed, episode).between(0, 2**31 - 1)
