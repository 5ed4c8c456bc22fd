"""The role in the maze."""

from learners.learner import Learner
from learners.maze.records import Outlook, Update
from sim.dice import Dice
from sim.maze.observation import Junction, Passage


class Robot(Learner):
    """The loop draws each way from `chances`, unless a player chooses: a robot must learn from any way."""

    def arrive(self, junction: Junction) -> None:
        """It stands at a junction that no choice led to: a try's first, or one after an edit."""

    def chances(self, junction: Junction) -> tuple[float, ...]:
        """Of taking each way, at any junction, known or not. Asking changes nothing."""
        return even(len(junction.ways))

    def learn(self, passage: Passage, dice: Dice) -> Update | None:
        return None

    def values(self, junction: Junction) -> tuple[float, ...] | None:
        """What each way is worth, for a robot that keeps values. Asking changes nothing."""
        return None

    def outlook(self, ways: int) -> Outlook:
        """Its map and plans, or its rule for a junction of so many ways. Asking changes nothing."""
        return Outlook()


def even(ways: int) -> tuple[float, ...]:
    return (1 / ways,) * ways
