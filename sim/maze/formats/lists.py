"""Tables in JSON, or copied out of a program with each row in brackets or braces."""

import json
import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from sim.errors import InputError
from sim.maze.formats.characters import read_characters
from sim.maze.formats.rows import MOST_LINES, Row, check_even, is_words, tabled
from sim.maze.formats.table import BLANK, Table, check_size, either_order
from sim.maze.formats.values import read_values, separator_of, symbol_in
from sim.maze.formats.wall_lists import from_named_walls
from sim.maze.observation import Cell

_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_NEXT_MAZE = re.compile(r"[\]}][\s,]*[\]}][\s,]*[\[{]\s*[\[{]")
_STRING = re.compile(r"""(["'])(.*?)\1""")
_START_KEYS = ("start", "entrance", "entry", "source")
_EXIT_KEYS = ("end", "exit", "goal", "finish", "target")


def read_brackets(text: str) -> Table | None:
    if sum(map(text.count, "[{(")) > MOST_LINES:
        return None
    groups = [group for group in _GROUP.findall(text) if re.search(r"""[,\s"']""", group.strip())]
    groups = [group for group in groups if "\n" in group or not is_words(group)]
    outside = [line for line in _GROUP.sub("", text).split("\n") if not is_words(line)]
    if sum(map(len, groups)) <= len(re.sub(r"\s", "", "".join(outside))):
        return None
    if _NEXT_MAZE.search(text):
        raise InputError("It holds a list of mazes, or of layers. Give each a file of its own.")
    if len(groups) == 1:
        if strings := [found[2] for found in _STRING.finditer(groups[0])]:
            return _from_strings(strings)
        groups = re.split(r"[;\n]", groups[0])  # as in MATLAB
    rows = [Row(n, " ".join(group.split()), "Row") for n, group in enumerate(filter(str.strip, groups), 1)]
    return read_values(rows, separator_of(rows) or ",")


def read_json(text: str) -> Table | None:
    """An object with the maze under some key. Plain lists are read as brackets."""
    if not re.match(r'\s*(```\w*\s*)?\{\s*"[^"\n]*"\s*:', text):
        return None
    try:
        data = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        grids = sorted(_grids(data), key=_area, reverse=True)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON: {error}.") from None
    if not grids:
        raise InputError(
            "Its JSON has no maze: a list of rows, each a string or a list of numbers or symbols."
        )
    if len(grids) > 1 and 2 * _area(grids[1]) > _area(grids[0]):
        raise InputError("Its JSON has several tables, and it is not clear which is the maze. Keep one.")
    check_size(len(grids[0][0]), len(grids[0]))
    if isinstance(grids[0][0][0], dict):
        return structs.replace(from_named_walls(grids[0]), numbered_ends=_numbered_ends(data))
    if isinstance(grids[0][0], str):
        table = _from_strings(grids[0])
    else:
        rows = [Row(n, [_symbol(value) for value in row], "Row") for n, row in enumerate(grids[0], 1)]
        check_even(rows)
        table = tabled("json", rows, ())
    return structs.replace(table, format="json", numbered_ends=_numbered_ends(data))


def _from_strings(strings: list[str]) -> Table:
    rows = [Row(n, string.rstrip(), "Row") for n, string in enumerate(strings, 1) if string.strip()]
    separator = separator_of(rows)
    return read_values(rows, separator) if separator else read_characters(rows, strings)


def _grids(value: Any) -> Iterator[list[Any]]:
    """Each list of rows. Rows of two are taken for the cells of a path."""
    if isinstance(value, list) and len(value) > 1 and all(map(_is_row, value)):
        if len(set(map(type, value))) == 1:
            yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _grids(inner)


def _is_row(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) > 2 and not is_words(value)
    return isinstance(value, list) and len(value) > 2 and list not in map(type, value)


def _area(grid: list[Any]) -> int:
    return sum(map(len, grid))


def _symbol(value: object) -> str:
    return (
        BLANK if value is None else str(value).lower() if isinstance(value, bool) else symbol_in(str(value))
    )


def _numbered_ends(data: dict[str, Any]) -> list[tuple[Cell, Cell]]:
    start, exit = (
        next((value for key, value in data.items() if key.lower().startswith(keys)), None)
        for keys in (_START_KEYS, _EXIT_KEYS)
    )
    match start, exit:
        case [int(), int()], [int(), int()]:
            return either_order(start, exit, [0])
        case {"x": int(x), "y": int(y)}, {"x": int(exit_x), "y": int(exit_y)}:
            return [((x, y), (exit_x, exit_y))]
        case {"col": int(x), "row": int(y)}, {"col": int(exit_x), "row": int(exit_y)}:
            return [((x, y), (exit_x, exit_y))]
    return []
