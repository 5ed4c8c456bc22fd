"""The table of worlds."""

from sim.crossing.definition import CrossingDefinition
from sim.errors import InputError
from sim.grid.definition import GridDefinition
from sim.gym.definition import GymDefinition
from sim.maze.definition import MazeDefinition
from sim.world import Scenario, World

WORLDS: dict[str, World] = {
    "crossing": CrossingDefinition(),
    "maze": MazeDefinition(),
    "grid": GridDefinition(),
    "gym": GymDefinition(),
}
"""The first is the one that the window opens on."""


def first_world() -> str:
    return next(iter(WORLDS))


def world_called(name: str) -> World:
    if name not in WORLDS:
        raise InputError(f"There is no world called {name!r}. Choose from {', '.join(WORLDS)}.")
    return WORLDS[name]


def world_of(scenario: Scenario) -> World:
    return WORLDS[scenario.world_name()]
