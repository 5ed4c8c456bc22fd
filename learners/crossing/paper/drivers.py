"""The paper's drivers: Q(λ) on the whole state (QRL), and on a reduced one (RLSR). Also SARSA."""

from typing import Annotated, ClassVar

from msgspec import field

from learners import td
from learners.crossing.base import Driver
from learners.crossing.records import Proposal
from learners.learner import Dial
from learners.trees import Classifier
from sim.crossing.observation import Action, Experience, State, View
from sim.dice import Dice

Key = tuple[int, ...]


class Qrl(Driver, tag="qrl"):
    """Watkins's Q(λ) with replacing traces, ε-greedy."""

    title = "QRL"
    about = "The paper's plain Q-learning, on all five parts of the state"
    watches_one_car = True
    rule: ClassVar[td.Rule] = "q"

    epsilon: Annotated[float, Dial("Exploration", "How often it acts at random", symbol="ε")] = 0.5
    alpha: Annotated[float, Dial("Learning rate", "How far one step moves a value", symbol="α")] = 0.25
    gamma: Annotated[float, Dial("Patience", "How much later rewards count", symbol="γ")] = 0.55
    trace: Annotated[float, Dial("Trace", "How far back a surprise is felt", symbol="λ")] = 0.4

    q: dict[Key, dict[Action, float]] = {}
    traces: dict[tuple[Key, Action], float] = {}

    def key(self, state: State) -> Key:
        return state

    def values(self, view: View) -> tuple[float, ...] | None:
        key = self.key(view.state)
        return self._values(key, view) if key in self.q else None

    def propose(self, view: View, dice: Dice) -> Proposal:
        values = self._values(self.key(view.state), view)
        index, explored = td.epsilon_greedy(values, self.epsilon, dice)
        return Proposal(view.actions[index], values, explored)

    def learn(self, experience: Experience) -> td.Update:
        view, action = experience.view, experience.action
        key = self.key(view.state)
        self.q.setdefault(key, {}).setdefault(action, 0.0)
        values, index = self._values(key, view), view.actions.index(action)
        self.traces = td.followed(self.rule, self.traces, values, index, self.epsilon)

        # A stall is only the clock running out, so the future still counts there.
        future = 0.0 if experience.outcome in ("goal", "crash") else self._future(experience)
        update = td.learn(self.q, key, action, experience.reward, future, self.alpha, self.gamma, self.traces)
        self.traces = {} if experience.outcome else td.faded(self.traces, self.gamma, self.trace)
        return update

    def abandon(self) -> None:
        self.traces = {}

    def _future(self, experience: Experience) -> float:
        return max(self._values(self.key(experience.after.state), experience.view))

    def _values(self, key: Key, view: View) -> tuple[float, ...]:
        known = self.q.get(key, {})
        return tuple([known.get(action, 0.0) for action in view.actions])


class Sarsa(Qrl, tag="sarsa"):
    """SARSA(λ). It picks its next action as it learns, with dice of its own."""

    title = "SARSA"
    about = "As qrl, but it values the next action that it will really propose"
    rule = "sarsa"

    dice: Dice | None = None
    chosen: td.Choice | None = None

    def propose(self, view: View, dice: Dice) -> Proposal:
        self.dice = self.dice or Dice.seeded("next action", dice.state)
        if self.chosen is None:
            return super().propose(view, dice)
        index, explored = self.chosen
        return Proposal(view.actions[index], self._values(self.key(view.state), view), explored)

    def learn(self, experience: Experience) -> td.Update:
        update = super().learn(experience)
        if experience.outcome:
            self.chosen = None
        return update

    def abandon(self) -> None:
        super().abandon()
        self.chosen = None

    def _future(self, experience: Experience) -> float:
        values = self._values(self.key(experience.after.state), experience.after)
        self.dice = self.dice or Dice.seeded("next action")  # a player has driven from the first step
        future, self.chosen = td.outlook(self.rule, values, self.epsilon, self.dice)
        return future


class Rlsr(Qrl, tag="rlsr"):
    """The state is reduced to the distance to the target and one bit, which a tree learns."""

    title = "RLSR"
    about = "The paper's Q-learning on distance and a learned danger bit"

    caution: Annotated[float, Dial("Caution", "A state less safe than this sets the danger bit")] = 0.7

    dangers: Classifier = field(default_factory=Classifier)
    visited: list[State] = []

    def key(self, state: State) -> Key:
        return state.to_target, int(self.in_danger(state))

    def in_danger(self, state: State) -> bool:
        tree = self.dangers.tree
        return tree is not None and tree.certainty(state[1:]) < self.caution

    def propose(self, view: View, dice: Dice) -> Proposal:
        chosen = super().propose(view, dice)
        return Proposal(chosen.action, chosen.values, chosen.explored, self.in_danger(view.state))

    def learn(self, experience: Experience) -> td.Update:
        update = super().learn(experience)
        self.visited.append(experience.view.state)
        if experience.outcome:
            # With a delay, a crash is decided in the step before it: hence two states.
            for steps_left, state in enumerate(reversed(self.visited)):
                self.dangers.add(state[1:], good=experience.outcome != "crash" or steps_left >= 2)
            self.visited = []
            self.dangers.end_episode(max_nodes=99)
        return update

    def abandon(self) -> None:
        super().abandon()
        self.visited = []
