"""What robots and supervisors say about a step. Tuples of four run parallel to the actions."""

from typing import Literal

from msgspec import Struct

from learners import td
from learners.trees import Tree
from sim.cells import Cell
from sim.grid.observation import Action

Values = tuple[float, ...]


class Proposal(Struct, frozen=True, gc=False):
    action: Action
    values: Values | None = None
    explored: bool = False
    """It picked at random instead of by value."""


class Lesson(Struct, frozen=True, gc=False):
    """The update of one Q(cell, action). After a veto that is the proposed action, less the penalty."""

    rule: td.Rule | Literal["monte-carlo"]
    cell: Cell
    action: Action
    update: td.Update
    """For Monte Carlo, its reward is the whole return G and its future is 0."""
    next_action: Action | None = None
    """SARSA's A′."""
    replayed: tuple[Cell, ...] = ()
    """The other cells that were updated: Dyna's replays in order, or the rest of Monte Carlo's episode."""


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


class NoTreeYet(Struct, frozen=True, gc=False):
    """It has yet to see a failure, so it accepts everything."""


class LeafEvidence(Struct, frozen=True, gc=False):
    tree: Tree
    leaves: tuple[int, ...]
    """The leaf that each action reached."""
    features: tuple[str, ...]
    """The tree's features in plain words. The answer to one such as "C ahead" is 1 for yes."""


class Review(Struct, frozen=True, gc=False):
    action: Action
    """What the supervisor would have executed. It is a veto if that is not the proposal."""
    risks: Values | None = None
    """Of each action, from 0 to 1. None until it knows of a failure."""
    limit: float = 1.0
    """About the most risk that it accepts here."""
    evidence: object = None
    """Its reasons, as a type that the window may know."""
    reason: str = ""
    """For a veto, the same as a sentence."""
    penalty: float = 0.0


class Caution(Struct, frozen=True, gc=False):
    """What a supervisor thinks of a cell."""

    risks: Values
    vetoed: tuple[Action, ...]
