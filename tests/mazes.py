"""Mazes for tests, from a drawing."""

from sim.maze.grid import OPEN, Grid
from sim.maze.layout import Maze, MazeScenario
from sim.maze.observation import Passage


def drawn(*rows, changes=()):
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    grid = Grid.of(len(rows[0]), len(rows), [cell for cell, sign in signs.items() if sign != "#"])
    start = next(cell for cell, sign in signs.items() if sign == "S")
    return MazeScenario(Maze(grid, start, {cell: "exit" for cell, s in signs.items() if s == "E"}), changes)


def passage(junction, way, reached, there=None, outcome=None):
    outcome = outcome or (None if reached == "junction" else reached)
    told = float(reached == "exit"), there or junction, outcome, reached == "dead_end", reached != "junction"
    return Passage(junction, way, *told, length=1, reached=reached, cell=(there or junction).cell, next=there)


def with_thin_walls(width, height, floor, walls):
    """Each wall is a cell and one of its sides."""
    cells = [(x, y) for y in range(height) for x in range(width)]
    bits = (sum(OPEN[side] for side in OPEN if (cell, side) in walls) for cell in cells)
    return Grid.of_masks(width, height, bytes(cell in floor for cell in cells), bytes(bits))
