"""Find a scenario by its name or its file."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from sim.crossing.road import Road
from sim.maze.grid import Grid
from sim.maze.layout import Change, Maze, MazeScenario

World = Literal["crossing", "maze"]
Scenario = Road | MazeScenario

BUILT_IN: dict[World, dict[str, str]] = {
    "crossing": {
        "paper": "The paper's crossing: three lanes of seven cars",
        "rush": "Endless traffic, so waiting it out does not work",
        "boulevard": "Seven lanes, from both sides",
    },
    "maze": {
        "nested": "The paper's second maze: four junctions, three exits",
        "simple": "The paper's first maze: one dead end, one exit",
        "switch": "The simple maze, switched after try 9",
        "random": "Made from the seed, with about 20 junctions",
        "shifting-5": "5 junctions, and an exit that keeps moving",
        "shifting-20": "20 junctions, and an exit that keeps moving",
        "shifting-100": "100 junctions, and an exit that keeps moving",
    },
}
"""Each world's scenarios and what they are for. The first is the default."""
PAPER_MAZES = ("simple", "switch", "nested")
DEFAULT_EPISODES = 300


def world_of(scenario: Scenario) -> World:
    return "crossing" if isinstance(scenario, Road) else "maze"


def load_scenario(name_or_file: str, seed: int = 0, world: World | None = None) -> Scenario:
    """A built-in scenario, a scenario file or a maze file. With `world`, it must belong to that one."""
    built_in = any(name_or_file in names for names in BUILT_IN.values())
    path = Path(__file__).parent / "builtin" / f"{name_or_file}.toml" if built_in else Path(name_or_file)
    table = tomllib.loads(path.read_text("utf-8-sig"))
    if table["world"] == "crossing":
        return msgspec.convert(table, Road)
    rows = table["grid"].splitlines()
    signs = {(column, row): sign for row, line in enumerate(rows) for column, sign in enumerate(line)}
    grid = Grid.of(max(map(len, rows)), len(rows), [cell for cell, sign in signs.items() if sign != "#"])
    start = next(cell for cell, sign in signs.items() if sign == "S")
    maze = Maze(grid, start, {cell: "exit" for cell, sign in signs.items() if sign == "E"})
    changes = msgspec.convert(table.get("change", ()), tuple[Change, ...])
    return MazeScenario(maze, changes, table.get("episodes"))
