"""Find a scenario by its name or its file."""

import os
from pathlib import Path
from typing import Literal

from sim.crossing.road import Road
from sim.errors import InputError
from sim.files import MOST_TEXT_BYTES, SAVED_RUN_SIGNATURE, read_bytes, tidied
from sim.maze.files import read_maze
from sim.maze.formats import binary_table, text_table
from sim.maze.layout import MazeScenario
from sim.scenario_file import Opened, is_scenario_text, read_scenario
from sim.toml_structs import suggestion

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
MOST_LINES = 200_000


def world_of(scenario: Scenario) -> World:
    return "crossing" if isinstance(scenario, Road) else "maze"


def scenario_name(world: World, typed: str | None) -> str:
    """What was typed, or else the world's default."""
    if world not in BUILT_IN:
        raise InputError(f"There is no world called {world!r}. Choose from {', '.join(BUILT_IN)}.")
    return next(iter(BUILT_IN[world])) if typed is None else typed


def load_scenario(
    name_or_file: str, seed: int = 0, world: World | None = None, legend: str | None = None
) -> Scenario:
    """A built-in scenario, a scenario file or a maze file. With `world`, it must belong to that one."""
    return open_scenario(name_or_file, seed, world, legend).scenario


def open_scenario(
    name_or_file: str, seed: int = 0, world: World | None = None, legend: str | None = None
) -> Opened:
    """The scenario, together with the drawing that it came from."""
    path = _path(name_or_file, world)
    data = read_bytes(path, MOST_TEXT_BYTES)
    try:
        opened = _read(data, path.suffix.lower(), seed, legend)
        if legend is not None and opened.drawing is None:
            raise InputError("It draws no maze, so it has no use for a legend. Leave the legend out.")
    except InputError as error:
        error.args = f"{name_or_file}: {error}", *error.args[1:]  # a doubt keeps its kind and its data
        raise
    found = world_of(opened.scenario)
    if world and found != world:
        raise InputError(
            f"{name_or_file} is a {found} scenario, not a {world} one. Choose the {found} as the world, "
            f"or one of {', '.join(BUILT_IN[world])}."
        )
    return opened


def _path(name_or_file: str, world: World | None) -> Path:
    built_in = [name for names in BUILT_IN.values() for name in names]
    if name_or_file in built_in:
        return Path(__file__).parent / "builtin" / f"{name_or_file}.toml"
    path = Path(name_or_file)
    if not name_or_file or (path.name == name_or_file and not path.suffix and not os.path.lexists(path)):
        advice = suggestion(name_or_file.lower(), BUILT_IN[world] if world else built_in)
        raise InputError(f"There is no scenario or file called {name_or_file!r}. {advice}")
    return path


def _read(data: bytes, suffix: str, seed: int, legend: str | None) -> Opened:
    if data.startswith(SAVED_RUN_SIGNATURE):
        raise InputError("It is a saved run, not a scenario or a maze. Open it with --resume or Ctrl+O.")
    if table := binary_table(data):
        return Opened(*read_maze(table, legend))
    text = _text(data)
    if is_scenario_text(text) or (suffix == ".toml" and "=" in text):
        return read_scenario(text, seed, legend)
    return Opened(*read_maze(text_table(text), legend))


def _text(data: bytes) -> str:
    """With Unix line ends. Bytes that are not UTF-8 do no harm in a title or a comment."""
    text = tidied(data.decode("utf-8-sig", errors="replace"))
    if not text.strip():
        raise InputError("It is empty. Draw a maze in it, or write a scenario.")
    if text.count("\n") > MOST_LINES:
        raise InputError(
            f"It is over the limit of {MOST_LINES:,} lines. Check that it is the file you meant."
        )
    return text
