"""The maze, as the table of worlds lists it, and what `check` says of one."""

from sim.maps import read_table
from sim.maps.legend import legend_text, reading
from sim.maze import files
from sim.maze.drawings import maze_lines, read_drawing
from sim.maze.layout import MazeScenario
from sim.maze.placing import placed
from sim.toml_structs import Settings
from sim.words import counted
from sim.world import Opened, World, sketch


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
    keys = files.KEYS

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[MazeScenario]:
        scenario, drawing = files.read_maze_scenario(settings, text, seed, legend)
        if drawing is None:
            return Opened(scenario, from_seed=True)
        plain = drawing.format in ("giveway", "micromouse") and not drawing.left_out  # as the editor saves it
        return Opened(
            scenario, drawing, reading=() if plain else reading("maze", drawing.legend, drawing.left_out)
        )

    def read_drawing(self, data: bytes, legend: str | None) -> Opened[MazeScenario]:
        drawing = read_drawing(read_table(data), legend)
        scenario = files.scenario_of(*placed(drawing))
        holes = ["Its holes are walls here. As a grid, they are holes."] * (drawing.format == "frozenlake")
        return Opened(scenario, drawing, reading=reading("maze", drawing.legend, [*drawing.left_out, *holes]))

    def paragraphs(self, scenario: MazeScenario) -> list[list[str]]:
        return files.maze_blocks(scenario)

    def notes(self, scenario: MazeScenario) -> tuple[str, ...]:
        return scenario.notes

    def facts(self, opened: Opened[MazeScenario]) -> dict[str, object]:
        """Starts, exits and `shortest` are the file's own. `route` is between the ends that are used."""
        scenario, drawing = opened.scenario, opened.drawing
        maze, (starts, exits) = scenario.maze, _markers(opened)
        return {
            "world": "maze",
            "format": drawing.format if drawing else "generated",
            "width": maze.grid.width,
            "height": maze.grid.height,
            "starts": starts,
            "exits": exits,
            "shortest": maze.shortest if starts and exits else None,
            "route": maze.shortest,
            "legend": legend_text(drawing.legend) if drawing else None,
            "changes": len(scenario.changes),
            "episodes": scenario.episodes,
            "notes": list(scenario.notes),
        }

    def summary(self, opened: Opened[MazeScenario]) -> list[str]:
        scenario, drawing = opened.scenario, opened.drawing
        maze, (starts, exits) = scenario.maze, _markers(opened)
        lines = [
            f"A maze of {maze.grid.width}×{maze.grid.height} cells, "
            f"with {counted(starts, 'start', zero='no')} and {counted(exits, 'exit', zero='no')}.",
            *(opened.reading or (reading("maze", drawing.legend, ()) if drawing else ())),
            f"Its format is {drawing.format}." if drawing else "It is generated, here from seed 0.",
            *(["Its walls stand between the cells."] if drawing and drawing.thin_walled else []),
            *sketch(maze_lines(maze)),
            *scenario.notes,
        ]
        if maze.shortest is not None:
            lines.append(f"The shortest route takes {counted(maze.shortest, 'move')}.")
        if scenario.changes:
            first = min(change.after for change in scenario.changes)
            lines.append(
                f"It has {counted(len(scenario.changes), 'scheduled change')}, from after try {first}."
            )
        return lines


def _markers(opened: Opened[MazeScenario]) -> tuple[int, int]:
    drawing = opened.drawing
    return (len(drawing.starts), len(drawing.exits)) if drawing else (1, len(opened.scenario.maze.exits))
