"""The maze, as the table of worlds lists it."""

from sim.maps import read_table
from sim.maps.legend import reading
from sim.maze import files, inspection
from sim.maze.layout import MazeScenario
from sim.toml_structs import Settings
from sim.world import Opened, World


class MazeDefinition(World[MazeScenario]):
    scenario_type = MazeScenario
    built_in = {
        "nested": "The paper's second maze: four junctions, three exits",
        "simple": "The paper's first maze: one dead end, one exit",
        "switch": "The simple maze, switched after try 9",
        "random": "Made from the seed, with about 20 junctions",
        "shifting-5": "5 junctions, and an exit that keeps moving",
        "shifting-20": "20 junctions, and an exit that keeps moving",
        "shifting-100": "100 junctions, and an exit that keeps moving",
    }

    @property
    def keys(self) -> tuple[str, ...]:
        return files.KEYS

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[MazeScenario]:
        scenario, drawing = files.read_maze_scenario(settings, text, seed, legend)
        if drawing is None:
            return Opened(scenario, from_seed=True)
        plain = drawing.format in ("giveway", "micromouse") and not drawing.left_out  # as the editor saves it
        return Opened(
            scenario, drawing, reading=() if plain else reading("maze", drawing.legend, drawing.left_out)
        )

    def read_drawing(self, data: bytes, legend: str | None) -> Opened[MazeScenario]:
        scenario, drawing = files.read_maze(read_table(data), legend)
        holes = ["Its holes are walls here. As a grid, they are holes."] * (drawing.format == "frozenlake")
        return Opened(scenario, drawing, reading=reading("maze", drawing.legend, [*drawing.left_out, *holes]))

    def paragraphs(self, scenario: MazeScenario) -> list[list[str]]:
        return files.maze_blocks(scenario)

    def notes(self, scenario: MazeScenario) -> tuple[str, ...]:
        return scenario.notes

    def facts(self, opened: Opened[MazeScenario]) -> dict[str, object]:
        return inspection.maze_facts(opened.scenario, opened.drawing)

    def summary(self, opened: Opened[MazeScenario]) -> list[str]:
        drawing = opened.drawing
        said = opened.reading or (reading("maze", drawing.legend, ()) if drawing else ())
        return inspection.maze_summary(opened.scenario, drawing, said)
