"""`guard` as an agent's supervisor. Its rule is in `learners/guard`, which `Supervised` uses too."""

from functools import lru_cache
from typing import Annotated

from msgspec import Struct, field

from learners.general.featured import FeaturedSupervisor
from learners.guard import EpisodeTally, Guard, Reason
from learners.guard.memory import PackedState, packed
from learners.guard.rule import DEFAULT_RIGOR, RIGOR, Legal
from learners.roles import Caution, KnowsNothing, Review
from sim.coding import Coded, Experience
from sim.dice import Dice

_packed = lru_cache(maxsize=4096)(packed)


class GuardEvidence(Struct, frozen=True, gc=False):
    """Of a veto."""

    reason: Reason
    """Its actions are indices into the view's."""
    features: tuple[str, ...]


class GuardSupervisor(FeaturedSupervisor, tag="guard"):
    title = Guard.title
    about = Guard.about

    rigor: Annotated[float, RIGOR] = DEFAULT_RIGOR

    guard: Guard = field(default_factory=Guard)
    episode: EpisodeTally = field(default_factory=EpisodeTally)

    def review(self, view: Coded, proposed: int, dice: Dice) -> Review:
        actions, state, guard = view.actions, self._state(view), self.guard
        if guard.actions != view.most_actions:  # it is new, or an edit has changed the actions
            guard = self.guard = Guard(size=len(self.row(view.features)), actions=view.most_actions)
        guard.rigor = self.rigor
        index, risks, _, reason, _ = guard.review(state, actions.index(proposed), dice.random(), _legal(view))
        if risks is None:
            return Review(proposed, evidence=KnowsNothing())
        certainties = tuple([1 - risk for risk in risks[: len(actions)]])
        if reason is None or not self.may_veto(view, proposed):
            return Review(proposed, certainties)
        self.episode.held_back |= not self.frozen
        return Review(actions[index], certainties, None, GuardEvidence(reason, self.names(view.features)))

    def caution(self, view: Coded) -> Caution | None:
        actions, state = view.actions, self._state(view)
        if self.guard.actions != view.most_actions or (risks := self.guard.risks(state)) is None:
            return None
        allowed = [actions[index] for index in self.guard.allowed(state, _legal(view))]
        vetoed = [action for action in actions if action not in allowed and self.may_veto(view, action)]
        return Caution(tuple(risks[: len(actions)]), tuple(vetoed))

    def learn(self, experience: Experience) -> None:
        view, reward, failed = experience.view, experience.reward, experience.failed
        self.take_in(experience)
        self.meet(before := view.features)
        self.meet(after := experience.after.features)
        state, landed = _packed(self.row(before)), _packed(self.row(after))
        index = view.actions.index(experience.action)
        self.guard.learn(state, index, reward, landed, failed, experience.terminal, _legal(view))
        self.episode.add(reward, failed)
        if experience.outcome:
            self.guard.end_episode(self.episode, experience.terminal)
            self.abandon()

    def abandon(self) -> None:
        self.episode = EpisodeTally()

    def counts(self, view: Coded, action: int) -> tuple[int, int]:
        return self.guard.counts(self._state(view), view.actions.index(action))

    def forget(self) -> None:
        self.guard = Guard(rigor=self.rigor, size=self.guard.size, actions=self.guard.actions)

    def _state(self, view: Coded) -> PackedState:
        return _packed(self.row(view.features))


def _legal(view: Coded) -> Legal:
    count = len(view.actions)
    return None if count == view.most_actions else tuple(range(count))
