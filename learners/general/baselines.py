"""Those who learn nothing."""

from learners.roles import Actor, Proposal
from sim.coding import Coded
from sim.dice import Dice


class Random(Actor, tag="random"):
    title = "Random"
    about = "Picks any move, and learns nothing"
    continuous = True

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        if view.controls:
            return Proposal(tuple([2 * dice.random() - 1 for _ in range(view.controls)]), explored=True)
        return Proposal(dice.pick(view.actions), explored=True)


class Human(Random, tag="human"):
    title = "You"
    about = "You choose each move, with the arrow keys"
    human = True
