"""A robot that only the maze has."""

from learners.maze.records import Outlook
from learners.roles import Actor, Proposal
from sim.dice import Dice
from sim.maze.observation import Junction


class Robot(Actor):
    """It gives `chances` for any junction, and must learn from any way: another may have chosen it."""

    def propose(self, view: Junction, dice: Dice) -> Proposal:
        return Proposal(dice.weighted(self.chances(view)))

    def outlook(self, ways: int) -> Outlook:
        """Its map and plans, or its rule for a junction of so many ways. Asking changes nothing."""
        return Outlook()
