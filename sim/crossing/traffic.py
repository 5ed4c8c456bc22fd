"""Cross traffic. It depends on the seed and the episode's number alone, never on our car."""

from itertools import accumulate
from math import floor
from typing import Self

from msgspec import Struct

from sim.crossing.observation import Car
from sim.crossing.road import Lane
from sim.dice import Dice

SEEN_AHEAD = 60
"""An endless lane is in view this many cells before its crossing cell."""
SEEN_PAST = 20
"""A car stays in view this many cells after it."""


class Stream(Struct):
    """The cars of one lane, front to back. Speeds are constant, so any step's distances follow."""

    lane: Lane
    dice: Dice
    starts: list[int]
    speeds: list[int]
    passed: int = 0
    """How many cars have reached the crossing cell."""

    @classmethod
    def drawn(cls, lane: Lane, seed: int, episode: int) -> Self:
        dice = Dice.seeded("traffic", seed, episode, lane.at)
        count = 1 if lane.cars == "endless" else lane.cars
        # Faster cars go in front, so no car catches up with another.
        speeds = sorted(_draws(dice, count, *lane.speeds), reverse=True)
        starts = []
        if count:
            first = dice.between(*lane.first)
            starts = list(accumulate(_draws(dice, count - 1, *lane.gaps), initial=first))
        stream = cls(lane, dice, starts, speeds)
        stream.move_to(0)
        return stream

    def move_to(self, step: int) -> None:
        starts, speeds = self.starts, self.speeds
        if self.lane.cars == "endless":
            while starts[-1] - speeds[0] * step < SEEN_AHEAD:
                starts.append(starts[-1] + self.dice.between(*self.lane.gaps))
                speeds.append(speeds[0])
        while self.passed < len(starts) and starts[self.passed] <= speeds[self.passed] * step:
            self.passed += 1

    def approaching(self, step: int) -> Car | None:
        """The closest car that has yet to reach the crossing cell."""
        number = self.passed
        if number == len(self.starts):
            return None
        speed = self.speeds[number]
        return Car(self.lane.at, self.starts[number] - speed * step, speed, number)

    def entering(self, step: int) -> Car | None:
        """The first car to enter the crossing cell in this step, if any does."""
        car = self.approaching(step)
        return car if car and car.distance <= car.speed else None

    def cars(self, step: int) -> list[Car]:
        at, starts, speeds = self.lane.at, self.starts, self.speeds
        first = self.passed
        while first and starts[first - 1] - speeds[first - 1] * step >= -SEEN_PAST:
            first -= 1
        return [Car(at, starts[n] - speeds[n] * step, speeds[n], n) for n in range(first, len(starts))]


def _draws(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """As many calls of `dice.between` would give, but sooner: traffic is drawn for every episode."""
    values = high - low + 1
    return [low + floor(dice.random() * values) for _ in range(count)]
