"""The maze in the numbers of `Maze-v0`."""

from typing import NamedTuple

from sim.cells import OFFSETS, Cell, Direction
from sim.maze.observation import Junction

HEADINGS = {heading: number for number, heading in enumerate((None, *OFFSETS))}
MOST_WAYS = len(OFFSETS)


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
