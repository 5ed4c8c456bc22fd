"""How a maze is being looked at and edited."""

from dataclasses import dataclass, field

from game.session.maze.picture import MazeOverview, MazeScene
from game.window.frame import Frame
from game.window.maze.camera import MazeCamera
from sim.cells import Cell
from sim.maze.layout import Content, MazeScenario

MazeFrame = Frame[MazeScenario, MazeScene, MazeOverview]


@dataclass
class Look:
    """Another run starts afresh."""

    camera: MazeCamera = field(default_factory=MazeCamera)
    picked: list[Cell] = field(default_factory=list)
    watched: Cell | None = None


@dataclass
class MazeEditor:
    tool: Content | None = "wall"
    """None moves the view."""
    stroke: list[Cell] = field(default_factory=list)
    later: bool = False
    after: int = 20
    rooms: int = 10
    loops: float = 0.0
    scrolled: int = 0
