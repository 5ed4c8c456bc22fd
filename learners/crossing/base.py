"""The two roles at the crossing."""

from typing import ClassVar

from learners.crossing.foresight.evidence import Hindsight
from learners.crossing.records import Proposal, Review
from learners.learner import Learner
from learners.td import Rule, Update
from sim.crossing.observation import Action, Experience, View
from sim.dice import Dice

HoldUps = tuple[float, ...]
"""For each action, the steps that traffic and slips are likely to add to the crossing. Not its safety."""


class Driver(Learner):
    watches_one_car: ClassVar[bool] = False
    """Of the traffic, it knows only what is in the paper's state."""
    rule: ClassVar[Rule | None] = None
    """Its temporal-difference rule, if it learns by one."""

    def propose(self, view: View, dice: Dice) -> Proposal:
        raise NotImplementedError

    def propose_advised(self, view: View, hold_ups: HoldUps, dice: Dice) -> Proposal:
        """Asked instead of `propose` while a supervisor is on and foresees hold-ups."""
        return self.propose(view, dice)

    def learn(self, experience: Experience) -> Update | None:
        """Learn from the action that was executed. Gives the update, if it was a temporal-difference one."""
        return None

    def values(self, view: View) -> tuple[float, ...] | None:
        """What it thinks each action is worth, or None if it has no idea. Asking changes nothing."""
        return None

    def abandon(self) -> None:
        """The episode was cut short by an edit, and starts again."""


class Supervisor(Learner):
    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        raise NotImplementedError

    def hold_ups(self, view: View) -> HoldUps | None:
        """Advice for the driver, or None if it has none. Asking changes nothing."""
        return None

    def hindsight(self, experience: Experience) -> Hindsight | None:
        """What it makes of a crash, asked before it learns from it. Asking changes nothing."""
        return None

    def learn(self, experience: Experience) -> None:
        """Learn from the action that was executed, also while switched off."""

    def abandon(self) -> None:
        """The episode was cut short by an edit, and starts again."""
