"""A maze at one moment, and a scenario: a maze with the changes that are to come."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct

from sim.cells import Cell, Direction
from sim.counts import Count
from sim.errors import InputError
from sim.maze.grid import Distances, Grid, beside
from sim.maze.observation import Junction, Reached
from sim.world import Scenario

Mark = Literal["exit", "dead_end"]
Content = Literal["exit", "dead_end", "floor", "wall", "start"]
"""What a cell can become. `floor` takes a mark away, which turns a marked junction back into one."""

_CORRIDORS_KEPT = 10_000
"""Enough for the routes in use. An open room has four to a cell, and most are walked only once."""


class Corridor(Struct, frozen=True, gc=False):
    """A walk with no choice in it."""

    cells: tuple[Cell, ...]
    """From the cell it leaves to the one it stops on."""
    heading: Direction | None
    reached: Reached
    junction: Junction | None


class Maze(Struct, frozen=True, dict=True):
    grid: Grid
    start: Cell
    marks: dict[Cell, Mark] = {}

    @property
    def exits(self) -> list[Cell]:
        return [cell for cell, mark in self.marks.items() if mark == "exit"]

    @cached_property
    def distances(self) -> Distances:
        """From the start, to every cell that a try can get to."""
        return self.grid.distances([self.start], stops=self.marks)

    @cached_property
    def shortest(self) -> int | None:
        """Moves to the nearest exit, or None with no route."""
        return min(
            (moves for cell in self.exits if (moves := self.distances.to(cell)) is not None), default=None
        )

    @cached_property
    def step_limit(self) -> int:
        """A try is lost after this many cells."""
        return 4 * len(self.distances.order)

    @cached_property
    def dead_ends(self) -> list[Cell]:
        """Those that a try can get to, marked or not, nearest first."""
        return [cell for cell in self.distances.cells() if self.kind(cell) == "dead_end"]

    def kind(self, cell: Cell) -> Reached | Literal["start", "corridor", "wall"]:
        if not self.grid.is_floor(cell):
            return "wall"
        if cell in self.marks:
            return self.marks[cell]
        sides = len(self.grid.ways(cell))
        if cell == self.start:
            return "junction" if sides > 1 else "start"
        return "junction" if sides > 2 else "corridor" if sides == 2 else "dead_end"

    def junction(self, cell: Cell, heading: Direction | None) -> Junction | None:
        """The choice that a robot has here, if it has one."""
        ways = self.grid.ways(cell, heading)
        return Junction(cell, heading, ways) if len(ways) > 1 and cell not in self.marks else None

    def corridor(self, cell: Cell, heading: Direction | None, way: Direction | None) -> Corridor:
        """Leave a cell by `way` or, with None, go on as far as there is no choice."""
        key = (cell, way) if way else (cell, heading, None)
        corridor = self._corridors.get(key)
        if corridor is None:
            if len(self._corridors) > _CORRIDORS_KEPT:
                self._corridors.clear()
            cells = [cell, beside(cell, way)] if way else [cell]
            corridor = self._corridors[key] = self._follow(cells, way or heading)
        return corridor

    def changed(self, contents: Iterable[tuple[Cell, Content]]) -> Self:
        start, marks, floor = self.start, dict(self.marks), {}
        for cell, content in contents:
            if not self.grid.holds(cell):
                size = f"{self.grid.width}×{self.grid.height}"
                raise InputError(f"Cell {list(cell)} is outside this {size} maze. Cells count from [0, 0].")
            floor[cell] = content != "wall"
            marks.pop(cell, None)
            if content == "start":
                start = cell
            elif content == "exit" or content == "dead_end":
                marks[cell] = content
        if not floor.get(start, True):
            raise InputError(f"The start, {list(start)}, cannot be a wall. Move the start first.")
        return type(self)(self.grid.redrawn(floor), start, marks)

    @cached_property
    def _corridors(self) -> dict[object, Corridor]:
        return {}

    def _follow(self, cells: list[Cell], heading: Direction | None) -> Corridor:
        # A ring with no junction on it never ends, hence the bound.
        while len(cells) <= self.step_limit:
            here = cells[-1]
            ways = self.grid.ways(here, heading)
            if here in self.marks or not ways:
                return Corridor(tuple(cells), heading, self.marks.get(here, "dead_end"), None)
            if len(ways) > 1:
                return Corridor(tuple(cells), heading, "junction", Junction(here, heading, ways))
            heading = ways[0]
            cells.append(beside(here, heading))
        return Corridor(tuple(cells), heading, "junction", None)


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    after: Count
    """How many tries are over when it happens."""
    cell: Cell
    becomes: Content


class MazeScenario(Scenario, frozen=True, tag="maze"):
    maze: Maze
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should be told on opening it, such as where a missing start was placed."""
