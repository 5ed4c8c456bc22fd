"""The grid, as the table of worlds lists it."""

from sim.grid import files
from sim.grid import legend as legends
from sim.grid.board import GridScenario
from sim.grid.drawings import checked_size, map_scenario
from sim.maps import read_table
from sim.maps.legend import legend_text, reading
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

    def read_drawing(self, data: bytes, legend: str | None) -> Opened[GridScenario]:
        checked_size(table := read_table(data))  # before anyone is asked about its symbols
        meanings = legends.settled(table, legend)
        return Opened(
            map_scenario(table, meanings), meanings, reading=reading("grid", meanings, table.left_out)
        )

    def claims(self, data: bytes, legend: str | None) -> bool:
        return legends.is_only_a_grid(read_table(data), legend)

    def paragraphs(self, scenario: GridScenario) -> list[list[str]]:
        return files.grid_blocks(scenario)

    def notes(self, scenario: GridScenario) -> tuple[str, ...]:
        return scenario.notes

    def facts(self, opened: Opened[GridScenario]) -> dict[str, object]:
        from sim.grid.inspection import grid_facts  # late, because the solver is slow to import

        return grid_facts(opened.scenario) | {"legend": opened.drawing and legend_text(opened.drawing)}

    def summary(self, opened: Opened[GridScenario]) -> list[str]:
        from sim.grid.inspection import grid_summary

        return grid_summary(opened.scenario, opened.reading)
