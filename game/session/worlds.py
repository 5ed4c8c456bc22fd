"""The table of worlds, as a session sees them."""

from game.session.crossing.presenter import CrossingPresenter
from game.session.grid.presenter import GridPresenter
from game.session.gym.presenter import GymPresenter
from game.session.maze.presenter import MazePresenter
from game.session.showing.presenter import Presenter

PRESENTERS: dict[str, type[Presenter]] = {
    "crossing": CrossingPresenter,
    "maze": MazePresenter,
    "grid": GridPresenter,
    "gym": GymPresenter,
}
