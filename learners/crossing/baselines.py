"""Drivers that learn nothing."""

from learners.crossing.base import Driver
from learners.crossing.records import Proposal
from sim.crossing.observation import View
from sim.dice import Dice


class RandomDriver(Driver, tag="random"):
    title = "Random"
    about = "Picks any action, and learns nothing"

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(dice.pick(view.actions), explored=True)


class HumanDriver(Driver, tag="human"):
    title = "You"
    about = "You drive, with the arrow keys"
    human = True

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(0)
