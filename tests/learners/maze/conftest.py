import pytest

from learners.training.run import Run
from sim.maze.layout import MazeScenario
from tests import mazes


@pytest.fixture(scope="session")
def drawn():
    return lambda *rows: mazes.drawn(*rows).maze


@pytest.fixture(scope="session")
def run_in():
    return lambda maze, agent, seed=0: Run.on(MazeScenario(maze), "test", [agent], seed)
