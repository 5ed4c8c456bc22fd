"""The crossing in the numbers of `Crossing-v0`."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from sim.crossing.observation import Action, State, View
from sim.crossing.road import Road

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@cache
def state_encoder() -> "Callable[[Iterable[int]], NDArray[np.float32]]":
    """The environment uses it directly, since making a whole view would slow its step."""
    import numpy as np  # late, because it is slow to import

    return partial(np.fromiter, dtype=np.float32, count=len(State._fields))


class CrossingCoding(NamedTuple):
    road: Road

    @property
    def action_count(self) -> int:
        return 2 * self.road.max_change + 1

    def observation(self, seen: View) -> "NDArray[np.float32]":
        return state_encoder()(seen.state)

    def choice(self, seen: View, action: int) -> Action:
        """The road may since have been edited to allow smaller changes of speed."""
        return min(max(action - self.road.max_change, seen.actions[0]), seen.actions[-1])
