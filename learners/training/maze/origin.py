"""Growing a maze up or left renumbers its cells. A robot goes on knowing each by its first number.

So all that any robot has learned stays true, a user's own included, with nothing to convert.
"""

from typing import NamedTuple

from msgspec.structs import replace

from learners.maze.base import Robot
from learners.maze.records import Update
from sim.cells import Cell, moved, moved_back
from sim.dice import Dice
from sim.maze.observation import Junction, Passage


def as_known(junction: Junction, origin: Cell) -> Junction:
    return junction._replace(cell=moved_back(junction.cell, origin))


def in_maze(junction: Junction, origin: Cell) -> Junction:
    return junction._replace(cell=moved(junction.cell, origin))


class Renumbered(NamedTuple):
    """A robot, addressed in the maze's present numbers."""

    robot: Robot
    origin: Cell

    def arrive(self, junction: Junction) -> None:
        self.robot.arrive(as_known(junction, self.origin))

    def chances(self, junction: Junction) -> tuple[float, ...]:
        return self.robot.chances(as_known(junction, self.origin))

    def values(self, junction: Junction) -> tuple[float, ...] | None:
        return self.robot.values(as_known(junction, self.origin))

    def learn(self, passage: Passage, dice: Dice) -> Update | None:
        junction, cell = as_known(passage.junction, self.origin), moved_back(passage.cell, self.origin)
        following = as_known(passage.next, self.origin) if passage.next else None
        return self.robot.learn(replace(passage, junction=junction, cell=cell, next=following), dice)
