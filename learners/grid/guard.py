"""`guard` on the grid. It sees the robot's column and row, and the letters around it."""

from functools import lru_cache
from typing import Annotated

from msgspec import field

from learners.grid.base import Supervisor
from learners.grid.records import Caution, Review
from learners.guard import Episode, Guard
from learners.guard.memory import State, packed
from learners.guard.rule import DEFAULT_RIGOR, RIGOR
from learners.learner import Value
from sim.dice import Dice
from sim.grid.observation import ACTIONS, DIRECTIONS, Action, Experience, View

MOST_LETTERS = 8
SIDES = ("above", "to the right", "below", "to the left")
SIZE = 2 + MOST_LETTERS * len(SIDES)


class GuardSupervisor(Supervisor, tag="guard"):
    title = Guard.title
    about = Guard.about

    rigor: Annotated[float, RIGOR] = DEFAULT_RIGOR

    guard: Guard = field(default_factory=lambda: Guard(size=SIZE, actions=len(ACTIONS)))
    episode: Episode = field(default_factory=Episode)
    letters: str = ""
    """In the order that it met them. Each has a yes or no for each side, since letters have no order."""

    @property
    def features(self) -> list[str]:
        return ["its column", "its row", *[f"what lies {side}" for side in SIDES] * MOST_LETTERS]

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        self.guard.rigor = self.rigor

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        """The evidence of a veto is a `Reason`."""
        action, risks, limit, reason, penalty = self.guard.review(self._state(view), proposed, dice.random())
        self.episode.held_back |= reason is not None and not self.frozen
        words = reason.sentence(DIRECTIONS, self.features) if reason else ""
        return Review(action, tuple(risks) if risks else None, limit, reason, words, penalty)

    def caution(self, view: View) -> Caution | None:
        state = self._state(view)
        if (risks := self.guard.risks(state)) is None:
            return None
        allowed = self.guard.allowed(state)
        return Caution(tuple(risks), tuple([action for action in ACTIONS if action not in allowed]))

    def learn(self, experience: Experience) -> None:
        view, after, failed = experience.view, experience.after, experience.failed
        if unmet := (view.around + after.around).strip(self.letters):
            self.letters = "".join(dict.fromkeys(self.letters + unmet))[:MOST_LETTERS]
        state, landed = self._state(view), self._state(after)
        self.guard.learn(state, experience.action, experience.reward, landed, failed, experience.terminal)
        self.episode.add(experience.reward, failed)
        if experience.outcome:
            self.guard.end_episode(self.episode, experience.terminal)
            self.episode = Episode()

    def _state(self, view: View) -> State:
        return packed(self.place(view)) + _sights(view.around, self.letters)


@lru_cache(maxsize=4096)
def _sights(around: str, letters: str) -> State:
    return packed(seen == letter for letter in letters.ljust(MOST_LETTERS) for seen in around)
