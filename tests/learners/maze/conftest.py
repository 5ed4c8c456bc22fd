import pytest

from learners.training.run import Run
from sim.maze.grid import Grid
from sim.maze.layout import Maze, MazeScenario


@pytest.fixture(scope="session")
def drawn():
    """A maze from rows of `#`, `S`, `E` and floor."""

    def maze(*rows):
        signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "#"}
        start = next(cell for cell, sign in signs.items() if sign == "S")
        exits = {cell: "exit" for cell, sign in signs.items() if sign == "E"}
        return Maze(Grid.of(len(rows[0]), len(rows), signs), start, exits)

    return maze


@pytest.fixture(scope="session")
def run_in():
    return lambda maze, agent, seed=0: Run.on(MazeScenario(maze), "test", [agent], seed)
