"""The crossing in the numbers of `Crossing-v0`."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from sim.crossing.observation import NO_CAR, Action, State, View
from sim.crossing.road import Lane, Road
from sim.crossing.traffic import SEEN_AHEAD
from sim.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@cache
def state_encoder() -> "Callable[..., NDArray[np.float32]]":
    """The environment uses it directly, since making a whole view would slow its step."""
    import numpy as np  # late, because it is slow to import

    return partial(np.fromiter, dtype=np.float32, count=len(State._fields))


def places(lane: Lane) -> int:
    """The most cars that can be coming along it at once."""
    if lane.cars != "endless":
        return lane.cars
    return (SEEN_AHEAD + lane.gaps[1]) // (1 if lane.jitter else lane.gaps[0]) + 1


class CrossingCoding(NamedTuple):
    road: Road
    all_cars: bool = False

    def observing(self, observe: str) -> "CrossingCoding":
        if observe not in ("state", "cars"):
            raise InputError(f"observe cannot be {observe!r}. Give 'state' or 'cars'.")
        return self._replace(all_cars=observe == "cars")

    @property
    def action_count(self) -> int:
        return 2 * self.road.max_change + 1

    def observation(self, seen: View) -> "NDArray[np.float32]":
        if not self.all_cars:
            return state_encoder()(seen.state)
        numbers = list(seen.state)
        for lane in self.road.lanes:
            coming = [car for car in seen.cars if car.lane == lane.at and car.distance > 0][: places(lane)]
            numbers += [number for car in coming for number in (car.distance, car.speed)]
            numbers += [NO_CAR] * 2 * (places(lane) - len(coming))
        return state_encoder()(numbers, count=len(numbers))

    def choice(self, seen: View, action: int) -> Action:
        """The road may since have been edited to allow smaller changes of speed."""
        return min(max(action - self.road.max_change, seen.actions[0]), seen.actions[-1])
