"""How a maze is being looked at and edited."""

from dataclasses import dataclass, field

from game.session.maze.picture import MazeOverview, MazeScene
from game.window.board.camera import Camera
from game.window.frame import Frame
from sim.cells import Cell
from sim.maze.grid import Grid
from sim.maze.layout import Content, MazeScenario

MazeFrame = Frame[MazeScenario, MazeScene, MazeOverview]


class MazeCamera(Camera):
    editing_margin = 2

    def overhang(self, board: Grid) -> float:
        """An outer wall looks like the background, so most of it may lie outside the room."""
        cells, width = board.cells, board.width
        return 0 if cells[:width].strip(b"\0") or cells[-width:].strip(b"\0") else 0.8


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
