"""The maze's rules: try after try, a corridor at a time."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec import Struct

from sim.cells import Cell, Direction, by_episode
from sim.counts import Count
from sim.maze.layout import Change, Content, Corridor, Maze, MazeScenario
from sim.maze.observation import Junction, Outcome


class MazeWorld(Struct, dict=True):
    maze: Maze
    changes: tuple[Change, ...]
    cell: Cell
    heading: Direction | None = None
    junction: Junction | None = None
    """The choice that the robot faces, if any."""
    episode: Count = 0
    steps: Count = 0
    """Cells walked in this try."""

    @classmethod
    def begin(cls, scenario: MazeScenario) -> Self:
        world = cls(scenario.maze, scenario.changes, scenario.maze.start)
        world._start_try()
        return world

    def walk(self, way: int | None) -> tuple[Corridor, Outcome | None]:
        """Take one of the junction's ways or, with None where there is no choice, just go on."""
        direction = self.junction.ways[way] if self.junction and way is not None else None
        corridor = self.maze.corridor(self.cell, self.heading, direction)
        length, allowed = len(corridor.cells) - 1, self.maze.step_limit - self.steps
        if length and length > allowed:
            length = max(allowed, 0)
            corridor = Corridor(corridor.cells[: length + 1], None, "junction", None)
        self.steps += length
        self.cell, self.heading, self.junction = corridor.cells[-1], corridor.heading, corridor.junction
        if corridor.reached != "junction":
            return corridor, corridor.reached
        return corridor, ("lost" if length >= allowed else None)

    def next_episode(self) -> None:
        self.episode += 1
        self._start_try()

    def change(self, contents: Iterable[tuple[Cell, Content]]) -> None:
        """Change cells now. The robot is not told."""
        self.maze = self.maze.changed(contents)
        if self.steps and self.maze.grid.is_floor(self.cell):
            self.junction = self.maze.junction(self.cell, self.heading)
        else:
            self._to_start()

    def rebuild(self, maze: Maze) -> None:
        """Put another maze in this one's place, and start the try again."""
        self.maze = maze
        self._to_start()

    def reschedule(self, changes: tuple[Change, ...]) -> None:
        self.changes = changes
        self.__dict__.pop("_due", None)

    @cached_property
    def _due(self) -> dict[int, list[tuple[Cell, Content]]]:
        return by_episode(self.changes)

    def _start_try(self) -> None:
        if due := self._due.get(self.episode):
            # An edit may since have put the start on a cell that was to become a wall.
            start = next((cell for cell, content in reversed(due) if content == "start"), self.maze.start)
            self.maze = self.maze.changed(change for change in due if change != (start, "wall"))
        self._to_start()

    def _to_start(self) -> None:
        self.cell, self.heading, self.steps = self.maze.start, None, 0
        self.junction = self.maze.junction(self.cell, None)
