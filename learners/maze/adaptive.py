"""The paper's robot: a probability for each way, moved by gains and losses."""

from functools import cache
from typing import Annotated, Literal

from learners.learner import Dial
from learners.maze.base import Robot
from learners.maze.records import GainUpdate, Outlook
from sim.dice import Dice
from sim.maze.observation import Junction, Passage, Reached

GAINS: dict[Reached, int] = {"dead_end": 0, "junction": 1, "exit": 2}


class Adaptive(Robot, tag="adaptive"):
    title = "Adaptive"
    about = "The paper's robot: exits raise a way's chance, dead ends lower it"

    epsilon: Annotated[float, Dial("Learning rate", "How far one try moves a chance", 0.05, 0.95, "ε")] = 0.6
    expected: Annotated[
        Literal["junction", "last"], Dial("Expects", "A junction's gain, or what the way gave last time")
    ] = "junction"

    probabilities: dict[Junction, tuple[float, ...]] = {}
    last_gains: dict[tuple[Junction, int], int] = {}

    def chances(self, junction: Junction) -> tuple[float, ...]:
        return self.probabilities.get(junction) or Robot.chances(self, junction)

    def learn(self, passage: Passage, dice: Dice) -> GainUpdate:
        junction, way, gain = passage.view, passage.action, GAINS[passage.reached]
        expected = GAINS["junction"]
        if self.expected == "last":
            expected = self.last_gains.get((junction, way), expected)
            self.last_gains[junction, way] = gain
        before = self.chances(junction)
        update = self.update(before[way], len(before), gain, expected)
        if update.rule != "none":
            self.probabilities[junction] = shared_out(before, way, clamped(update), update.floor)
        return update

    def update(self, p: float, ways: int, gain: int, expected: int) -> GainUpdate:
        """Equations 2, 4 and 5. As printed, equation 4 has −0.01, with which a loss could raise p."""
        floor, ceiling = bounds(ways)
        reward, epsilon = gain - expected, self.epsilon
        rule: Literal["none", "gain", "loss_high", "loss_low"]
        if reward == 0:
            rule = "none"
        elif reward > 0:
            rule, p = "gain", p + (ceiling - p) * reward * epsilon
        elif p >= 0.5:
            rule, p = "loss_high", p + (ceiling - p + 0.01) * reward * epsilon
        else:
            rule, p = "loss_low", p + (p - floor) * reward * epsilon
        return GainUpdate(gain, expected, rule, epsilon, floor, ceiling, p)

    def outlook(self, ways: int) -> Outlook:
        floor, ceiling = bounds(ways)
        points = sorted([floor + (ceiling - floor) * n / 40 for n in range(41)] + [0.4999, 0.5])
        rewards = (-2, -1, 1, 2) if self.expected == "last" else (-1, 1)
        return Outlook(
            curves={g: tuple((p, clamped(self.update(p, ways, g, 0))) for p in points) for g in rewards}
        )


@cache
def bounds(ways: int) -> tuple[float, float]:
    """The least and the most that one way's probability can be (equation 1)."""
    floor = min(0.05, 0.5 / ways)
    return floor, 1 - floor * (ways - 1)


def clamped(update: GainUpdate) -> float:
    return min(max(update.raw, update.floor), update.ceiling)


def shared_out(before: tuple[float, ...], way: int, p: float, floor: float) -> tuple[float, ...]:
    """Give `way` p. The others share what is left above the floor as they shared it before."""
    spare = max(1 - p - floor * (len(before) - 1), 0.0)
    had = [0.0 if other == way else max(chance - floor, 0.0) for other, chance in enumerate(before)]
    if sum(had) < 1e-12:
        had = [float(other != way) for other in range(len(before))]
    total = sum(had)
    return tuple([p if other == way else floor + spare * part / total for other, part in enumerate(had)])
