"""The two parts of an agent: one who acts, and a supervisor who may veto it. Both serve in any world.

Tuples of values, chances and certainties run parallel to the view's actions.
"""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from learners.learner import Learner
from sim.coding import AnyAction, Key
from sim.dice import Dice

Values = tuple[float, ...]


class Proposal(Struct, frozen=True, gc=False):
    action: AnyAction
    values: Values | None = None
    explored: bool = False
    """It picked at random instead of by value."""
    danger: bool | None = None
    """The danger bit, for a learner that has one."""


class Review(Struct, frozen=True, gc=False):
    action: int
    """What the supervisor would have executed. It is a veto if that is not the proposal."""
    certainties: Values | None = None
    """That each action is safe, for a supervisor that can say."""
    rigor: float | None = None
    """An action needs a certainty above this, for a supervisor that has such a bar."""
    evidence: object = None
    """Its reasons. The window explains those of a type that it knows, and otherwise keeps to the facts."""

    def accepts(self, certainty: float) -> bool:
        return self.rigor is None or certainty > self.rigor


class KnowsNothing(Struct, frozen=True, gc=False):
    """The evidence of a supervisor that has yet to learn anything, and so accepts everything."""


class Caution(Struct, frozen=True, gc=False):
    """What a supervisor thinks of all the moves from one place."""

    risks: Values
    vetoed: tuple[int, ...]


class Appraisal(Struct, frozen=True, gc=False):
    """What a learner makes of one state."""

    value: float
    best: AnyAction
    """None if all actions look alike."""

    @classmethod
    def of(cls, values: Sequence[float], actions: Sequence[int]) -> "Appraisal":
        """A network has an output for every action. Those past the legal ones do not count."""
        values = values[: len(actions)]
        most = max(values)
        return cls(most, actions[values.index(most)] if min(values) < most else None)


class Actor(Learner):
    """Only `propose` and `learn` may change it. Being asked what it believes must not."""

    told_of_vetoes: ClassVar[bool] = False
    """It learns a vetoed move as a failure. If not, it learns the executed one, as the papers' agents do."""
    off_policy: ClassVar[bool] = False
    """It can learn from a move that it did not choose, so after a veto it learns the executed one too."""
    continuous: ClassVar[bool] = False
    """It can also set continuous controls."""
    generalises: ClassVar[bool] = False
    """It has an opinion of states that it has never seen."""

    def propose(self, view: Any, dice: Dice) -> Proposal:
        raise NotImplementedError

    def learn(self, experience: Any, dice: Dice) -> object:
        """Gives what it changed, as a type that the window may know how to explain."""
        return None

    def arrive(self, view: Any) -> None:
        """It stands where no move of its own has led it."""
        self.abandon()

    def values(self, view: Any) -> Values | None:
        """What it thinks each action is worth, or None if it has no idea."""
        return None

    def chances(self, view: Any) -> Values:
        """How likely it is to propose each action."""
        count = len(view.actions)
        return (1 / count,) * count

    def appraise(self, views: Sequence[Any]) -> list[Appraisal | None]:
        """For painting. Of many at once, since a network is far quicker that way."""
        return [
            Appraisal.of(values, view.actions) if values else None
            for view, values in zip(views, map(self.values, views), strict=True)
        ]

    @property
    def known(self) -> Collection[Key]:
        """The states that it may have values for."""
        return ()


class Supervisor(Learner):
    def review(self, view: Any, proposed: int, dice: Dice) -> Review:
        raise NotImplementedError

    def learn(self, experience: Any) -> None:
        """From the action that was executed, also while it is switched off."""

    def caution(self, view: Any) -> Caution | None:
        """For painting on the world. None if it has nothing to say. Asking changes nothing."""
        return None
