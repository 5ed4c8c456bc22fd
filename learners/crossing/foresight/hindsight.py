"""Was a crash bad luck or a wrong belief? That depends on the last real choice before it."""

from math import ceil

from msgspec import Struct

from learners.crossing.foresight.evidence import Blame, Cause, Hindsight
from sim.counts import Count
from sim.crossing.observation import Car

IMPOSSIBLE = 1e-5
"""A crash that was given less than this chance was not bad luck."""


class LastChoice(Struct, frozen=True):
    """The last action at which there was still a safe one to choose, and what has happened since."""

    risk: float
    overruled: bool
    cars: list[Car]
    """Those that were then in sight."""
    slipped: bool
    steps_ago: Count = 0

    def a_step_later(self, slipped: bool) -> "LastChoice":
        return LastChoice(self.risk, self.overruled, self.cars, self.slipped or slipped, self.steps_ago + 1)

    def hindsight(self, hit: Car, new_kind: bool, stride: int) -> Hindsight:
        then = next((car for car in self.cars if (car.lane, car.number) == (hit.lane, hit.number)), None)
        cause = cause_of(then, self.steps_ago + 1, stride, self.slipped)
        mistaken = new_kind or self.risk < IMPOSSIBLE
        verdict: Blame = "overruled" if self.overruled else "wrong belief" if mistaken else "bad luck"
        return Hindsight(verdict, self.risk, self.steps_ago, cause, new_kind)


def cause_of(car: Car | None, steps: int, stride: int, slipped: bool) -> Cause:
    """Why this car would hit us in the last of so many steps. None is one that is out of sight."""
    if car is None:
        return "unseen"
    due = ceil(car.distance / max(stride * car.speed, 1))
    return "speeds up" if steps < due else "slows" if steps > due > 0 else "slip" if slipped else "holds"
