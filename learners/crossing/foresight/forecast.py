"""From a lane's habits and the cars in it to the chance of a crash there, at each coming step."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.crossing.foresight.crashes import FAR, CrashRule, Encounter, blurred, encounter_of
from learners.crossing.foresight.habits import LONG_QUIET, Habits, Spell
from sim.crossing.observation import Car

Chances = NDArray[np.float64]
Numbers = NDArray[np.intp]

MOST_CELLS = 160
"""No car in sight has as many cells as this to cover."""
LONGEST_QUEUE = 6
"""Cars further in front than this are not expected to hold one up."""
PRIOR_STEPS = 5
"""What the lane's average counts for, beside the steps seen at one speed."""


class Exposures:
    """The crash rule as arrays.

    The rule tells a cross car's distances apart only in *bands*, such as "yet to cross" and "has crossed".
    Those of our moves that the same changes of band would hit share an *exposure*. Number 0 is hit by none.
    """

    def __init__(self, rule: CrashRule, wary: bool, goal: int, longest_move: int) -> None:
        self.rule = rule
        lows, highs = zip(*rule.focus[3:], strict=True)
        self.bands = range(min(lows), max(highs) + 1)
        self.marks = np.array(self.bands[:-1])
        """The far end of each band but the last."""
        patterns = {(0.0,) * len(self.bands) ** 2: 0}

        @cache
        def number(ours: Encounter) -> int:
            steps = product(self.bands, repeat=2)
            pattern = tuple([rule.chance((*ours, a, b), wary) if b <= a else 0.0 for a, b in steps])
            return patterns.setdefault(pattern, len(patterns))

        near = range(-FAR, FAR + longest_move + 1)
        moves = range(longest_move + 1)
        table = [[number(blurred(encounter_of(a, m, 0, 0), rule.focus)[:3]) for m in moves] for a in near]
        self._near, self._table, self._goal = near, np.array(table), goal
        self.crash = np.array(list(patterns))
        """[exposure, band before and band after]: the chance of a crash."""
        self.to = cache(self._to)

    def _to(self, lane: int) -> tuple[slice, Numbers]:
        """The positions from which a move may be hit in this lane, and [position, cells]: its exposure."""
        near = self._near
        exposures = self._table[np.clip(lane - np.arange(self._goal), near[0], near[-1]) - near[0]]
        exposed = np.flatnonzero(exposures.any(axis=1)).tolist()
        positions = slice(exposed[0], exposed[-1] + 1) if exposed else slice(0, 0)
        return positions, exposures[positions]

    def dangers(self, within: Chances) -> Chances:
        """[car, exposure, step]: the chance of being hit by each car."""
        dangers: Chances = self.crash @ self.band_changes(within)
        return dangers

    @staticmethod
    def band_changes(within: Chances) -> Chances:
        """[car, band before and band after, step], from what `LaneForecast.within` gives."""
        cars, marks, steps = within.shape
        edges = np.zeros((cars, marks + 2, steps))
        edges[:, 1:-1], edges[:, -1] = within, 1
        # Line up a car's futures from the fastest to the slowest. At each step a band holds a stretch of that
        # line, and the car goes from one band to another in the futures where the two stretches overlap.
        before, after = edges[:, :, None, :-1], edges[:, None, :, 1:]
        overlap = np.minimum(before[:, 1:], after[:, :, 1:]) - np.maximum(before[:, :-1], after[:, :, :-1])
        changes: Chances = np.maximum(overlap, 0)
        return changes.reshape(cars, -1, steps - 1)


class LaneForecast:
    """What follows from one lane's habits. It serves until they change."""

    def __init__(
        self, habits: Habits, stride: int, top_speed: int, horizon: int, exposures: Exposures
    ) -> None:
        self.habits, self.stride, self.horizon, self.exposures = habits, stride, horizon, exposures
        speeds = [top_speed, *map(max, habits.changes), *(key[0] for key in habits.spells)]
        self.speeds = 1 + max([*speeds, *(speed for *_, speed in habits.newcomers)])
        self._covers = _covers(self._speed_changes().tobytes(), self.speeds, stride, horizon)

    def within(self, cars: Sequence[Car], marks: Numbers) -> Chances:
        """[car, mark, steps]: the chance that after so many steps a car's distance is at most the mark."""
        distances, speeds = np.array([(car.distance, car.speed) for car in cars]).T
        # Cars keep their order. So the one in front has to get a cell further, the next two cells, and so on.
        others, places, exists = _queue(len(cars))
        cells = ((distances[others] + places)[:, :, None] - marks) * exists
        within: Chances = self._covered(speeds[others][:, :, None], cells).prod(axis=1)
        return within

    def dangers(self, cars: Sequence[Car], spell: Spell) -> Chances:
        """[car, exposure, step]: the chance of being hit by each car, and last by one now out of sight."""
        unseen = self._unseen[None, spell.speed, spell.quiet]
        if not cars:
            return unseen
        within = self.within(cars, self.exposures.marks)
        return np.concatenate([self.exposures.dangers(within), unseen * within[-1, -1, 1:]])

    def _covered(self, speeds: Numbers, cells: Numbers) -> Chances:
        covered: Chances = self._covers[speeds, np.minimum(np.maximum(cells, 0), self._covers.shape[1] - 1)]
        return covered

    def _speed_changes(self) -> Chances:
        """[speed, next speed]. A speed that it has seldom seen is taken to be as steady as the others."""
        counts = _array(self.habits.changes, self.speeds, self.speeds)
        unsteady = (counts - np.diag(counts.diagonal())).sum() / (counts.sum() or 1)
        neighbours = (np.eye(self.speeds, k=1) + np.eye(self.speeds, k=-1)) * counts.any(axis=0)
        counts += PRIOR_STEPS * (np.eye(self.speeds) + unsteady * neighbours)
        return _shares(counts)

    @cached_property
    def _unseen(self) -> Chances:
        """[spell's speed, quiet, exposure, step]: the chance of being hit by a car now out of sight."""
        habits, exposures, speeds = self.habits, self.exposures, self.speeds
        unseen = np.zeros((speeds, LONG_QUIET + 1, len(exposures.crash), self.horizon))
        if not habits.newcomers:
            return unseen
        spells = _array(habits.spells, speeds, LONG_QUIET + 1, 2)
        # Each count begins with a little of the lane's average, for spells that it has hardly met.
        arrivals, average = spells[..., 1], spells[..., 1].sum() / spells.sum()
        comes = ((arrivals + average) / (spells.sum(axis=2) + 1))[:, :, None]

        after_speed, distance, speed = np.array(list(habits.newcomers)).T
        counts = np.array(list(habits.newcomers.values()))
        weights = (after_speed == np.arange(speeds)[:, None]) * counts + counts / counts.sum()
        hits = exposures.dangers(self._covered(speed[:, None], distance[:, None] - exposures.marks))
        # [spell's speed, ...]: what the cars that come next do, and the speed that the new spell then has.
        next_hits = np.tensordot(weights / (arrivals.sum(axis=1, keepdims=True) + 1), hits, 1)
        next_speed = _shares(weights @ np.eye(speeds)[speed])

        longer = np.minimum(np.arange(LONG_QUIET + 1) + 1, LONG_QUIET)
        later = np.zeros(unseen.shape[:-1])
        for step in range(self.horizon):
            # Either a car comes now and a new spell begins, or the quiet grows longer.
            if_one_comes = next_hits[:, :, step] + next_speed @ later[:, 0]
            unseen[..., step] = later = comes * if_one_comes[:, None] + (1 - comes) * later[:, longer]
        return unseen


@lru_cache(maxsize=8)
def _covers(speed_changes: bytes, speeds: int, stride: int, horizon: int) -> Chances:
    """[speed, cells, steps]: the chance that a car with a free road covers at least so many cells."""
    changes = np.frombuffer(speed_changes).reshape(speeds, speeds)
    speed = np.arange(speeds)[:, None]
    cells = np.arange(min(stride * speeds * horizon, MOST_CELLS) + 2)
    left = np.maximum(cells - stride * speed, 0)
    covers = [np.tile(cells == 0, (speeds, 1)).astype(float)]
    for _ in range(horizon):
        covers.append((changes @ covers[-1])[speed, left])
    return np.stack(covers, axis=-1)


@cache
def _queue(cars: int) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
    """[car, places]: the car so many places in front of it, those places, and whether there is such a car."""
    places = np.arange(min(cars, LONGEST_QUEUE))
    others = np.arange(cars)[:, None] - places
    return others, places, others[:, :, None] >= 0


def _array(counts: dict[Any, float], *shape: int) -> Chances:
    array = np.zeros(shape)
    for key, count in counts.items():
        array[key] = count
    return array


def _shares(counts: Chances) -> Chances:
    shares: Chances = counts / counts.sum(axis=-1, keepdims=True)
    return shares
