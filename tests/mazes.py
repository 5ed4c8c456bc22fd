"""Mazes for tests, from a drawing."""

from sim.maze.grid import OPEN, Grid
from sim.maze.layout import Maze, MazeScenario


def drawn(*rows, changes=()):
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    grid = Grid.of(len(rows[0]), len(rows), [cell for cell, sign in signs.items() if sign != "#"])
    start = next(cell for cell, sign in signs.items() if sign == "S")
    return MazeScenario(Maze(grid, start, {cell: "exit" for cell, s in signs.items() if s == "E"}), changes)


def with_thin_walls(width, height, floor, walls):
    """Each wall is a cell and one of its sides."""
    cells = [(x, y) for y in range(height) for x in range(width)]
    bits = (sum(OPEN[side] for side in OPEN if (cell, side) in walls) for cell in cells)
    return Grid.of_masks(width, height, bytes(cell in floor for cell in cells), bytes(bits))
