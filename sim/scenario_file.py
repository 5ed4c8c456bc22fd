"""Read and write scenario files, which are TOML."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby, pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from sim.crossing.road import Road
from sim.errors import InputError
from sim.maze.formats import read_drawing
from sim.maze.formats.drawing import Drawing
from sim.maze.formats.writing import maze_lines
from sim.maze.generate import generated
from sim.maze.layout import Change, Maze, MazeScenario
from sim.maze.observation import Cell
from sim.maze.placing import placed
from sim.maze.shifting import shifting
from sim.toml_structs import built, parsed, unfenced, written


class Opened(Struct, frozen=True):
    scenario: Road | MazeScenario
    drawing: Drawing | None = None
    """For a drawn maze, its file's own markers."""


class _Head(Struct):
    world: Literal["crossing", "maze"]


class _MazeFile(Struct):
    episodes: Annotated[int, Meta(ge=1)] | None = None
    changes: tuple[Change, ...] = field(default=(), name="change")

    grid: str | None = None
    start: Cell | None = None
    exits: tuple[Cell, ...] | None = None
    dead_ends: tuple[Cell, ...] = ()

    rooms: int | None = None
    loops: float = 0
    junctions: Annotated[int, Meta(ge=0)] | None = None

    shifting: int | None = None


_GOES_WITH = {
    "grid": ("start", "exits", "dead_ends", "change"),
    "rooms": ("loops", "junctions", "change"),
    "shifting": (),
}
"""The three sources of a maze, and the keys that each takes."""
_KEYS = ["world", *(field.encode_name for kind in (Road, _MazeFile) for field in structs.fields(kind))]
_TELLTALE = re.compile(
    r"""^[ \t]*(["']?(world|grid|rooms)["']?[ \t]*=|\[\[[ \t]*[a-z]+[ \t]*\]\])""", re.I | re.M
)


def is_scenario_text(text: str) -> bool:
    return _TELLTALE.search(text) is not None


def read_scenario(text: str, seed: int = 0) -> Opened:
    table = parsed(_without_title(unfenced(text)))
    if "world" not in table and (slips := get_close_matches("world", table, n=1)):
        raise InputError(f"There is no key called {slips[0]!r}. Did you mean world?")
    if built(_Head, {"world": table.pop("world")} if "world" in table else {}).world == "crossing":
        return Opened(_checked_road(built(Road, table)))
    file = built(_MazeFile, table)
    _check_source(list(table))
    if file.shifting is not None:
        scenario = shifting(file.shifting, seed)
        return Opened(structs.replace(scenario, episodes=file.episodes or scenario.episodes))
    if file.rooms is not None:
        return Opened(_scenario(generated(file.rooms, file.loops, seed, file.junctions), [], file))
    drawing = _drawing(file, text)
    needs_exit = file.exits is None and not any(change.becomes == "exit" for change in file.changes)
    return Opened(_scenario(*placed(drawing, needs_exit), file), drawing)


def read_maze(text: str) -> Opened:
    """A maze file, as a scenario in which nothing changes."""
    drawing = read_drawing(text)
    return Opened(_scenario(*placed(drawing), _MazeFile()), drawing)


def scenario_text(scenario: Road | MazeScenario) -> str:
    """A file that reads back as this scenario.

    Notes are worked out again on reading. A change that an edit has made impossible is left out.
    """
    if isinstance(scenario, Road):
        blocks = [['world = "crossing"', *_settings(scenario, but="lane")]]
        blocks += [["[[lane]]", *_settings(lane)] for lane in scenario.lanes]
    else:
        maze, impossible = scenario.maze, dict(_impossible(scenario.maze, scenario.changes))
        dead_ends = sorted(cell for cell, mark in maze.marks.items() if mark == "dead_end")
        keys = {
            "world": "maze",
            "episodes": scenario.episodes,
            "start": maze.start if maze.start in maze.exits else None,  # the grid shows the exit there
            "exits": None if maze.exits else (),
            "dead_ends": dead_ends or None,
        }
        lines = [f"{key} = {written(value)}" for key, value in keys.items() if value is not None]
        blocks = [[*lines, "grid = '''", *maze_lines(maze), "'''"]]
        changes = (change for index, change in enumerate(scenario.changes) if index not in impossible)
        blocks += [["[[change]]", *_settings(change)] for change in changes]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _settings(struct: Struct, but: str = "") -> list[str]:
    values = zip(struct.__struct_encode_fields__, structs.astuple(struct), strict=True)
    return [f"{key} = {written(value)}" for key, value in values if value is not None and key != but]


def _without_title(text: str) -> str:
    """A first line of plain words becomes a comment, unless it may be a setting that lost its = sign."""
    title = re.match(r"\s*(\w+)[^=\n]*\n", text)
    if not title or get_close_matches(title[1].lower(), _KEYS, cutoff=0.8):
        return text
    return f"{text[: title.start(1)]}# {text[title.start(1) :]}"


def _checked_road(road: Road) -> Road:
    for number, lane in enumerate(road.lanes, 1):
        if lane.at > road.length:
            raise InputError(
                f"[[lane]] number {number}: at = {lane.at} is past the end of the road, whose length is "
                f"{road.length}. Move the lane, or raise length."
            )
        for key, (low, high) in {"speeds": lane.speeds, "first": lane.first, "gaps": lane.gaps}.items():
            if low > high:
                raise InputError(
                    f"[[lane]] number {number}: {key} = {[low, high]} is reversed. Write {[high, low]}."
                )
    lanes = sorted(road.lanes, key=lambda lane: lane.at)
    for lane, following in pairwise(lanes):
        if lane.at == following.at:
            raise InputError(f"Two lanes have at = {lane.at}. Give each lane a place of its own.")
    return structs.replace(road, lanes=tuple(lanes))


def _check_source(keys: Sequence[str]) -> None:
    source = next((source for source in _GOES_WITH if source in keys), None)
    if source is None:
        raise InputError("It has no maze. Draw one in grid, or give rooms = 14 to have one generated.")
    for key in keys:
        if key not in (source, "episodes", *_GOES_WITH[source]):
            raise InputError(f"{key} does not go with {source}. Remove one of them.")


def _drawing(file: _MazeFile, text: str) -> Drawing:
    # Blank lines in place of those above the grid give its errors the file's own line numbers.
    opening = re.search(r"""^[ \t]*["']?grid["']?[ \t]*=[ \t]*["']+\n?""", text, re.I | re.M)
    drawing = read_drawing("\n" * text.count("\n", 0, opening.end() if opening else 0) + (file.grid or ""))
    starts = [file.start] if file.start else []
    for key, cells in {"start": starts, "exits": file.exits or (), "dead_ends": file.dead_ends}.items():
        for cell in cells:
            if not drawing.grid.is_floor(cell):
                raise InputError(f"{key}: {list(cell)} is not floor. Cells are [column, row], from [0, 0].")
    exits = list(dict.fromkeys([*drawing.exits, *(file.exits or ())]))
    if both := set(exits).intersection(file.dead_ends):
        raise InputError(f"dead_ends: {list(min(both))} is also an exit. Make it one or the other.")
    return structs.replace(drawing, starts=starts or drawing.starts, exits=exits, dead_ends=file.dead_ends)


def _scenario(maze: Maze, notes: list[str], file: _MazeFile) -> MazeScenario:
    for index, fault in _impossible(maze, file.changes):
        raise InputError(f"[[change]] number {index + 1}: {fault}")
    if maze.shortest is None:
        why = "walls or dead ends cut every exit off from the start" if maze.exits else "it has no exit"
        notes = [*notes, f"The maze has no route: {why}."]
    return MazeScenario(maze, file.changes, file.episodes, tuple(notes))


def _impossible(maze: Maze, changes: Sequence[Change]) -> Iterator[tuple[int, str]]:
    """The index of each change that cannot happen, and why."""
    grid, start, possible = maze.grid, maze.start, []
    for index, change in enumerate(changes):
        if change.after < 0:
            yield index, f"after cannot be {change.after}. Give the number of tries before it, from 0."
        elif not grid.holds(change.cell):
            where = f"cell {list(change.cell)} is outside this {grid.width}×{grid.height} maze"
            yield index, f"{where}. Give [column, row], from [0, 0] to {[grid.width - 1, grid.height - 1]}."
        else:
            possible.append((change.after, index, change))
    for _, group in groupby(sorted(possible), key=lambda entry: entry[0]):
        due = {index: change for _, index, change in group}
        start = next((change.cell for change in reversed(due.values()) if change.becomes == "start"), start)
        for index, change in due.items():
            if change.cell == start and change.becomes == "wall":
                yield index, f"it would turn the start, {list(start)}, into a wall. Move the start first."
