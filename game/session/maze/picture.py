"""The maze's part of a picture."""

from msgspec import Struct

from learners.maze.records import Aim, Outlook
from learners.training.maze.loop import MazeRecord
from sim.cells import Area, Cell
from sim.maze.layout import Content, Maze
from sim.maze.observation import Junction, Reached


class MazeFocus(Struct, frozen=True):
    area: Area | None = None
    """The cells on the screen, if they are large enough to carry signs."""
    watched: Cell | None = None
    """Counted from the maze's origin."""


class Sign(Struct, frozen=True):
    junction: Junction
    chances: tuple[float, ...]
    values: tuple[float, ...] | None
    vetoed: tuple[int, ...]
    """The ways that its supervisor would veto."""
    number: int | None
    """Counted from the start, in a maze small enough to count."""


class PlannedPath(Struct, frozen=True):
    aim: Aim
    share: float
    cells: tuple[Cell, ...]


class Visited(Struct, frozen=True):
    """Where a robot has been, in square blocks of cells."""

    block: int
    """A block's side, in cells."""
    width: int
    height: int
    blocks: bytes
    """Row by row: 1 for a block that it has been in."""


class MazeScene(Struct, frozen=True):
    maze: Maze
    origin: Cell
    """Where the cell that was first [0, 0] is, now that the maze may have grown."""
    walked_in: Maze | None
    """The maze that `record` is true of, if the user has changed it since."""
    cell: Cell
    junction: Junction | None
    record: MazeRecord | None
    last_choice: MazeRecord | None
    trail: tuple[Cell, ...]
    visited: Visited
    signs: tuple[Sign, ...]
    crowded: bool
    """Junctions lie side by side here, so only those that the robot has been to have signs."""
    outlook: Outlook
    """Its map holds only the ways in view, and its plans are in `routes`."""
    has_values: bool
    """The robot learns values, in a table or otherwise."""
    mapped: int
    routes: tuple[PlannedPath, ...]


class Watch(Struct, frozen=True):
    """One junction's chances at the start of each try."""

    junction: Junction
    points: tuple[tuple[int, tuple[float, ...]], ...]
    replaying: bool
    """Some of its past has yet to be worked out."""


class MazeOverview(Struct, frozen=True):
    changed: tuple[tuple[Cell, Content], ...]
    """The latest change to the maze, while it is news."""
    watch: Watch | None
    seen: dict[Cell, Reached | None] | None
    """While a player walks the maze: the cells they have been on, and the ends they found there."""
