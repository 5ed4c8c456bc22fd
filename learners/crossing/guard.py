"""`guard` at the crossing. It sees the paper's five numbers, and knows nothing of cars."""

from typing import Annotated

from msgspec import field

from learners.crossing.base import Supervisor
from learners.crossing.records import Review
from learners.guard import Episode, Guard
from learners.guard.memory import packed
from learners.guard.rule import DEFAULT_RIGOR, RIGOR
from sim.crossing.observation import Action, Experience, View
from sim.dice import Dice


class GuardSupervisor(Supervisor, tag="guard"):
    """Drivers learn the action that was executed, so the guard's penalty has no part here."""

    title = Guard.title
    about = Guard.about

    rigor: Annotated[float, RIGOR] = DEFAULT_RIGOR

    guard: Guard = field(default_factory=Guard)
    episode: Episode = field(default_factory=Episode)

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        """The evidence of a veto is a `Reason`, whose actions are indices into the view's."""
        verdict = self._guard(view).review(packed(view.state), view.actions.index(proposed), dice.random())
        if verdict.risks is None:
            return Review(proposed)
        self.episode.held_back |= verdict.reason is not None and not self.frozen
        certainties = tuple([1 - risk for risk in verdict.risks])
        return Review(view.actions[verdict.action], certainties, evidence=verdict.reason)

    def learn(self, experience: Experience) -> None:
        view, reward, outcome = experience.view, experience.reward, experience.outcome
        guard, crashed, terminated = self._guard(view), outcome == "crash", outcome in ("crash", "goal")
        action, after = view.actions.index(experience.action), packed(experience.after.state)
        guard.learn(packed(view.state), action, reward, after, crashed, terminated)
        self.episode.add(reward, crashed)
        if outcome:
            guard.end_episode(self.episode, terminated)
            self.episode = Episode()

    def abandon(self) -> None:
        self.episode = Episode()

    def _guard(self, view: View) -> Guard:
        if self.guard.actions != len(view.actions):  # an edit gave the car other pedals
            self.guard = Guard(size=len(view.state), actions=len(view.actions))
        self.guard.rigor = self.rigor
        return self.guard
