"""What foresight counts of the cross traffic: how cars change speed, and when new ones come into view."""

from typing import NamedTuple, TypeVar

from msgspec import Struct

from learners.crossing.motion import chance_has_changed
from sim.counts import Count, Weight
from sim.crossing.observation import Car

LONG_QUIET = 15
"""Longer quiet spells all look the same."""
KEPT = 0.99
"""What is left of a count after each episode, so that old habits fade."""
FORGOTTEN = 0.01
"""A count that has faded to this is dropped."""
NEWS = 0.1
"""New counts are added once they amount to this share of the old."""
NO_LIMIT = 10**6
EMPTY_EPISODES = 10
"""A lane is taken to be gone after so many episodes without a car."""

Counted = TypeVar("Counted", bound=tuple[int, ...])
Queues = dict[int, list[Car]]
"""The cars in sight, by lane, front to back."""


class Spell(NamedTuple):
    """What hints at a lane's next car."""

    speed: int
    """Of the last car to come into view, or 0 if none has."""
    quiet: int
    """The steps since then."""


class Habits(Struct):
    """The counts of one lane."""

    changes: dict[tuple[int, int], Weight] = {}
    """By a car's speed before a step and after it, where no car in front was in its way."""
    spells: dict[tuple[int, int, int], Weight] = {}
    """By the spell, then 1 if a car came into view in the next step and 0 if none did."""
    newcomers: dict[tuple[int, int, int], Weight] = {}
    """By the spell's speed, then the new car's distance a step before it was seen, and its speed."""
    episodes: Weight = 0.0
    steady: Weight = 0.0
    """The steps that cars have made since the last counts in which one changed its speed."""

    def followed_by(self, latest: "Habits") -> "Habits":
        """The latest counts alone if the traffic has changed, or else the sum of both.

        New counts need a new forecast, so a few are not worth adding yet, unless they show a new speed.
        """
        (old_changes, old_steps), (changes, steps) = self._tally(), latest._tally()
        steady = 0 if changes else self.steady + steps
        if chance_has_changed(old_changes / (old_steps or 1), changes, steady or steps):
            return latest
        if latest.episodes <= NEWS * self.episodes and latest.changes.keys() <= self.changes.keys():
            return self
        kept = KEPT**latest.episodes
        return Habits(
            _merged(self.changes, kept, latest.changes),
            _merged(self.spells, kept, latest.spells),
            _merged(self.newcomers, kept, latest.newcomers),
            self.episodes * kept + latest.episodes,
            steady,
        )

    def _tally(self) -> tuple[float, float]:
        """How often a car changed its speed, and in how many steps."""
        changes = sum(count for (before, after), count in self.changes.items() if before != after)
        return changes, sum(self.changes.values())


_UNKNOWN = Habits()


class Traffic(Struct):
    """The habits of every lane. New counts are added between episodes, so that a forecast lasts a while."""

    lanes: dict[int, Habits] = {}
    latest: dict[int, Habits] = {}
    """The counts that have yet to be added."""
    empty_episodes: dict[int, Count] = {}
    """For each lane, those begun since it last had a car in sight."""
    spells: dict[int, Spell] = {}
    step: Count = 0
    stride: Count = 0
    """The cells that a car covers for each unit of its speed."""
    fastest: Count = 0
    furthest_seen: int = 0
    nearest_hidden: int = NO_LIMIT

    def habits(self, lane: int) -> Habits:
        return self.lanes.get(lane, _UNKNOWN)

    def spell(self, lane: int, cars: list[Car]) -> Spell:
        if not cars:
            return self.spells.get(lane) or Spell(0, min(self.step, LONG_QUIET))
        # Going by its distance also serves for a car that was in view from the start.
        last = cars[-1]
        quiet = max(self.furthest_seen - last.distance, 0) // max(self.stride * last.speed, 1)
        return Spell(last.speed, min(quiet, LONG_QUIET))

    def learn(self, before: Queues, after: Queues) -> None:
        for lane in sorted({*self.lanes, *self.latest, *before, *after}):
            cars, later = before.get(lane, []), after.get(lane, [])
            counts = self.latest.get(lane) or self.latest.setdefault(lane, Habits())
            speed, quiet = self.spell(lane, cars)
            newcomers = self._follow(cars, later, counts)
            _count(counts.spells, (speed, quiet, int(bool(newcomers))))
            for car in newcomers:
                _count(counts.newcomers, (speed, car.distance + self.stride * car.speed, car.speed))
            self.spells[lane] = Spell(speed, min(quiet + 1, LONG_QUIET))
            self._check_sight(later, newcomers)
            if cars or later:
                self.empty_episodes[lane] = 0
        self.step += 1

    def follow(self, before: Queues) -> None:
        """Keep track of the quiet spells as `learn` does, but count nothing."""
        for lane in {*self.lanes, *before}:
            speed, quiet = self.spell(lane, before.get(lane, []))
            self.spells[lane] = Spell(speed, min(quiet + 1, LONG_QUIET))
        self.step += 1

    def end_episode(self) -> None:
        for lane, latest in list(self.latest.items()):
            latest.episodes += 1
            self.empty_episodes[lane] += 1
            if (habits := self.habits(lane).followed_by(latest)) is not self.habits(lane):
                self.lanes[lane] = habits
                del self.latest[lane]
            if self.empty_episodes[lane] > EMPTY_EPISODES:
                for known in self.lanes, self.latest, self.empty_episodes:
                    known.pop(lane, None)
        self.spells, self.step = {}, 0

    def _follow(self, cars: list[Car], later: list[Car], counts: Habits) -> list[Car]:
        """Count what each car did with its speed. Gives the cars that were not there before."""
        earlier, newcomers = {car.number: car for car in cars}, []
        in_front = -NO_LIMIT  # where the car in front will be after the next step
        for car in later:
            if car.speed > self.fastest:
                self.fastest = car.speed
            if was := earlier.get(car.number):
                self.stride = (was.distance - car.distance) // was.speed
                if car.distance - self.stride * (was.speed + 1) > in_front:
                    _count(counts.changes, (was.speed, car.speed))
            else:
                newcomers.append(car)
            in_front = car.distance - self.stride * car.speed
        return newcomers

    def _check_sight(self, cars: list[Car], newcomers: list[Car]) -> None:
        """If a car is seen further off than one was hidden, the sight has changed, and so will arrivals."""
        seen = cars[-1].distance if cars else 0
        self.furthest_seen = max(self.furthest_seen, seen)
        for car in newcomers:
            # It may have been as fast as any, and have just braked.
            self.nearest_hidden = min(self.nearest_hidden, car.distance + self.stride * (self.fastest + 1))
        if self.furthest_seen >= self.nearest_hidden:
            self.latest = {at: Habits(lane.changes) for at, lane in self.latest.items()}
            self.lanes = {at: Habits(lane.changes) for at, lane in self.lanes.items()}
            self.furthest_seen, self.nearest_hidden = seen, NO_LIMIT


def _count(counts: dict[Counted, float], key: Counted, count: float = 1) -> None:
    counts[key] = counts.get(key, 0.0) + count


def _merged(old: dict[Counted, float], kept: float, new: dict[Counted, float]) -> dict[Counted, float]:
    merged = {key: count * kept for key, count in old.items() if count > FORGOTTEN}
    for key, count in new.items():
        _count(merged, key, count)
    return merged
