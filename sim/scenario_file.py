"""Read and write scenario files, which are TOML. Each world reads and writes its own keys."""

import re
from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

from sim.crossing import files as crossing_files
from sim.crossing.road import Road
from sim.errors import InputError
from sim.maze import files as maze_files
from sim.maze.formats.legend import Drawing
from sim.maze.layout import MazeScenario
from sim.toml_structs import built, parsed, unfenced


class Opened(Struct, frozen=True):
    scenario: Road | MazeScenario
    drawing: Drawing | None = None
    """For a drawn maze, its file's own markers."""


class _Head(Struct):
    world: Literal["crossing", "maze"]


_KEYS = ["world", *crossing_files.KEYS, *maze_files.KEYS]
_TELLTALE = re.compile(
    r"""^[ \t]*(["']?(world|grid|rooms)["']?[ \t]*=(?![ \t]*(\[|np\.))|\[\[[ \t]*[a-z]+[ \t]*\]\])""",
    re.I | re.M,
)
"""Not `grid = [`, which is a maze copied out of a program."""


def is_scenario_text(text: str) -> bool:
    return _TELLTALE.search(text) is not None


def read_scenario(text: str, seed: int = 0, legend: str | None = None) -> Opened:
    settings = parsed(_without_title(unfenced(text)))
    if "world" not in settings and (slips := get_close_matches("world", settings, n=1)):
        raise InputError(f"There is no key called {slips[0]!r}. Did you mean world?")
    if built(_Head, {"world": settings.pop("world")} if "world" in settings else {}).world == "crossing":
        return Opened(crossing_files.read_road(settings))
    return Opened(*maze_files.read_maze_scenario(settings, text, seed, legend))


def scenario_text(scenario: Road | MazeScenario) -> str:
    """A file that reads back as this scenario."""
    blocks = (
        crossing_files.road_blocks(scenario)
        if isinstance(scenario, Road)
        else maze_files.maze_blocks(scenario)
    )
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _without_title(text: str) -> str:
    """A first line of plain words becomes a comment, unless it may be a setting that lost its = sign."""
    title = re.match(r"\s*(\w+)[^=\n]*\n", text)
    if not title or get_close_matches(title[1].lower(), _KEYS, cutoff=0.8):
        return text
    return f"{text[: title.start(1)]}# {text[title.start(1) :]}"
