"""The maze in the numbers of `Maze-v0`."""

from typing import NamedTuple

from sim.cells import Cell, Direction
from sim.maze.observation import HEADINGS, MOST_WAYS, Junction


class MazeCoding(NamedTuple):
    width: int

    @property
    def action_count(self) -> int:
        return MOST_WAYS

    def place(self, cell: Cell, heading: Direction | None) -> int:
        column, row = cell
        return (row * self.width + column) * len(HEADINGS) + HEADINGS[heading]

    def observation(self, seen: Junction) -> int:
        return self.place(seen.cell, seen.heading)

    def choice(self, seen: Junction, action: int) -> int:
        return action % len(seen.ways)
