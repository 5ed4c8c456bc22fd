"""Tables of separated values, as spreadsheets, numpy and pandas save them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase
from unicodedata import normalize

from msgspec import structs

from sim.errors import InputError
from sim.maps.characters import read_characters, without_lake_notes
from sim.maps.rows import Row, check_even, is_words, left_out, maze_rows, tabled
from sim.maps.signs import ENDS, lacks_floor
from sim.maps.table import BLANK, MAX_SIDE, SymbolTable, border, check_size

_SEPARATORS = ";\t|,"
"""By precedence: a comma may be a decimal one."""
_DECIMAL = re.compile(r"[-+]?\d{1,9}([.,]\d{0,20})?(e[+-]?0\d?)?", re.I)
_SPACED_VALUE = re.compile(r"""["']?(\S|([-+−]\d+|\d{1,3})([.,]\d*)?(e[+-]?\d+)?|true|false)["']?""", re.I)
_VALUE = re.compile(r"""[\w.+"' -]{2,}""")
_LINES_SAMPLED = 60
_COLUMNS_SAMPLED = 2000


def separator_of(rows: Sequence[Row]) -> str | None:
    """What stands between the cells, or None if each character is a cell."""
    sample = [str(row.symbols[:_COLUMNS_SAMPLED]) for row in rows[:_LINES_SAMPLED]]
    sample = [text.strip(BLANK) for text in sample if not is_words(text)]
    for separator in _SEPARATORS:
        # Weighed by length, so that a few lines of sizes do not count.
        if 2 * sum(len(text) for text in sample if _is_split(text, separator)) > sum(map(len, sample)):
            return separator
    return BLANK if _is_spaced(sample) else None


def _is_split(text: str, separator: str) -> bool:
    """Whether it stands between most of a line's values, and is not a symbol in a drawing."""
    if separator == "|" and re.search(r"  |_|--", text):
        return False
    shortened = _VALUE.sub("_", text if separator == "," else text.replace(",", "."))
    return 4 * text.count(separator) >= len(shortened)


def _is_spaced(sample: Sequence[str]) -> bool:
    """Whether spaces only separate values. Where they are cells, they come in runs of uneven length."""
    longest = max(map(len, sample), default=0)
    texts = [text for text in sample if 2 * len(text) > longest]
    pieces = [text.split() for text in texts]
    if longest == _COLUMNS_SAMPLED:
        pieces = [values[:40] for values in pieces]
    if not all(len(values) > 1 and all(map(_SPACED_VALUE.fullmatch, values)) for values in pieces):
        return False
    if not any("  " in text for text in texts):
        return not lacks_floor(set("".join(sample)))
    # Numbers may be padded into columns.
    return (
        len(set(map(len, pieces))) == 1
        and len({one for values in pieces for one in values if one[-1].isdigit()}) > 1
    )


def read_values(texts: Sequence[Row], separator: str, listed: bool = False) -> SymbolTable:
    """A spreadsheet may have empty cells around the maze. Where cells are `listed`, each one is meant."""
    every_row = _split(texts, separator, listed)
    filled = [row for row in every_row if row.symbols]
    if filled and all(len(row.symbols) == 1 for row in filled):  # such as "SFFH", on each line
        return read_characters([row._replace(symbols=row.symbols[0]) for row in filled])
    filled = _without_header(list(without_lake_notes(filled)))
    labels = _numbers_its_rows(filled)
    if labels:  # emptied and not cut off, so that errors still give the file's own column numbers
        filled = [row._replace(symbols=[BLANK, *row.symbols[1:]]) for row in filled if len(row.symbols) > 1]
    rows = maze_rows(filled)
    indents = (next((n for n, one in enumerate(row.symbols) if one != BLANK), 0) for row in rows)
    margin = int(labels) if listed else min(indents)
    rows = [row._replace(symbols=row.symbols[margin:]) for row in rows]
    used = {symbol for row in rows for symbol in set(row.symbols)}
    if used.intersection("0.OoFf") - ({"F", "f"} if "1" in used else set()):
        for row in rows:
            if BLANK in row.symbols and "#" not in used:
                column = margin + row.symbols.index(BLANK) + 1
                raise InputError(f"{row.place}, column {column} is empty. Fill it in as wall or floor.")
        check_even(rows)
    elif BLANK in used or len(used - ENDS.keys()) < 2:
        # Floor was left empty, and so may the end of a row be, or all of one.
        kept, width = {row.number: row.symbols for row in rows}, max(len(row.symbols) for row in rows)
        inside = [row for row in every_row if rows[0].number <= row.number <= rows[-1].number]
        check_size(width, len(inside))
        rows = [row._replace(symbols=[*kept.get(row.number, ()), *[BLANK] * width][:width]) for row in inside]
    else:
        check_even(rows)
    skipped = left_out([row for row in every_row if row.symbols or BLANK in used], rows)
    skipped += ("The first column is taken for the rows' numbers.",) * labels
    table = structs.replace(tabled("csv", rows, filled, margin), left_out=skipped)
    rim = [table.symbol_at(cell) for cell in border(table.width, table.height)]
    cut = len(every_row) - len(filled) > sum(set(row.symbols) == {BLANK} for row in rows)
    wider = min(row.symbols.count(separator) for row in texts) >= table.width
    if 3 * rim.count(BLANK) > len(rim) and (cut or wider) and not listed:
        doubt = "The empty cells around it will be left out. If they are floor, put . in every empty cell."
        return structs.replace(table, doubt=doubt)
    return table


def _split(texts: Sequence[Row], separator: str, listed: bool) -> list[Row]:
    """Each line's cells: all that are listed, or else up to the last that holds anything."""
    texts = [
        Row(number, str(text).rstrip(separator + BLANK), unit, text.count(separator) + 1)
        for number, text, unit, _ in texts
    ]
    alike = Counter(row.symbols.count(separator) for row in texts if row.symbols)
    if (height := max(alike.values(), default=0)) > MAX_SIDE + 1:  # one may be a header
        check_size(0, height)
    rows, too_wide = [], 0
    for row in texts:
        text = str(row.symbols)
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a cell too long to be anything but words
            cells = [text]
        symbols = list(map(symbol_in, cells))
        while symbols and symbols[-1] == BLANK and not listed:
            symbols.pop()
        rows.append(row._replace(symbols=symbols, padded=len(symbols) if separator == BLANK else row.padded))
        too_wide += len(symbols) > 2 * MAX_SIDE or len(symbols) - symbols.count(BLANK) > MAX_SIDE + 1
        if too_wide > 1:  # now, rather than after reading the rest
            check_size(len(symbols), 0)
    return rows


@lru_cache(maxsize=1024)
def symbol_in(cell: str) -> str:
    """Without quotes and padding, and with a number in one spelling: +1.0 as 1, and −0,5 as -0.5."""
    text = normalize("NFKC", cell).strip().replace("−", "-")
    text = text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == "'" else text
    if _DECIMAL.fullmatch(text) and not (text.isdigit() and len(text) > 2):
        return f"{float(text.replace(',', '.')):z.12g}"
    return text or BLANK


def _without_header(rows: list[Row]) -> list[Row]:
    """Without a row that numbers the columns."""
    for index, row in enumerate(rows[:5]):
        rest = rows[index + 1 :]
        if rest and _counts([one for one in row.symbols if one != BLANK], [one.symbols for one in rest]):
            return rest
        if not is_words(row.text) and len(row.symbols) > 2:
            break
    return rows


def _numbers_its_rows(rows: Sequence[Row]) -> bool:
    labelled = [row for row in rows if row.symbols[0].isdigit()]
    return _counts([row.symbols[0] for row in labelled], [row.symbols[1:] for row in labelled])


def _counts(labels: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """Whether these go 0, 1, 2, … or A, B, C, … or V1, V2, V3, …"""
    if len(labels) < 3:
        return False
    if "".join(labels).upper() == ascii_uppercase[: len(labels)]:
        return True
    numbers = [label.lstrip(ascii_uppercase + ascii_uppercase.lower() + "_ ") for label in labels]
    if not any(numbers == [str(first + n) for n in range(len(labels))] for first in (0, 1)):
        return False
    # A short count, such as 1, 2, 3, is part of the maze unless the start is elsewhere.
    return len(labels) > 3 or numbers != labels or any(one in "S2s" for row in rest for one in row)
