"""What the window is given to draw, and what it says it is looking at. All of it is plain data."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from learners.commands import Role
from learners.learner import Parameter, Value
from learners.maze.records import Aim, Outlook
from learners.training.crossing import CrossingRecord
from learners.training.maze import MazeRecord
from learners.training.state import Moment, Tally
from sim.crossing.observation import Action, View
from sim.maze.layout import Content, Maze
from sim.maze.observation import Cell, Junction, Reached
from sim.scenarios import Scenario, World

TabName = Literal["crossing", "maze", "tour"]
Area = tuple[int, int, int, int]
"""Columns from and up to, then rows from and up to."""


class Focus(Struct, frozen=True):
    """Only this much is worked out for each picture."""

    preview: bool = False
    """The coming decision, for a car that stands still on the screen."""
    area: Area | None = None
    """The maze cells on the screen, if they are large enough to carry signs."""
    watched: Cell | None = None
    """Counted from the maze's origin."""
    recent: bool = False
    """Chart the latest episodes instead of the whole run."""


class Message(Struct, frozen=True):
    text: str
    error: bool = False
    halts: bool = False
    """The run cannot go on, so the window should pause."""


class Part(Struct, frozen=True):
    """A driver, supervisor or robot, with its parameters as they are now."""

    role: Role
    name: str
    title: str
    settings: tuple[tuple[Parameter, Value], ...]


class Rates(Struct, frozen=True):
    """Over a stretch of episodes. A failure is a crash or a dead end; a timeout is a stall or a lost try."""

    succeeded: float
    failed: float
    timed_out: float
    steps: float | None
    """The mean of those that succeeded."""


class Curve(Struct, frozen=True):
    episodes: tuple[int, ...] = ()
    """How many episodes were over at each point."""
    rates: tuple[Rates, ...] = ()


class Sign(Struct, frozen=True):
    junction: Junction
    chances: tuple[float, ...]
    values: tuple[float, ...] | None
    number: int | None
    """Counted from the start, in a maze small enough to count."""


class Route(Struct, frozen=True):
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


class CrossingScene(Struct, frozen=True):
    view: View
    """Now, which after an episode's last step is the start of the next."""
    record: CrossingRecord | None
    upcoming: CrossingRecord | None
    policy: tuple[Action | None, ...]
    """What the driver would do at each position, at this speed and in this traffic."""
    supervising: bool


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
    mapped: int
    routes: tuple[Route, ...]


class EntrantPicture(Struct, frozen=True):
    agent: str
    parts: tuple[Part, ...]
    by_hand: bool
    moved: bool
    """In the latest step. In a race, one that has finished waits."""
    tally: Tally
    recent: Rates | None
    curve: Curve
    scene: CrossingScene | MazeScene

    @property
    def title(self) -> str:
        """With the settings that are not the default, which may be all that tells two racers apart."""
        settings = [
            f"{parameter.dial.symbol or parameter.name} {value if isinstance(value, str) else f'{value:g}'}"
            for part in self.parts
            for parameter, value in part.settings
            if value != parameter.default
        ]
        return ", ".join([" + ".join(part.title for part in self.parts), *settings])


class Watch(Struct, frozen=True):
    """One junction's chances at the start of each try."""

    junction: Junction
    points: tuple[tuple[int, tuple[float, ...]], ...]


class Picture(Struct, frozen=True):
    tab: TabName
    world: World
    name: str
    seed: int
    scenario: Scenario
    moment: Moment
    opened: int
    """Differs between runs."""
    stepped: int
    """Grows with each step that is to be shown in motion."""
    jumped: int
    """Grows whenever the picture changes with no motion."""
    entrants: tuple[EntrantPicture, ...]
    span: tuple[int, int]
    """The episodes that the curves cover."""
    marks: tuple[tuple[int, str], ...]
    changed: tuple[tuple[Cell, Content], ...]
    """The latest change to the maze, while it is news."""
    best: float | None
    best_span: tuple[int, int]
    """The episodes in which the world is as it is now, and so `best` holds."""
    watch: Watch | None
    seen: dict[Cell, Reached | None] | None
    """While a player walks the maze: the cells they have been on, and the ends they found there."""
    departed: bool
    """This is a replay that differs from the recorded run."""
    needs_player: bool
    can_undo: bool
    can_redo: bool


class Kept(Struct, frozen=True):
    """How one open run stands on disk."""

    path: Path | None
    holds_learning: bool
    source: str | None
    """The saved run that it was opened from."""
    pending: bool
    fault: str | None


class Reply(Struct, frozen=True):
    picture: Picture
    messages: tuple[Message, ...]
    asked: bool
    """A call is waiting or under way."""
    busy: bool
    """It is still working, and has more to show if asked again."""
    hurrying: bool
    kept: dict[TabName, Kept]
