"""How a maze is fitted to its stage."""

from game.window.board.camera import Camera
from sim.maze.grid import Grid


class MazeCamera(Camera):
    editing_margin = 2

    def overhang(self, board: Grid) -> float:
        """An outer wall looks like the background, so most of it may lie outside the room."""
        cells, width = board.cells, board.width
        return 0 if cells[:width].strip(b"\0") or cells[-width:].strip(b"\0") else 0.8
