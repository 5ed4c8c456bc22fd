"""Mazes for tests, from a drawing."""

from sim.maze.grid import Grid
from sim.maze.layout import Maze, MazeScenario


def drawn(*rows, changes=()):
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    grid = Grid.of(len(rows[0]), len(rows), [cell for cell, sign in signs.items() if sign != "#"])
    start = next(cell for cell, sign in signs.items() if sign == "S")
    return MazeScenario(Maze(grid, start, {cell: "exit" for cell, s in signs.items() if s == "E"}), changes)
