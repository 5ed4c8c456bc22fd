"""A maze's part of a scenario file."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from sim.cells import Cell
from sim.counts import Count
from sim.errors import InputError
from sim.maps import text_table
from sim.maze.drawings import Drawing, maze_lines, read_drawing
from sim.maze.generate import generated
from sim.maze.layout import Change, Maze, MazeScenario
from sim.maze.placing import placed
from sim.maze.shifting import shifting
from sim.toml_structs import Settings, built, setting_lines, written


class _MazeFile(Struct):
    episodes: Annotated[int, Meta(ge=1)] | None = None
    changes: tuple[Change, ...] = field(default=(), name="change")

    grid: str | None = None
    legend: str | None = None
    start: Cell | None = None
    exits: tuple[Cell, ...] | None = None
    dead_ends: tuple[Cell, ...] = ()

    rooms: int | None = None
    loops: float = 0
    junctions: Count | None = None

    shifting: int | None = None


_GOES_WITH = {
    "grid": ("legend", "start", "exits", "dead_ends", "change"),
    "rooms": ("loops", "junctions", "change"),
    "shifting": (),
}
"""The three sources of a maze, and the keys that each takes."""
KEYS = _MazeFile.__struct_encode_fields__


def read_maze_scenario(
    settings: Settings, text: str, seed: int, legend: str | None
) -> tuple[MazeScenario, Drawing | None]:
    """`text` is the file that the settings came from, and `legend` overrides its own."""
    file = built(_MazeFile, settings)
    _check_source(list(settings))
    if file.shifting is not None:
        scenario = shifting(file.shifting, seed)
        return structs.replace(scenario, episodes=file.episodes or scenario.episodes), None
    if file.rooms is not None:
        maze = generated(file.rooms, file.loops, seed, file.junctions)
        return scenario_of(maze, [], file.changes, file.episodes), None
    drawing = _drawing(file, text, file.legend if legend is None else legend)
    needs_exit = file.exits is None and not any(change.becomes == "exit" for change in file.changes)
    return scenario_of(*placed(drawing, needs_exit), file.changes, file.episodes), drawing


def maze_blocks(scenario: MazeScenario) -> list[list[str]]:
    """The lines of a file that reads back as this scenario, in paragraphs.

    Notes are worked out again on reading. A change that an edit has made impossible is left out.
    """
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
    return blocks + [["[[change]]", *setting_lines(change)] for change in changes]


def _check_source(keys: Sequence[str]) -> None:
    source = next((source for source in _GOES_WITH if source in keys), None)
    if source is None:
        raise InputError("It has no maze. Draw one in grid, or give rooms = 14 to have one generated.")
    for key in keys:
        if key not in (source, "episodes", *_GOES_WITH[source]):
            raise InputError(f"{key} does not go with {source}. Remove one of them.")


def _drawing(file: _MazeFile, text: str, legend: str | None) -> Drawing:
    # Blank lines in place of those above the grid give its errors the file's own line numbers.
    opening = re.search(r"""^[ \t]*["']?grid["']?[ \t]*=[ \t]*["']+\n?""", text, re.I | re.M)
    above = "\n" * text.count("\n", 0, opening.end() if opening else 0)
    drawing = read_drawing(text_table(above + (file.grid or "")), legend)
    starts = [file.start] if file.start else []
    for key, cells in {"start": starts, "exits": file.exits or (), "dead_ends": file.dead_ends}.items():
        for cell in cells:
            if not drawing.grid.is_floor(cell):
                raise InputError(f"{key}: {list(cell)} is not floor. Cells are [column, row], from [0, 0].")
    exits = list(dict.fromkeys([*drawing.exits, *(file.exits or ())]))
    if both := set(exits).intersection(file.dead_ends):
        raise InputError(f"dead_ends: {list(min(both))} is also an exit. Make it one or the other.")
    return structs.replace(drawing, starts=starts or drawing.starts, exits=exits, dead_ends=file.dead_ends)


def scenario_of(
    maze: Maze, notes: list[str], changes: tuple[Change, ...] = (), episodes: int | None = None
) -> MazeScenario:
    for index, fault in _impossible(maze, changes):
        raise InputError(f"[[change]] number {index + 1}: {fault}")
    if maze.shortest is None:
        why = "walls or dead ends cut every exit off from the start" if maze.exits else "it has no exit"
        notes = [*notes, f"The maze has no route: {why}."]
    return MazeScenario(maze, changes, tuple(notes), episodes=episodes)


def _impossible(maze: Maze, changes: Sequence[Change]) -> Iterator[tuple[int, str]]:
    """The index of each change that cannot happen, and why."""
    grid, start, possible = maze.grid, maze.start, []
    for index, change in enumerate(changes):
        if not grid.holds(change.cell):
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
