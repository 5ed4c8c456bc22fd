"""Tables in JSON, or copied out of a program with each row in brackets or braces."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import structs

from sim.cells import Cell
from sim.errors import InputError
from sim.maps.characters import read_characters
from sim.maps.rows import MOST_ROWS, Row, check_even, is_words, tabled
from sim.maps.table import BLANK, SymbolTable, check_size, either_order
from sim.maps.values import read_values, separator_of, symbol_in

_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_NEXT_MAZE = re.compile(r"[\]}][\s,]*[\]}][\s,]*[\[{]\s*[\[{]")
_OBJECT = re.compile(r'^[ \t]*(?=\{\s*"[^"\n]*"\s*:)', re.M)
_STRING = re.compile(r"""(["'])(.*?)\1""")
_START_KEYS = ("start", "entrance", "entry", "source")
_EXIT_KEYS = ("end", "exit", "goal", "finish", "target")


def read_brackets(text: str) -> SymbolTable | None:
    if not 0 < sum(map(text.count, "[{(")) <= MOST_ROWS:
        return None
    groups = [group for group in _GROUP.findall(text) if re.search(r"""[,\s"']""", group.strip())]
    groups = [group for group in groups if "\n" in group or group.count(",") > 1 or not is_words(group)]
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
    return read_values(rows, separator_of(rows) or ",", listed=True)


def read_json(text: str) -> SymbolTable | None:
    """An object with the maze under some key. Plain lists are read as brackets."""
    opening = _OBJECT.search(text[:2000])
    if not opening:
        return None
    try:
        data = json.JSONDecoder().raw_decode(text, opening.end())[0]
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
    return _with_numbered_ends(structs.replace(_json_table(grids[0]), format="json"), data)


def _json_table(grid: list[Any]) -> SymbolTable:
    if isinstance(grid[0], str):
        return _from_strings(grid)
    rows = [Row(n, [_symbol(value) for value in row], "Row") for n, row in enumerate(grid, 1)]
    check_even(rows)
    return tabled("json", rows, ())


def _from_strings(strings: list[str]) -> SymbolTable:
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
    return isinstance(value, list) and len(value) > 2 and not {list, dict} & set(map(type, value))


def _area(grid: list[Any]) -> int:
    return sum(map(len, grid))


def _symbol(value: object) -> str:
    return (
        BLANK if value is None else str(value).lower() if isinstance(value, bool) else symbol_in(str(value))
    )


def _with_numbered_ends(table: SymbolTable, data: dict[str, Any]) -> SymbolTable:
    places: dict[str, Any] = {
        key.lower(): value for key, value in data.items() if isinstance(value, list | dict)
    }
    given: list[Any] = [
        next((value for key, value in places.items() if key.startswith(keys)), None)
        for keys in (_START_KEYS, _EXIT_KEYS)
    ]
    if not any(given):
        return table
    for x, y in (0, 1), ("x", "y"), ("col", "row"), ("column", "row"):
        with suppress(msgspec.ValidationError, LookupError, TypeError):
            ends = msgspec.convert([[end[x], end[y]] for end in given], tuple[Cell, Cell], strict=False)
            return structs.replace(table, numbered_ends=[ends] if x else either_order(*ends, [0]))
    return structs.replace(
        table, doubt="Its start and exit are not both a pair of numbers, so they will not be used."
    )
