"""The crossing in the numbers of `Crossing-v0`."""

from typing import TYPE_CHECKING, NamedTuple

from sim.crossing.observation import Action, View
from sim.crossing.road import Road

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class CrossingCoding(NamedTuple):
    road: Road

    @property
    def action_count(self) -> int:
        return 2 * self.road.max_change + 1

    def observation(self, seen: View) -> "NDArray[np.float32]":
        import numpy as np

        return np.fromiter(seen.state, np.float32)

    def choice(self, seen: View, action: int) -> Action:
        """The road may since have been edited to allow smaller changes of speed."""
        return min(max(action - self.road.max_change, seen.actions[0]), seen.actions[-1])
