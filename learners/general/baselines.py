"""Those who learn nothing."""

from learners.roles import Actor, Proposal
from sim.coding import Coded
from sim.dice import Dice


class Random(Actor, tag="random"):
    title = "Random"
    about = "Picks any move, and learns nothing"

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        return Proposal(dice.pick(view.actions), explored=True)


class Human(Random, tag="human"):
    title = "You"
    about = "You choose each move, with the arrow keys"
    human = True
