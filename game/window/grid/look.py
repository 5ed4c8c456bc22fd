"""How a grid is being looked at and edited."""

from dataclasses import dataclass, field

from game.session.grid.picture import GridOverview, GridScene
from game.window.board.camera import Camera
from game.window.frame import Frame
from sim.cells import Cell
from sim.grid.board import GridScenario

GridFrame = Frame[GridScenario, GridScene, GridOverview]


class GridCamera(Camera):
    largest_cell = 150
    legible_cell = 0
    """However large a grid is, its values read as colours, so it opens whole."""
    close_cell = 44


@dataclass
class Look:
    """Another run starts afresh."""

    camera: Camera = field(default_factory=GridCamera)
    picked: Cell | None = None
    """For the card, which otherwise follows the robot."""
    carried: Cell | None = None
    """Where the goal or hazard that is being dragged came from."""


@dataclass
class GridEditor:
    tool: str = "wall"
    amounts: dict[str, float] = field(default_factory=dict)
    """By tool: the reward or the wind that the user has set for it."""
    stroke: list[Cell] = field(default_factory=list)
