"""Your own robot, `my_robot.py:MyRobot`: a plain class with `act`, and `learn` if it learns."""

from learners.maze.base import Robot, even
from learners.user_answers import Choices
from learners.user_class import UserClass, UserLearner
from sim.dice import Dice
from sim.maze.observation import Junction, Passage

HABIT_RATE = 0.25
"""How far one choice moves the shares that are shown for a robot's ways."""


class UserRobot(UserLearner, Robot, tag="own"):
    """It is asked once, on arriving, so that looking at its chances never runs its code."""

    title = "Your own"
    about = "A robot from a Python file"

    code: UserClass
    chosen: tuple[Junction, int] | None = None
    habits: dict[Junction, tuple[float, ...]] = {}
    """Each way's share of its recent choices."""

    def arrive(self, junction: Junction) -> None:
        self.code.values(
            junction, _ways(junction)
        )  # so that a fault in it is told, which a picture cannot do
        self.chosen = junction, self.code.act(junction, _ways(junction))

    def values(self, junction: Junction) -> tuple[float, ...] | None:
        return self.code.peek(junction, _ways(junction))

    def chances(self, junction: Junction) -> tuple[float, ...]:
        if self.chosen and self.chosen[0] == junction:
            return tuple([float(way == self.chosen[1]) for way in range(len(junction.ways))])
        return self.habits.get(junction) or even(len(junction.ways))

    def learn(self, passage: Passage, dice: Dice) -> None:
        junction = passage.junction
        now, self.chosen = self.chances(junction), None
        self.habits[junction] = tuple(
            [old + HABIT_RATE * (new - old) for old, new in zip(self.chances(junction), now, strict=True)]
        )
        self.code.learn(passage)
        if passage.next and not passage.outcome:
            self.arrive(passage.next)


def _ways(junction: Junction) -> Choices:
    return Choices(range(len(junction.ways)), "an index into junction.ways")
