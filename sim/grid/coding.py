"""The grid in the numbers of `Grid-v0`."""

from typing import NamedTuple

from sim.grid.observation import ACTIONS, Action, View


class GridCoding(NamedTuple):
    width: int

    @property
    def action_count(self) -> int:
        return len(ACTIONS)

    def observation(self, seen: View) -> int:
        column, row = seen.cell
        return row * self.width + column

    def choice(self, seen: View, action: int) -> Action:
        return action
