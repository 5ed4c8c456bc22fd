"""The table of worlds, as the window sees them."""

from game.window.crossing.view import CrossingView
from game.window.grid.view import GridView
from game.window.gym.view import GymView
from game.window.maze.view import MazeView
from game.window.view import WorldView

VIEWS: dict[str, type[WorldView]] = {
    "crossing": CrossingView,
    "maze": MazeView,
    "grid": GridView,
    "gym": GymView,
}
