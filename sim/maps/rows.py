"""Tell a maze's rows from the blank lines, sizes, titles and notes around them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec import structs

from sim.errors import InputError
from sim.maps.signs import ENDS, FAMILIAR, SOLID
from sim.maps.table import BLANK, MAX_SIDE, SymbolTable, check_size, either_order, number_in
from sim.words import counted

NOT_A_MAZE = (
    "It is not a maze in any format that Giveway reads: rows of characters, of separated values or in "
    "brackets, JSON, +--+ text, .num, .maz, pyamaze's CSV or a picture. "
    "Use # for a wall, a space or . for floor, S for the start and E for an exit."
)
MOST_ROWS, MOST_COLUMNS = 5 * MAX_SIDE, 40 * MAX_SIDE
"""More than the largest maze takes in any spelling, so a file past them can be refused unread."""
_WORD = re.compile(r"[^\W\d_]{3,}")
_NUMBERS = re.compile(r"(?!.*(?<!\S)-\d)[\W_X]*(\d{1,4}([\W_X]+\d{1,4}){0,5})[\W_]*", re.I)
_GLANCE = 200
"""Only this many characters of a line are looked at, to tell whether it is words."""


class Row(NamedTuple):
    number: int
    """From 1, as editors count."""
    symbols: Sequence[str]
    """A line's characters or a spreadsheet's cells."""
    unit: str = "Line"
    padded: int = 0
    """How many cells it has with the empty ones at its end."""

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    @property
    def text(self) -> str:
        """Its beginning, with spaces between a spreadsheet's cells."""
        return ("" if isinstance(self.symbols, str) else BLANK).join(self.symbols[:_GLANCE])


def numbered(lines: Iterable[str]) -> list[Row]:
    """Without the blank ones."""
    rows = [Row(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    limit = f"and a maze has up to {MAX_SIDE} cells a side. Check that it is the file you meant."
    if len(rows) > MOST_ROWS:
        raise InputError(f"It has {len(rows):,} lines, {limit}")
    for row in rows:
        if len(row.symbols) > MOST_COLUMNS:
            raise InputError(f"{row.place} has {len(row.symbols):,} characters, {limit}")
    return rows


def is_words(text: str) -> bool:
    """XOOAX and SFFH are not: a word has varied letters, and not only those that mazes are drawn with."""
    return any(
        len(letters := set(word.upper())) > max(len(word) / 2, 2) and (word.istitle() or letters - FAMILIAR)
        for word in _WORD.findall(text[:_GLANCE])
        if word.upper() not in FAMILIAR
    )


def maze_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """Those from the first to the last that belong to the maze."""
    wordy = [is_words(row.text) for row in rows]
    plain = [row for row, words in zip(rows, wordy, strict=True) if not words]
    if not plain:
        raise InputError(NOT_A_MAZE)
    width = usual_width(plain)
    full = [row for row in plain if len(row.symbols) == width]
    check_size(width, len(full))
    known = {symbol for row in full for symbol in set(row.symbols)}

    def belongs(row: Row, words: bool) -> bool:
        """A row with a typing slip or a remark beside it still belongs, and must not be skipped."""
        fits = len(row.symbols) == width
        filled = [symbol for symbol in row.symbols[:_GLANCE] if symbol != BLANK]
        if words:
            cells, seen = row.symbols[:width], sum(symbol in known for symbol in filled)
            remarked = 2 < width == len(cells) and cells[-1] != BLANK and set(cells) <= known
            among_floor = fits and BLANK in known and cells[0] == BLANK and row.padded > 0
            return remarked or among_floor or seen > len(filled) * (0.5 if fits else 0.75)
        numbers = _numbers(row)
        if fits or (BLANK in known and row.padded >= width):
            return not (row is rows[0] and sorted(numbers) == sorted((width, len(rows) - 1)))
        if {width, len(full)} & set(numbers) or (len(numbers) == 2 and width > 4):
            return False  # the size, or a cell
        if row.padded and 2 * len(filled) > width and None not in map(number_in, filled):
            return True
        return 2 * sum(one in known or one.upper() in "#X.SEABG" for one in filled) >= len(filled)

    kept = [index for index, row in enumerate(rows) if belongs(row, wordy[index])]
    if not kept:
        raise InputError(NOT_A_MAZE)
    inside = slice(kept[0], kept[-1] + 1)
    _check_single(rows[inside])
    for row, words in zip(rows[inside], wordy[inside], strict=True):
        if words and len(row.symbols) != width:
            raise InputError(f"{row.place} has words in the maze. Move them above or below it.")
    return rows[inside]


def usual_width(rows: Sequence[Row]) -> int:
    """The length of row that accounts for the most cells. One that occurs only once comes last."""
    widths = Counter(len(row.symbols) for row in rows)
    return max(widths, key=lambda width: (widths[width] > 1, width * widths[width]))


def check_even(rows: Sequence[Row]) -> None:
    width = usual_width(rows)
    for row in rows:
        if len(row.symbols) != width:
            raise InputError(
                f"{row.place} has {len(row.symbols)} cells, and other rows have {width}. "
                "Make them equally long."
            )


def tabled(format: str, rows: Sequence[Row], every_row: Sequence[Row], margin: int = 0) -> SymbolTable:
    """From even rows, which lost `margin` columns at the left. Numbers around them may be the ends."""
    table = SymbolTable.of(format, [row.symbols for row in rows])
    first_seen = {}
    for index, symbol in enumerate(table.symbols):
        row, column = divmod(table.cells.index(index), table.width)
        first_seen[symbol] = f"{rows[row].place}, column {margin + column + 1}"
        if "\ufffd" in symbol:
            raise InputError(f"{rows[row].place} is not UTF-8 text. Save the file as UTF-8.")
        if len(symbol) > 1 and not re.fullmatch(r"[^\s,!]{,20}", symbol):
            raise InputError(f"{first_seen[symbol]}: {symbol[:30]!r} is not a symbol. Put one in each cell.")
    around = (row for row in every_row if not rows[0].number <= row.number <= rows[-1].number)
    numbers = list(chain.from_iterable(map(_numbers, around)))
    size = {table.width, table.height}
    if len(numbers) in (5, 6) and size >= set(numbers[:-4]):
        numbers = numbers[-4:]
    elif set(numbers[:2]) == size:
        numbers = numbers[2:]
    ends = either_order(numbers[:2], numbers[2:], (0, 1)) if len(numbers) == 4 else []
    marked = any(symbol.upper() in (*SOLID, "S", "E") for symbol in table.symbols)
    doubt = "" if min(size) > 1 or marked else "It is only one cell across."
    skipped = left_out(every_row, rows)
    return structs.replace(table, first_seen=first_seen, numbered_ends=ends, doubt=doubt, left_out=skipped)


def left_out(every_row: Sequence[Row], rows: Sequence[Row]) -> tuple[str, ...]:
    """Sentences that name the skipped lines. A title is named only if it is as long as a row."""
    used, width = {row.number for row in rows}, len(rows[0].symbols)
    others = [
        row
        for row in every_row
        if row.number not in used and (width in (len(row.symbols), row.padded) or not is_words(row.text))
    ]
    named = [f"{row.place} ({row.text.strip()[:30] or 'empty'}) is not read as a row." for row in others[:3]]
    return (*named, *([f"That goes for {counted(len(others) - 3, 'more line')}."] if others[3:] else ()))


def _numbers(row: Row) -> list[int]:
    """The numbers on a line that holds only a few numbers, such as a size or a cell."""
    found = _NUMBERS.fullmatch(row.text) if len(row.symbols) < 40 else None
    return [int(number) for number in re.findall(r"\d+", found[1])] if found else []


def _check_single(rows: Sequence[Row]) -> None:
    """Skipping blank lines must not stack two mazes into one."""
    breaks = [index for index in range(1, len(rows)) if rows[index].number > rows[index - 1].number + 1]
    blocks = [rows[first:end] for first, end in pairwise([0, *breaks, len(rows)]) if end - first > 1]
    held = [
        {ENDS.get(one.upper()) for one in set(chain(*(row.symbols for row in block)))} for block in blocks
    ]
    whole = [block for block, ends in zip(blocks, held, strict=True) if {"start", "exit"} <= ends]
    if len(whole) < 2 and not any("start" in ends for ends in held):
        # With no markers to go by, twins are blocks of one height that begin with a solid row.
        solid = [block for block in blocks if len(block) > 2 and block[0].symbols.count(BLANK) < 3]
        whole = [block for block in solid if len(block) == len(solid[0])]
    if len(whole) > 1:
        raise InputError(
            f"A second maze begins on line {whole[1][0].number}. Give each maze a file of its own, "
            "or take out the blank line."
        )
