"""What `giveway check` says of a maze."""

from collections.abc import Sequence

from sim.maps.legend import legend_text
from sim.maze.drawings import Drawing, maze_lines
from sim.maze.layout import Maze, MazeScenario
from sim.words import counted

SKETCH_COLUMNS, SKETCH_LINES = 79, 45
_TITLES = {
    "giveway": "A maze",
    "generated": "A generated maze (here from seed 0)",
    "cs50": "A CS50 maze",
    "micromouse": "A micromouse maze",
    "pacman": "A Pac-Man layout",
    "movingai": "A MovingAI map",
    "frozenlake": "A FrozenLake map",
    "csv": "A CSV maze",
    "text": "A maze",
    "json": "A JSON maze",
    "picture": "A picture of a maze",
    "num": "A micromouse maze (.num)",
    "maz": "A micromouse maze (.maz)",
    "pyamaze": "A pyamaze maze",
    "hex": "A maze in hexadecimal walls",
}


def maze_facts(scenario: MazeScenario, drawing: Drawing | None) -> dict[str, object]:
    """Starts, exits and `shortest` are the file's own. `route` is between the ends that will be used."""
    maze, (starts, exits) = scenario.maze, _markers(scenario, drawing)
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


def maze_summary(scenario: MazeScenario, drawing: Drawing | None, reading: Sequence[str]) -> list[str]:
    maze, (starts, exits) = scenario.maze, _markers(scenario, drawing)
    title = _TITLES[drawing.format if drawing else "generated"]
    lines = [
        f"{title} of {maze.grid.width}×{maze.grid.height} cells, "
        f"with {counted(starts, 'start', zero='no')} and {counted(exits, 'exit', zero='no')}.",
        *reading,
        *(["Its walls stand between the cells."] if drawing and drawing.thin_walled else []),
        *_sketch(maze),
        *scenario.notes,
    ]
    if maze.shortest is not None:
        lines.append(f"The shortest route takes {counted(maze.shortest, 'move')}.")
    if scenario.changes:
        first = min(change.after for change in scenario.changes)
        lines.append(f"It has {counted(len(scenario.changes), 'scheduled change')}, from after try {first}.")
    return lines


def _markers(scenario: MazeScenario, drawing: Drawing | None) -> tuple[int, int]:
    return (len(drawing.starts), len(drawing.exits)) if drawing else (1, len(scenario.maze.exits))


def _sketch(maze: Maze) -> list[str]:
    """The maze as it will be played or, if that would not fit a terminal, its top left corner."""
    lines = maze_lines(maze)
    whole = len(lines) <= SKETCH_LINES and len(lines[0]) <= SKETCH_COLUMNS
    shown = lines if whole else [line[:SKETCH_COLUMNS] for line in lines[: SKETCH_LINES // 3]]
    return ["" if whole else "Its top left corner:", *shown, ""]
