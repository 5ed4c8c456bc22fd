"""Everything that a user, a schedule or the tour can do to a run. A run logs these and replays them."""

from typing import Literal

from msgspec import Struct

from learners.learner import Value
from sim.maze.layout import Content
from sim.maze.observation import Cell
from sim.maze.resizing import NO_MARGINS, Margins
from sim.scenarios import Scenario

Role = Literal["driver", "supervisor", "robot"]


class Supervise(Struct, frozen=True, tag="supervise"):
    """Switch a supervisor on or off. A driver that has none gets the paper's, knowing nothing."""

    on: bool
    entrant: int = 0


class Tune(Struct, frozen=True, tag="tune"):
    role: Role
    name: str
    value: Value
    entrant: int = 0


class TakeOver(Struct, frozen=True, tag="take_over"):
    """Hand the car or the robot to the player, or back. The learner goes on learning from what happens."""

    on: bool
    entrant: int = 0


class Steer(Struct, frozen=True, tag="steer"):
    """The player's next action, or the index of their next way."""

    choice: int
    entrant: int = 0


class Alter(Struct, frozen=True, tag="alter"):
    """Change maze cells for the rest of this run."""

    contents: tuple[tuple[Cell, Content], ...]


class Edit(Struct, frozen=True, tag="edit"):
    """Change the scenario itself, so that the change outlives a restart."""

    scenario: Scenario
    contents: tuple[tuple[Cell, Content], ...] | None = None
    """What changes in the maze as it now stands. None replaces the whole world."""
    margins: Margins = NO_MARGINS
    """How the maze is first resized. `scenario` and `contents` count cells as they are after that."""


Command = Supervise | Tune | TakeOver | Steer | Alter | Edit
