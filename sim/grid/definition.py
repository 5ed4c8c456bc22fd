"""The grid, as the table of worlds lists it."""

from sim.grid import files
from sim.grid.board import GridScenario
from sim.toml_structs import Settings
from sim.world import Opened, World


class GridDefinition(World[GridScenario]):
    scenario_type = GridScenario
    built_in = {
        "cliff": "The short way runs along a cliff",
        "windy": "A wind blows up through the middle",
        "corners": "Sixteen cells, to watch a planner sweep",
        "four-by-three": "A slippery floor, a prize and a pit",
        "lake": "FrozenLake: thin ice, and holes",
        "blocking": "The way is blocked, and a longer one opens",
        "shortcut": "A shorter way opens, and the old one stays",
    }

    @property
    def keys(self) -> tuple[str, ...]:
        return files.KEYS

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[GridScenario]:
        return Opened(files.read_grid_scenario(settings))

    def paragraphs(self, scenario: GridScenario) -> list[list[str]]:
        return files.grid_blocks(scenario)

    def notes(self, scenario: GridScenario) -> tuple[str, ...]:
        return scenario.notes
