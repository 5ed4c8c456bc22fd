"""Find a scenario by its name or its file."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from sim.errors import InputError
from sim.file_kinds import kind_in, mistaken
from sim.files import MOST_TEXT_BYTES, decoded, read_bytes
from sim.scenario_file import is_scenario_text, read_scenario
from sim.toml_structs import suggestion
from sim.world import Opened, Scenario
from sim.worlds import WORLDS, world_called, world_of

DEFAULT_EPISODES = 300


def scenario_name(world: str, typed: str | None) -> str:
    """What was typed, or else the world's default."""
    default = next(iter(world_called(world).built_in))
    return default if typed is None else typed


def is_built_in(name: str) -> bool:
    return any(name in world.built_in for world in WORLDS.values())


def load_scenario(
    name_or_file: str, seed: int = 0, world: str | None = None, legend: str | None = None
) -> Scenario:
    """A built-in scenario, a scenario file or a maze file. With `world`, it must belong to that one."""
    scenario: Scenario = open_scenario(name_or_file, seed, world, legend).scenario
    return scenario


def open_scenario(
    name_or_file: str, seed: int = 0, world: str | None = None, legend: str | None = None, in_view: str = ""
) -> Opened:
    """The scenario, together with the drawing that it came from.

    With no `world`, a map goes to the world that claims it, or else to the one `in_view` if that takes maps.
    """
    if legend is None and (opened := _named(name_or_file, world)):
        return opened
    path = scenario_path(name_or_file, world)
    data = read_bytes(path, MOST_TEXT_BYTES)
    try:
        opened = _read(data, path.suffix.lower(), seed, world, legend, in_view)
        opened = replace(opened, scenario=world_of(opened.scenario).beside(opened.scenario, path.parent))
        if legend is not None and opened.drawing is None:
            raise InputError("It draws no maze, so it has no use for a legend. Leave the legend out.")
    except InputError as error:
        error.args = f"{name_or_file}: {error}", *error.args[1:]  # a doubt keeps its kind and its data
        raise
    found = opened.scenario.world_name()
    if world and found != world:
        raise InputError(
            f"{name_or_file} is a {found} scenario, not a {world} one. Choose the {found} as the world, "
            f"or one of {', '.join(WORLDS[world].built_in)}."
        )
    return opened


def scenario_path(name_or_file: str, world: str | None) -> Path:
    built_in = {name: one.folder for one in WORLDS.values() for name in one.built_in}
    if name_or_file in built_in:
        return built_in[name_or_file] / f"{name_or_file}.toml"
    path = Path(name_or_file)
    if not name_or_file or (path.name == name_or_file and not path.suffix and not os.path.lexists(path)):
        advice = suggestion(name_or_file.lower(), WORLDS[world].built_in if world else built_in)
        raise InputError(f"There is no scenario or file called {name_or_file!r}. {advice}")
    return path


def _named(name: str, world: str | None) -> Opened | None:
    if is_built_in(name) or not (world or re.search(r":|-v\d+$|\.py$", name)):
        return None
    return next(filter(None, (WORLDS[one].named(name) for one in ([world] if world else WORLDS))), None)


def _read(data: bytes, suffix: str, seed: int, world: str | None, legend: str | None, in_view: str) -> Opened:
    if (kind := kind_in(data)) != "scenario":
        raise InputError(mistaken(kind, "scenario"))
    text = "" if b"\0" in data else decoded(data)
    if is_scenario_text(text) or (suffix == ".toml" and "=" in text):
        return read_scenario(text, seed, legend)
    likeliest = [world] if world else [name for name, one in WORLDS.items() if one.claims(data, legend)]
    for name in filter(None, [*likeliest, in_view, *WORLDS]):
        if opened := WORLDS[name].read_drawing(data, legend):
            return opened
    raise InputError('It is not a scenario file. Begin it with a line such as world = "…".')
