"""Formats that list each cell's four walls. Neighbours that agree on them confirm the format."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from math import isqrt

from msgspec import structs

from sim.cells import Cell
from sim.errors import InputError
from sim.maps.rows import Row, left_out, numbered
from sim.maps.table import BLANK, EAST, NORTH, SOUTH, WEST, SymbolTable, check_size, wall_bits
from sim.maps.values import symbol_in

_NUM_LINE = re.compile(r"\s*(\d{1,4})[\s,;]+(\d{1,4})" + r"[\s,;]+([01])" * 4 + r"[\s,;]*")
_HEX_LINE = re.compile(r"[0-9A-F]{2,}", re.I)
_PAIR = re.compile(r"\(?(\d{1,4}), ?(\d{1,4})\)?")


def read_maz(data: bytes) -> SymbolTable | None:
    """A byte for each cell, column by column from the bottom left."""
    if len(data) not in (16**2, 32**2) or max(data) > 15:
        return None
    side = isqrt(len(data))
    rows = [data[y::side] for y in reversed(range(side))]
    return _table("maz", rows) if _agree(rows) else None


def read_num(lines: Sequence[str]) -> SymbolTable | None:
    """A line for each cell: x, y from the bottom left, then 1 for a wall north, east, south and west."""
    if not any(map(_NUM_LINE.fullmatch, lines[:40])):
        return None
    listed = [tuple(map(int, found.groups())) for line in lines if (found := _NUM_LINE.fullmatch(line))]
    walls = {(x, y): wall_bits(*sides) for x, y, *sides in listed}
    # In a maze that is six cells wide, the first two numbers repeat.
    if len(walls) < max(len(listed), 9):
        return None
    top = max(y for _, y in walls)
    rows = _rows({(x, top - y): bits for (x, y), bits in walls.items()}, lambda x, y: f"{x} {top - y}")
    if not _agree(rows):
        raise InputError(
            "Its cells disagree about the walls between them. Give x, y, north, east, south, west."
        )
    return _table("num", rows)


def read_pyamaze(lines: Sequence[str]) -> SymbolTable | None:
    """A line for each cell: (row, column) from (1, 1), then 1 for each side that is open."""
    first = next((n for n, line in enumerate(lines[:40]) if _is_pyamaze_header(line)), None)
    if first is None:
        return None
    separator = max(",;\t|", key=lines[first].count)
    walls = {}
    with suppress(csv.Error):  # what it leaves unread is named below
        header, *rows = csv.reader(lines[first:], delimiter=separator, skipinitialspace=True)
        for row in rows:
            named = {name.strip().upper(): symbol_in(value) for name, value in zip(header, row, strict=False)}
            sides = [named.get(side) for side in "NESW"]
            if (found := _PAIR.fullmatch(named.get("CELL", ""))) and set(sides) <= {"0", "1"}:
                walls[int(found[2]) - 1, int(found[1]) - 1] = wall_bits(*(side == "0" for side in sides))
    if not walls or min(map(min, walls)) < 0:
        raise InputError('Below its header, pyamaze\'s CSV needs lines such as "(1, 1)",1,0,0,1.')
    return _table("pyamaze", _rows(walls, lambda x, y: f"({y + 1}, {x + 1})"))


def read_hex(lines: Sequence[str]) -> SymbolTable | None:
    """A hexadecimal digit for each cell. Two lines of x,y may follow, for the start and the exit."""
    digits = [Row(n, line.strip()) for n, line in enumerate(lines, 1) if _HEX_LINE.fullmatch(line.strip())]
    even = [row for row in digits if len(row.symbols) == len(digits[0].symbols)]
    texts = [str(row.symbols) for row in even]
    if len(texts) < 2 or any(int(digit, 16) & NORTH == 0 for digit in texts[0][1:-1]):
        return None
    check_size(len(texts[0]), len(texts))
    rows = [bytes.fromhex("0" + "0".join(text)) for text in texts]
    if len(set(b"".join(rows))) < 5 or not _agree(rows):
        return None
    ends = [(int(found[1]), int(found[2])) for line in lines if (found := _PAIR.fullmatch(line.strip()))]
    numbered_ends = [(ends[0], ends[1])] if len(ends) == 2 else ()
    others = [row for row in numbered(lines) if not _PAIR.fullmatch(row.text.strip())]
    return structs.replace(_table("hex", rows), numbered_ends=numbered_ends, left_out=left_out(others, even))


def _is_pyamaze_header(line: str) -> bool:
    return {"CELL", *"NESW"} <= set(re.findall(r"\w+", line[:200].upper()))


def _rows(walls: Mapping[Cell, int], spelled: Callable[[int, int], str]) -> list[bytes]:
    width, height = (max(numbers) + 1 for numbers in zip(*walls, strict=True))
    check_size(width, height)
    try:
        return [bytes(walls[x, y] for x in range(width)) for y in range(height)]
    except KeyError as error:
        raise InputError(
            f"It has no line for the cell {spelled(*error.args[0])}. Is the file whole?"
        ) from None


def _agree(rows: Sequence[bytes]) -> bool:
    """Nearly all must: files typed by hand have a few walls that only one side knows of."""
    same = [bool(left & EAST) == bool(right & WEST) for row in rows for left, right in pairwise(row)]
    for upper, lower in pairwise(rows):
        same += [bool(up & SOUTH) == bool(down & NORTH) for up, down in zip(upper, lower, strict=True)]
    return sum(same) >= 0.95 * len(same)


def _table(format: str, rows: Sequence[bytes]) -> SymbolTable:
    return SymbolTable.of(format, [BLANK * len(row) for row in rows], b"".join(rows))
