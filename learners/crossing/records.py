"""What drivers and supervisors say about a step. Tuples run parallel to the view's actions."""

from msgspec import Struct

from learners.trees import Tree
from sim.crossing.observation import Action


class Proposal(Struct, frozen=True, gc=False):
    action: Action
    values: tuple[float, ...] | None = None
    explored: bool = False
    """It picked at random instead of by value."""
    danger: bool | None = None
    """The danger bit, for a driver that has one."""


class NoTreeYet(Struct, frozen=True, gc=False):
    """It has yet to see how a crossing ends, so it accepts everything."""


class LeafEvidence(Struct, frozen=True, gc=False):
    """The leaf that each action reached. The tree's features are the five-part state, then the action."""

    tree: Tree
    leaves: tuple[int, ...]


class Review(Struct, frozen=True):
    action: Action
    """What the supervisor would have executed. It is a veto if that is not the proposal."""
    certainties: tuple[float, ...] | None = None
    """That each action is safe, for a supervisor that can say."""
    rigor: float | None = None
    """An action needs a certainty above this, for a supervisor that has such a bar."""
    evidence: object = None
    """Its reasons. The window explains those of a type that it knows, and otherwise keeps to the facts."""

    def accepts(self, certainty: float) -> bool:
        return self.rigor is None or certainty > self.rigor
