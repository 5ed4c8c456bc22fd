"""Tell a maze's rows from the blank lines, the title and the notes around them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sim.errors import InputError
from sim.maze.formats.drawing import Legend


class Row(NamedTuple):
    line: int
    """From 1, as editors count."""
    signs: Sequence[str]
    """A line's characters or a spreadsheet's cells."""


def numbered(lines: Sequence[str]) -> list[Row]:
    """Without the blank ones."""
    return [Row(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def maze_rows(rows: Sequence[Row], legend: Legend) -> Sequence[Row]:
    """Those from the first to the last that belong to the maze, checked against its legend."""
    known = legend.signs
    width = usual_width([row for row in rows if known.issuperset(row.signs)])
    kept = [index for index, row in enumerate(rows) if not _is_words(row.signs, known, width)]
    if not kept:
        raise InputError(f"It has no rows of a maze. {legend.advice}")
    rows = rows[kept[0] : kept[-1] + 1]
    for line, signs in rows:
        if not known.issuperset(signs):
            column, sign = next((n, sign) for n, sign in enumerate(signs, 1) if sign not in known)
            raise _unknown_sign(line, column, sign, legend)
    _check_single(rows, legend)
    return rows


def _unknown_sign(line: int, column: int, sign: str, legend: Legend) -> InputError:
    if sign == "\ufffd":
        return InputError(f"Line {line} is not UTF-8 text. Save the file as UTF-8.")
    shown = "a tab" if sign == "\t" else repr(sign[:20])
    return InputError(f"Line {line}, column {column}: {shown} has no meaning in this maze. {legend.advice}")


def usual_width(rows: Sequence[Row]) -> int:
    return Counter(len(row.signs) for row in rows).most_common(1)[0][0] if rows else 0


def even(rows: Sequence[Row]) -> list[str]:
    """The rows, for a format in which all have one length."""
    width = usual_width(rows)
    for line, signs in rows:
        if len(signs) != width:
            raise InputError(
                f"Line {line} has {len(signs)} cells, and other rows have {width}. Make them equally long."
            )
    return ["".join(row.signs) for row in rows]


def _is_words(signs: Sequence[str], known: frozenset[str], width: int) -> bool:
    """Whether a line is a title or a note. A row with a slip in it is not, and must not be skipped."""
    foreign = set(signs) - known
    if not foreign:
        return False
    filled = [sign in known for sign in signs if sign != " "]
    if width in (0, len(signs)) and 2 * sum(filled) > len(filled):
        return False
    if width > 1 and known.issuperset(signs[:width]) and signs[width - 1] != " ":  # a remark beside a row
        return False
    return not any(filled) or sum(map(str.isalpha, set("".join(foreign)))) >= 2


def _check_single(rows: Sequence[Row], legend: Legend) -> None:
    """Skipping blank lines must not stack two mazes into one."""
    breaks = [index for index in range(1, len(rows)) if rows[index].line > rows[index - 1].line + 1]
    whole = []
    for first, end in pairwise([0, *breaks, len(rows)]):
        signs = set[str]().union(*(row.signs for row in rows[first:end]))
        if end - first > 1 and signs & set(legend.start) and signs & set(legend.exit):
            whole.append(rows[first].line)
    if len(whole) > 1:
        raise InputError(f"A second maze begins on line {whole[1]}. Give each maze a file of its own.")
