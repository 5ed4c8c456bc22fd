"""Where a robot has been, for the minimap. It is gathered as the run goes, in blocks of cells."""

from collections.abc import Iterable
from itertools import islice
from math import ceil

from game.session.maze.picture import Visited
from learners.training.maze.loop import MazeLoop, MazeRecord
from sim.cells import Cell
from sim.maze.observation import OPPOSITE

BLOCKS_A_SIDE = 80
MOST_TRACED = 3000
"""Of the junctions new to one picture, so many have the corridor that led to them marked too."""


class Footprints:
    """Fast-forward and rewind leave no records, but the loop knows how it came to each junction."""

    def __init__(self, loop: MazeLoop) -> None:
        self.arrivals, grid = loop.arrivals, loop.world.maze.grid
        self.size = grid.width, grid.height
        self.block = ceil(max(self.size) / BLOCKS_A_SIDE)
        self.width, self.height = (ceil(side / self.block) for side in self.size)
        self.blocks = bytearray(self.width * self.height)
        self.counted = 0
        self.record: MazeRecord | None = None

    def fit(self, loop: MazeLoop) -> bool:
        grid = loop.world.maze.grid
        return loop.arrivals is self.arrivals and (grid.width, grid.height) == self.size

    def gather(self, loop: MazeLoop, record: MazeRecord | None) -> Visited:
        maze = loop.world.maze
        fresh = islice(reversed(self.arrivals.items()), len(self.arrivals) - self.counted)
        for number, (cell, heading) in enumerate(fresh):
            if maze.grid.is_floor(cell):
                traced = heading and number < MOST_TRACED and OPPOSITE[heading] in maze.grid.ways(cell)
                self._mark(
                    maze.corridor(cell, None, OPPOSITE[heading]).cells if heading and traced else [cell]
                )
        if record and record is not self.record:
            self._mark(record.cells)
        self.counted, self.record = len(self.arrivals), record
        return Visited(self.block, self.width, self.height, bytes(self.blocks))

    def _mark(self, cells: Iterable[Cell]) -> None:
        for column, row in cells:
            self.blocks[row // self.block * self.width + column // self.block] = 1
