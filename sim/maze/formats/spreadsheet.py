"""A maze in CSV, as spreadsheets, numpy and pandas save it."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache

from sim.errors import InputError
from sim.maze.formats.drawing import Drawing, Legend, check_size
from sim.maze.formats.rows import Row, even, maze_rows, numbered
from sim.maze.grid import MAX_SIDE

EMPTY = " "
CSV = Legend(
    "csv", "1", "0" + EMPTY, "S2", "FE3",
    "A CSV maze has 1 for a wall, 0 for floor, S or 2 for the start, and F, E or 3 for an exit.",
)  # fmt: skip

_SEPARATORS = ";\t|, "
"""By precedence: a comma may be a decimal one, and a space may only be padding."""
_NUMBER = re.compile(r"\d+([.,]\d*)?(E[+-]?\d+)?")


def sampled(lines: Sequence[str]) -> list[Sequence[str]]:
    """Enough of each line to tell the format by. The first cell may be a label, and the last cut short."""
    rows = _cell_rows([line[:200] for line in lines])
    return [signs[1:-1] if len(signs) > 3 else signs for _, signs in rows]


def _cell_rows(lines: Sequence[str]) -> list[Row]:
    """Each line's cells, up to the last that holds anything."""
    texts = numbered([line.rstrip() for line in lines])
    counts = {sign: sum(sign in row.signs for row in texts) for sign in _SEPARATORS}
    separator = next(sign for sign, count in counts.items() if 2 * count >= max(counts.values()))
    rows, cells_read = [], 0
    for line, text in texts:
        filled = str(text).rstrip(separator + " ")
        try:
            cells = next(csv.reader([filled], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a cell too long to be anything but words
            cells = [filled]
        signs = list(map(_sign, cells))
        while signs and signs[-1] == EMPTY:
            signs.pop()
        rows.append(Row(line, signs))
        cells_read += len(signs)
        if cells_read > 2 * MAX_SIDE**2:  # now, rather than after reading the rest
            check_size(len(signs), len(texts))
    return rows


def read_spreadsheet(lines: Sequence[str]) -> Drawing:
    every_row = _cell_rows(lines)
    rows = maze_rows(_without_labels([row for row in every_row if row.signs]), CSV)
    margin = min(next(n for n, sign in enumerate(signs) if sign != EMPTY) for _, signs in rows)
    rows = [Row(line, "".join(signs[margin:])) for line, signs in rows]
    if any("0" in row.signs for row in rows):
        for line, signs in rows:
            if EMPTY in signs:
                column = margin + signs.index(EMPTY) + 1
                raise InputError(f"Line {line}, column {column} is empty. Put 0 for floor or 1 for a wall.")
        return CSV.drawing(even(rows))
    # With no zeros, floor was left empty, and so may a whole row be.
    texts, width = dict(rows), max(len(row.signs) for row in rows)
    inside = [line for line, _ in every_row if rows[0].line <= line <= rows[-1].line]
    return CSV.drawing([str(texts.get(line, "")).ljust(width) for line in inside])


@lru_cache(maxsize=1024)
def _sign(cell: str) -> str:
    text = cell.strip().strip("'")
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text or EMPTY


def _without_labels(rows: list[Row]) -> list[Row]:
    """Without a row that numbers the columns, or a column that numbers the rows."""
    for index, (_, signs) in enumerate(rows[:5]):
        labels = [sign for sign in signs if sign != EMPTY]
        rest = rows[index + 1 :]
        # A short count, such as 1, 2, 3, is a row of the maze unless the start is elsewhere.
        has_start = any(sign in CSV.start for row in rest for sign in row.signs)
        if _counts(labels, 3 if has_start else 4) and rest:
            rows = rest
            break
        if CSV.signs.issuperset(signs):
            break
    labelled = [row for row in rows if row.signs[0].isdigit()]
    has_start = any(sign in CSV.start for row in labelled for sign in row.signs[1:])
    if _counts([row.signs[0] for row in labelled], 3 if has_start else 4):
        # Emptied and not cut off, so that errors still give the file's own column numbers.
        rows = [Row(line, [EMPTY, *signs[1:]]) for line, signs in rows if len(signs) > 1]
    return rows


def _counts(labels: Sequence[str], least: int) -> bool:
    """Whether these go 0, 1, 2, … or 1, 2, 3, …"""
    return len(labels) >= least and any(
        all(label == str(number) for number, label in enumerate(labels, first)) for first in (0, 1)
    )
