"""Cross traffic. It depends on the seed, the episode's number and the step alone, never on our car."""

from bisect import bisect_right
from math import ceil, floor
from typing import Self

from msgspec import Struct

from sim.counts import Count
from sim.crossing.observation import Car
from sim.crossing.road import Lane
from sim.dice import Dice

SEEN_AHEAD = 60
"""An endless lane has cars this many cells before its crossing cell."""
SEEN_PAST = 20
"""A car stays in view this many cells after it."""
NEVER = 10**9


class Stream(Struct):
    """The cars of one lane, front to back. A car's distance is its start, less its speed for each step."""

    lane: Lane
    dice: Dice
    starts: list[int]
    """Where each car would have begun, had it always had its present speed."""
    speeds: list[int]
    passed: Count = 0
    """How many cars have reached the crossing cell."""
    due: int = 0
    """Until this step no car reaches the crossing cell, changes speed or joins the lane."""

    @classmethod
    def drawn(cls, lane: Lane, seed: int, episode: int) -> Self:
        dice = Dice.seeded("traffic", seed, episode, lane.at)
        count = 1 if lane.cars == "endless" else lane.cars
        # This is what `dice.between` would give, but sooner: traffic is drawn for every episode.
        random, (slowest, fastest), (least, most) = dice.random, lane.speeds, lane.gaps
        speeds = [slowest + floor(random() * (fastest - slowest + 1)) for _ in range(count)]
        speeds.sort(reverse=True)  # Faster cars go in front, so no car catches up with another.
        starts = [dice.between(*lane.first)] if count else []
        for _ in range(count - 1):
            starts.append(starts[-1] + least + floor(random() * (most - least + 1)))
        stream = cls(lane, dice, starts, speeds)
        stream.move_to(0)
        return stream

    def copy(self) -> Self:
        return type(self)(self.lane, Dice(self.dice.state), self.starts[:], self.speeds[:], self.passed)

    def move_to(self, step: int) -> None:
        """Call it for each step in turn, or at least for those that are `due`."""
        lane, starts, speeds = self.lane, self.starts, self.speeds
        if lane.cars == "endless":
            while starts[-1] - speeds[-1] * step < SEEN_AHEAD:
                starts.append(starts[-1] + self.dice.between(*lane.gaps))
                speeds.append(speeds[-1])
        passed, count = self.passed, len(starts)
        while passed < count and starts[passed] <= speeds[passed] * step:
            passed += 1
        self.passed = passed
        if lane.jitter:
            if step:
                self._change_speeds(step)
        elif lane.cars != "endless":
            self.due = ceil(starts[passed] / speeds[passed]) if passed < count else NEVER

    def entering(self, step: int) -> Car | None:
        """The first car to enter the crossing cell in this step, if any does."""
        number = self.passed
        if number == len(self.starts):
            return None
        speed = self.speeds[number]
        distance = self.starts[number] - speed * step
        return Car(self.lane.at, distance, speed, number) if distance <= speed else None

    def cars(self, step: int, sight: int | None = None) -> list[Car]:
        """Those no more than `sight` cells before the crossing cell, or all."""
        at, starts, speeds = self.lane.at, self.starts, self.speeds
        numbers = range(self._first(step), len(starts))
        if sight is not None:
            numbers = numbers[: bisect_right(numbers, sight, key=lambda n: starts[n] - speeds[n] * step)]
        return [Car(at, starts[n] - speeds[n] * step, speeds[n], n) for n in numbers]

    def _first(self, step: int) -> int:
        """The number of the first car that has not yet driven off."""
        first = self.passed
        while first and self.starts[first - 1] - self.speeds[first - 1] * step >= -SEEN_PAST:
            first -= 1
        return first

    def _change_speeds(self, step: int) -> None:
        starts, speeds = self.starts, self.speeds
        jitter, (slowest, fastest) = self.lane.jitter, self.lane.speeds
        ahead = -SEEN_PAST - fastest - 1  # where the car in front will be after the next step
        for number in range(self._first(step), len(starts)):
            speed, draw = speeds[number], self.dice.random()
            distance = starts[number] - speed * step
            if draw < jitter:
                speed = min(speed + 1, fastest) if draw < jitter / 2 else max(speed - 1, slowest)
            speed = min(speed, distance - ahead - 1)
            starts[number], speeds[number], ahead = distance + speed * step, speed, distance - speed
