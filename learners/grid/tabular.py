"""A robot with a table of action values, which it follows ε-greedily."""

from learners import td
from learners.grid.base import Alpha, Epsilon, Gamma, Robot
from learners.grid.records import Proposal, Values
from sim.cells import Cell, moved
from sim.dice import Dice
from sim.grid.observation import View

UNKNOWN = (0.0, 0.0, 0.0, 0.0)


class Tabular(Robot):
    """A vetoed action is credited with what came of proposing it, less the supervisor's penalty.

    If only the executed action were, the vetoed one would keep its first value and be proposed for ever.
    """

    epsilon: Epsilon = 0.1
    alpha: Alpha = 0.5
    gamma: Gamma = "task"

    q: dict[Cell, list[float]] = {}

    @property
    def discount(self) -> float:
        return self.task_gamma if self.gamma == "task" else self.gamma

    def propose(self, view: View, dice: Dice) -> Proposal:
        values = tuple(self.q.get(view.cell, UNKNOWN))
        action, explored = td.epsilon_greedy(values, self.epsilon, dice)
        return Proposal(action, values, explored)

    def values(self, cell: Cell) -> Values | None:
        return tuple(self.q[cell]) if cell in self.q else None

    def renumber(self, shift: Cell) -> None:
        self.q = {moved(cell, shift): values for cell, values in self.q.items()}
        self.interrupt()
