"""Robots that learn nothing."""

from learners.grid.base import Robot
from learners.grid.records import Proposal
from sim.dice import Dice
from sim.grid.observation import ACTIONS, View


class RandomRobot(Robot, tag="random"):
    title = "Random"
    about = "Picks any move, and learns nothing"

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(dice.pick(ACTIONS), explored=True)


class HumanRobot(RandomRobot, tag="human"):
    title = "You"
    about = "You walk, with the arrow keys"
    human = True
