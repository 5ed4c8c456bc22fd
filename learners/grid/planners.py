"""Value iteration and policy iteration: Sutton and Barto, chapter 4. Both are given the rules.

A sweep updates every cell from the values before it, so news spreads by one move in each.
"""

from struct import unpack_from
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from learners.general.tabular import Gamma
from learners.learner import Dial, Value
from learners.roles import Actor, Proposal, Values
from sim.cells import Cell
from sim.counts import Count
from sim.dice import Dice
from sim.grid.observation import ACTIONS, Action, View

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sim.grid.dynamics import Dynamics, Floats

MOST_SWEEPS = 20_000
"""Values that grow for ever never settle."""
TIE = 1e-6
"""Settled values that differ by less than this share count as equal."""


class Belief(NamedTuple):
    """About one cell."""

    value: float
    action_values: Values
    policy: tuple[Action, ...]
    """The actions that it holds best."""
    chances: Values = ()
    """In place of `action_values`, for a learner that has a policy and no value for each action."""


class Sweep(Struct, frozen=True, gc=False):
    """A planner's update of every cell at once."""

    rule: Literal["value-iteration", "evaluation", "improvement"]
    number: int
    """From 1, since the rules last changed."""
    change: float
    """The most that any value moved."""
    cell: Cell
    """Where that was."""
    before: float
    after: float
    action_values: Values
    """Of that cell: Σ p · (r + γ · V(s′)). `after` is their maximum, or their mean under the policy."""
    gamma: float
    settled: bool
    """The plan is finished, and the robot moves next."""


class ValueIteration(Actor, tag="value-iteration"):
    title = "Value iteration"
    about = "Is given the rules, and sweeps the best value back through every cell"

    gamma: Gamma = "task"
    tolerance: Annotated[
        float, Dial("Tolerance", "It stops once no value moves by this share of itself", 0, 0.1, "θ")
    ] = 1e-6

    settled: bool = False
    sweeps: Count = 0
    width: Count = 0
    table: bytes = b""
    """For each cell, row by row: V, the four Q, and the policy's four chances, as 8-byte floats."""

    def sweep(self, rules: "Dynamics") -> Sweep:
        before = self._recalled(rules)[0]
        action_values = rules.action_values(before, self._discount(rules))
        after = action_values.max(axis=0)
        self.settled = self._is_steady(before, after)
        return self._keep("value-iteration", rules, before, after, action_values, _greedy(action_values))

    def replan(self) -> None:
        """For when the rules change. From nothing, since with no discount a stale value can last."""
        self.settled, self.sweeps, self.table = False, 0, b""

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        self.replan()

    def propose(self, view: View, dice: Dice) -> Proposal:
        belief = self.belief(view.cell)
        return Proposal(dice.pick(belief.policy), belief.action_values) if belief else Proposal(0)

    def values(self, view: View) -> Values | None:
        return self._row(view.cell)[1:5] or None

    def value(self, cell: Cell) -> float:
        return next(iter(self._row(cell)), 0.0)

    def belief(self, cell: Cell) -> Belief | None:
        if not (row := self._row(cell)):
            return None
        return Belief(row[0], row[1:5], tuple([action for action in ACTIONS if row[5 + action]]) or ACTIONS)

    def _row(self, cell: Cell) -> Values:
        at = (cell[1] * self.width + cell[0]) * 72
        return (
            unpack_from("<9d", self.table, at)
            if 0 <= cell[0] < self.width and 0 <= at < len(self.table)
            else ()
        )

    def _discount(self, rules: "Dynamics") -> float:
        return rules.gamma if self.gamma == "task" else self.gamma

    def _is_steady(self, before: "Floats", after: "Floats") -> bool:
        return bool((abs(after - before) <= self.tolerance * abs(after)).all())

    def _recalled(self, rules: "Dynamics") -> tuple["Floats", "Floats"]:
        """Its values and its policy. At first those are 0, and any action."""
        import numpy as np

        if not self.table:
            return np.zeros(len(rules.states)), np.full(rules.after.shape, 0.25)
        table = np.frombuffer(self.table, "<f8").reshape(-1, 9).T
        return table[0].copy(), table[5:]

    def _keep(
        self,
        rule: Literal["value-iteration", "evaluation", "improvement"],
        rules: "Dynamics",
        before: "Floats",
        after: "Floats",
        action_values: "Floats",
        policy: "Floats",
    ) -> Sweep:
        import numpy as np

        from sim.grid.dynamics import greedy, quickest

        self.sweeps += 1
        self.settled |= self.sweeps >= MOST_SWEEPS
        if self.settled and self._discount(rules) == 1:
            # If a move is free, a bump into the wall ties with a step towards the goal.
            policy = _shared(quickest(rules, greedy(action_values, TIE)))
        self.width, self.table = (
            rules.width,
            np.vstack([after, action_values, policy]).T.astype("<f8").tobytes(),
        )
        changes = abs(after - before)
        state = int(np.where(rules.states, changes, -1).argmax())
        return Sweep(
            rule,
            self.sweeps,
            float(changes[state]),
            (state % rules.width, state // rules.width),
            float(before[state]),
            float(after[state]),
            tuple(action_values[:, state].tolist()),
            self._discount(rules),
            self.settled,
        )


class PolicyIteration(ValueIteration, tag="policy-iteration"):
    title = "Policy iteration"
    about = "Is given the rules. It values a policy, makes it greedy, and begins again"

    evaluation: Annotated[
        int, Dial("Sweeps", "The most sweeps that it spends on one policy", 1, 1000, "k")
    ] = 200

    spent: Count = 0
    steady: bool = False

    def sweep(self, rules: "Dynamics") -> Sweep:
        before, policy = self._recalled(rules)
        action_values = rules.action_values(before, self._discount(rules))
        if not self.steady and self.spent < self.evaluation:
            after = (policy * action_values).sum(axis=0)
            self.spent, self.steady = self.spent + 1, self._is_steady(before, after)
            return self._keep("evaluation", rules, before, after, action_values, policy)
        after = action_values.max(axis=0)
        self.settled, self.spent, self.steady = self._is_steady(before, after), 0, False
        return self._keep("improvement", rules, before, after, action_values, _greedy(action_values))

    def replan(self) -> None:
        super().replan()
        self.spent, self.steady = 0, False


def _greedy(action_values: "Floats") -> "Floats":
    from sim.grid.dynamics import greedy

    return _shared(greedy(action_values))


def _shared(actions: "NDArray[Any]") -> "Floats":
    """The policy that shares its chances among these."""
    chances: Floats = actions / actions.sum(axis=0)
    return chances
