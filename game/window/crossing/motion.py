"""Where the cars are within a step, in cells.

If all moved evenly, a car that is leaving a cell would brush one that is entering it, which the rules
do not call a crash. So in those steps the leaving car clears first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sim.crossing.observation import Car, Drive

CAR_LENGTH = 0.92
CAR_WIDTH = 0.56
CLEAR = (CAR_LENGTH + CAR_WIDTH) / 2 + 0.03
"""Two cars at right angles cannot touch if either is this far from the crossing cell."""
THEY_CLEAR_BY = 0.36
WE_CLEAR_BY = 0.7
IMPACT = 0.22
"""Crashed cars stop this far short of the cell's centre, or one would hide the other."""


@dataclass(frozen=True)
class Poses:
    position: float
    cars: tuple[tuple[Car, float], ...]
    """Each with its distance."""


def at_rest(position: int, cars: Sequence[Car]) -> Poses:
    return Poses(position, tuple((car, car.distance) for car in cars))


def in_motion(experience: Drive, time: float, hidden: tuple[Car, ...] = ()) -> Poses:
    """At a time from 0 to 1. A crash stops both cars on the crossing cell."""
    cars, hit = experience.view.cars + hidden, experience.hit
    start = experience.view.position
    end = hit.lane if hit else experience.after.position
    move = max(end - start - IMPACT * bool(hit), 0)
    leaving = {car.lane: car for car in cars if car.distance == 0 and start < car.lane <= end}
    behind = [car for car in cars if move and car.lane == start and 0 < car.distance <= car.speed]

    ours: list[tuple[float, float]] = []
    if leaving:
        ours.append((THEY_CLEAR_BY, min(THEY_CLEAR_BY * move, min(leaving) - start - CLEAR)))
    if behind:
        ours.append((WE_CLEAR_BY, max(WE_CLEAR_BY * move, CLEAR)))

    def share(lane: int) -> float:
        """Of their speed, that a lane's cars have moved. They keep time together, so they never touch."""
        whole = (hit.distance - IMPACT) / hit.speed if hit and hit.lane == lane else 1.0
        if lane in leaving:
            return _along(
                [(THEY_CLEAR_BY, max(THEY_CLEAR_BY * whole, CLEAR / leaving[lane].speed))], whole, time
            )
        if behind and lane == start:
            nearest = min((car.distance - CLEAR) / car.speed for car in behind)
            return _along([(WE_CLEAR_BY, min(WE_CLEAR_BY, nearest))], whole, time)
        return whole * time

    shares = {lane: share(lane) for lane in {car.lane for car in cars}}
    placed = tuple([(car, car.distance - car.speed * shares[car.lane]) for car in cars])
    return Poses(start + _along(ours, move, time), placed)


def _along(waypoints: list[tuple[float, float]], end: float, time: float) -> float:
    for (from_time, from_place), (to_time, to_place) in pairwise([(0.0, 0.0), *waypoints, (1.0, end)]):
        if time <= to_time:
            return from_place + (to_place - from_place) * (time - from_time) / (to_time - from_time)
    return end
