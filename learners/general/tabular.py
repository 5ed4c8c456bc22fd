"""A learner with a table of action values, which it follows ε-greedily."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from learners import td
from learners.learner import Dial
from learners.roles import Actor, Proposal, Values
from sim.coding import Coded, Key
from sim.counts import Chance
from sim.dice import Dice

Epsilon = Annotated[float, Dial("Exploration", "How often it acts at random", symbol="ε")]
Alpha = Annotated[float, Dial("Learning rate", "How far one step moves a value", symbol="α")]
Gamma = Annotated[
    float | Literal["task"],
    Dial("Discount", "How much later rewards count. The task can set it", symbol="γ"),
]


class Lesson(Struct, frozen=True, gc=False):
    """The update of one Q(S, A)."""

    rule: td.Rule | Literal["monte-carlo"]
    update: td.Update
    """For Monte Carlo, its reward is the whole return G and its future is 0."""
    key: Key
    index: int
    """Of A among the actions."""
    next_index: int | None = None
    """Of SARSA's A′."""
    replayed: Sequence[Key] = ()
    """The other states that were updated: Dyna's replays in order, or the rest of Monte Carlo's episode."""
    tiles: int = 0
    """How many weights make up the value, if it is no entry in a table."""


class Tabular(Actor):
    told_of_vetoes = True

    epsilon: Epsilon = 0.1
    alpha: Alpha = 0.5
    gamma: Gamma = "task"
    optimism: Annotated[float, Dial("Start value", "What it takes an untried move to be worth")] = 0.0

    task_gamma: Chance = 1.0
    q: dict[Key, list[float]] = {}

    @property
    def discount(self) -> float:
        return self.task_gamma if self.gamma == "task" else self.gamma

    @property
    def in_force(self) -> dict[str, float]:
        return {"gamma": self.discount}

    @property
    def known(self) -> Collection[Key]:
        return self.q

    def key(self, view: Coded) -> Key:
        return view.key

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        values = self.q.get(self.key(view)) or self._untried(view)
        index, explored = td.epsilon_greedy(values, self.epsilon, dice)
        return Proposal(view.actions[index], tuple(values), explored)

    def values(self, view: Coded) -> Values | None:
        values = self.q.get(self.key(view)) or (self.optimism and self._untried(view))
        return tuple(values) if values else None

    def chances(self, view: Coded) -> Values:
        return td.epsilon_greedy_chances(self.q.get(self.key(view)) or self._untried(view), self.epsilon)

    def change_actions(self, old: Sequence[int], new: Sequence[int]) -> None:
        """Every state now offers other actions. Those that remain keep their values."""
        for values in self.q.values():
            values[:] = [values[old.index(action)] if action in old else self.optimism for action in new]

    def _untried(self, view: Coded) -> list[float]:
        return [self.optimism] * len(view.actions)
