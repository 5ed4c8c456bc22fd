"""Where the stage has its cells, for a level in which things are placed on them."""

from pygame import FRect

from game.window.board.camera import Lens
from game.window.maze.look import MazeFrame
from game.window.maze.view import MazeView


def maze_lens(view: MazeView, frame: MazeFrame, rect: FRect, scale: float) -> Lens:
    scene = frame.picture.entrants[0].scene
    return view.look.camera.lens(scene.maze.grid, rect, scale, scene.cell)
