"""The two roles on the grid."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from learners.grid.records import Caution, Lesson, Proposal, Review, Sweep, Values
from learners.learner import Dial, Learner
from sim.cells import Cell, moved, moved_back
from sim.dice import Dice
from sim.grid.observation import ACTIONS, Action, Experience, View

if TYPE_CHECKING:
    from sim.grid.dynamics import Dynamics

Epsilon = Annotated[float, Dial("Exploration", "How often it acts at random", symbol="ε")]
Alpha = Annotated[float, Dial("Learning rate", "How far one step moves a value", symbol="α")]
Gamma = Annotated[
    float | Literal["task"],
    Dial("Patience", "How much later rewards count. The task sets its own", symbol="γ"),
]


class Robot(Learner, kw_only=True):
    """Asking what it believes changes nothing."""

    task_gamma: Annotated[float, Meta(ge=0, le=1)] = 1.0

    def propose(self, view: View, dice: Dice) -> Proposal:
        raise NotImplementedError

    def learn(self, experience: Experience, dice: Dice) -> Lesson | None:
        return None

    def values(self, cell: Cell) -> Values | None:
        """Q(cell, ·), or None if it has no idea."""
        return None

    def value(self, cell: Cell) -> float | None:
        """V(cell)"""
        values = self.values(cell)
        return max(values) if values else None

    def policy(self, cell: Cell) -> Sequence[Action]:
        """The actions that it holds best, which are all four where it has no idea."""
        values = self.values(cell)
        return [action for action in ACTIONS if values[action] == max(values)] if values else ACTIONS

    def eligibility(self) -> dict[tuple[Cell, Action], float]:
        """Its traces, each from 0 to 1."""
        return {}

    def interrupt(self) -> None:
        """It was picked up and put elsewhere, so its next step does not follow from its last."""

    def renumber(self, shift: Cell) -> None:
        """The grid grew or shrank, and each cell's number moved by this much."""


class Planner(Robot):
    """It is given the rules, and works out a policy before it moves."""

    settled: bool = False

    def sweep(self, rules: "Dynamics") -> Sweep:
        raise NotImplementedError

    def replan(self) -> None:
        """The rules have changed."""
        raise NotImplementedError


class Supervisor(Learner):
    origin: Cell = (0, 0)
    """The cell that it knows as [0, 0]."""

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        raise NotImplementedError

    def caution(self, view: View) -> Caution | None:
        """None until it knows of a failure. Asking changes nothing."""
        raise NotImplementedError

    def learn(self, experience: Experience) -> None:
        """From the action that was executed, also while switched off."""

    def renumber(self, shift: Cell) -> None:
        self.origin = moved(self.origin, shift)

    def place(self, view: View) -> Cell:
        return moved_back(view.cell, self.origin)
