"""The table of worlds, as training sees them."""

from learners.training.crossing.task import CrossingTask
from learners.training.grid.task import GridTask
from learners.training.gym.task import GymTask
from learners.training.maze.task import MazeTask
from learners.training.task import Task

TASKS: dict[str, Task] = {
    "crossing": CrossingTask(),
    "maze": MazeTask(),
    "grid": GridTask(),
    "gym": GymTask(),
}
