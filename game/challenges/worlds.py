"""The table of the worlds in which things can be placed."""

from game.challenges.board import Board
from game.challenges.grid import GridBoard
from game.challenges.maze import MazeBoard

BOARDS: dict[str, Board] = {"maze": MazeBoard(), "grid": GridBoard()}
