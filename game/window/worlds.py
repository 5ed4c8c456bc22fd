"""The table of worlds, as the window sees them."""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from game.window.board.camera import Lens
from game.window.crossing.view import CrossingView
from game.window.frame import Frame
from game.window.grid.placing import grid_lens
from game.window.grid.view import GridView
from game.window.maze.placing import maze_lens
from game.window.maze.view import MazeView
from game.window.view import WorldView

VIEWS: dict[str, type[WorldView]] = {"crossing": CrossingView, "maze": MazeView, "grid": GridView}
LENSES: dict[str, Callable[[Any, Frame, FRect, float], Lens]] = {"maze": maze_lens, "grid": grid_lens}
"""For the worlds in which a level can have things placed. Each is given its view."""
