"""Tables with one character for each cell."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile
from math import gcd

from sim.errors import InputError
from sim.maps.rows import Row, check_even, maze_rows, numbered, tabled
from sim.maps.signs import SOLID, lacks_floor
from sim.maps.table import BLANK, SymbolTable, check_size

_HEADER_LINE = re.compile(r"\s*(height|width)\s+(\d{1,9})\s*", re.I)


def read_characters(every_row: Sequence[Row], lines: Sequence[str] = ()) -> SymbolTable:
    """`lines` are the rows as the file has them, with the spaces at their ends."""
    rows = maze_rows(without_lake_notes(every_row))
    texts = {row.number: str(row.symbols) for row in rows}
    used = {symbol for text in texts.values() for symbol in set(text.strip())}
    indent = min(len(text) - len(text.lstrip()) for text in texts.values())
    width = max(map(len, texts.values()))
    pitch = _pitch([text[indent:] for text in texts.values()])
    filler = "%" if "%" in used else BLANK
    left = {text[indent] for text in texts.values()}
    spaces_are_floor = (used | left) & {*SOLID, BLANK, "%"} or used <= set("SEse.") or lacks_floor(used)
    if not spaces_are_floor:
        check_even([row._replace(symbols=row.symbols[indent:]) for row in rows])
    elif filler == BLANK and pitch == 1 and lines:
        width, texts = _with_outer_spaces(texts, lines)
        # Spaces at the left are floor in CS50. Elsewhere, behind an unbroken wall, they are indentation.
        if used.intersection("ABab") or len({text[indent] for text in texts.values()}) > 1:
            indent = 0
    check_size((width - indent) // pitch, len(texts))
    full = [Row(n, texts[n].ljust(width, filler)[indent::pitch], rows[0].unit) for n in sorted(texts)]
    return tabled("text", full, every_row, indent)


def _pitch(texts: Sequence[str]) -> int:
    """How far apart the cells stand. It is 1 unless they are spaced out, as in `# # S #`."""
    pitch = 0
    for text in texts:
        pitch = gcd(pitch, *(column for column, symbol in enumerate(text) if symbol != BLANK))
        if pitch == 1:
            break
    filled = max(len(text.split()) for text in texts)
    return pitch if len(texts) > 2 and filled > 2 and max(map(len, texts)) == (filled - 1) * pitch + 1 else 1


def _with_outer_spaces(texts: dict[int, str], lines: Sequence[str]) -> tuple[int, dict[int, str]]:
    """The width and the rows, with those spaces at the right and blank lines that were typed as floor."""

    def floor_rows(width: int) -> dict[int, str]:
        first, last, floor = min(texts), max(texts), BLANK * width
        while first > 1 and lines[first - 2] == floor:
            first -= 1
        while last < len(lines) and lines[last] == floor:
            last += 1
        return {number: floor for number in range(first, last + 1) if lines[number - 1] == floor}

    width = max(map(len, texts.values()))
    padded, *others = {len(lines[number - 1]) for number in texts}
    if not others and (any(len(text) < width for text in texts.values()) or floor_rows(padded)):
        width = padded
    return width, texts | floor_rows(width)


def without_lake_notes(rows: Sequence[Row]) -> Sequence[Row]:
    """Notes follow a FrozenLake map after a blank line, and may quote it."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        goes_on = len(row.symbols) == len(above.symbols) and "S" not in row.text.upper()
        if row.number > above.number + 1 and not goes_on:
            letters = ({one.upper() for one in set(line.symbols)} for line in reversed(rows[:index]))
            if {"S", "G"} <= set().union(*takewhile(set("SFHG").issuperset, letters)):
                return rows[:index]
    return rows


def read_moving_ai(lines: Sequence[str]) -> SymbolTable | None:
    head = [line.strip().lower() for line in islice(filter(str.strip, lines), 40)]
    stated = {match[1]: int(match[2]) for line in head if (match := _HEADER_LINE.fullmatch(line))}
    if not stated or not any(line == "map" or line.startswith("type") for line in head):
        return None
    if "map" not in head:
        raise InputError("Its MovingAI header has no end. Put a line that says map above the first row.")
    check_size(stated.get("width", 0), stated.get("height", 0))
    body = maze_rows(numbered(map(str.strip, lines))[head.index("map") + 1 :])
    check_even(body)
    for side, cells in (("height", len(body)), ("width", len(body[0].symbols))):
        if stated.get(side, cells) != cells:
            raise InputError(
                f"Its header says {side} {stated[side]}, but the map's {side} is {cells}. "
                "Check that the file is whole, or correct the header."
            )
    return tabled("movingai", body, ())
