"""The crossing, as the table of worlds lists it."""

from sim.crossing import files, inspection
from sim.crossing.road import Road
from sim.toml_structs import Settings
from sim.world import Opened, World


class CrossingDefinition(World[Road]):
    scenario_type = Road
    built_in = {
        "paper": "The paper's crossing: three lanes of seven cars",
        "rush": "Endless traffic, so waiting it out does not work",
        "boulevard": "Seven lanes, from both sides",
        "wet": "The pedals slip one time in ten",
        "erratic": "Cross cars speed up and slow down",
        "blind": "Cross cars are hidden until ten cells away",
        "storm": "Wet, erratic and blind at once",
    }

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[Road]:
        return Opened(files.read_road(settings))

    def paragraphs(self, scenario: Road) -> list[list[str]]:
        return files.road_blocks(scenario)

    def facts(self, opened: Opened[Road]) -> dict[str, object]:
        return inspection.road_facts(opened.scenario)

    def summary(self, opened: Opened[Road]) -> list[str]:
        return inspection.road_lines(opened.scenario)
