"""The formats with one character for each cell."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sim.errors import InputError
from sim.maze.formats.drawing import Drawing, Legend, check_size
from sim.maze.formats.rows import Row, even, maze_rows, numbered

_BLOCKS = "█▉▊▓▒░■"
OWN = Legend(
    "giveway", "#" + _BLOCKS, " .", "S", "E",
    "Use # for a wall, a space or . for floor, S for the start and E for an exit.",
)  # fmt: skip
CS50 = Legend(
    "cs50", "#" + _BLOCKS, " .", "A", "B",
    "A CS50 maze has # for a wall, a space for floor, A for the start and B for the exit.",
)  # fmt: skip
PACMAN = Legend(
    "pacman", "%", " GO1234", "P", ".",
    "A Pac-Man layout has % for a wall, a space, G or o for floor, P for the start and . for an exit.",
)  # fmt: skip
FROZEN_LAKE = Legend(
    "frozenlake", "H", "F", "S", "G",
    "A FrozenLake map has H for a hole, F for ice, S for the start and G for the goal.",
)  # fmt: skip
MOVING_AI = Legend(
    "movingai", "@OTW", ".GS", "", "",
    "A MovingAI map has @, O, T or W for a wall, and ., G or S for floor.",
)  # fmt: skip

_LIST_PUNCTUATION = str.maketrans("", "", " \t,;'\"[]")
_HEADER_LINE = re.compile(r"\s*(HEIGHT|WIDTH)\s+(\d{1,9})\s*")


def read_spaced(lines: Sequence[str], legend: Legend) -> Drawing:
    """A format in which a space is floor, so that it matters which spaces belong to the maze."""
    rows = maze_rows(numbered([line.rstrip() for line in lines]), legend)
    texts = {line: str(signs) for line, signs in rows}
    width = max(map(len, texts.values()))
    check_size(width, len(texts))
    if legend is not PACMAN:
        padded, *others = {len(lines[line - 1]) for line in texts}
        ragged = any(len(text) < width for text in texts.values())
        # Spaces that square off an open right side were typed on purpose.
        if not others and (ragged or _floor_rows(lines, rows, padded)):
            width = padded
        texts |= _floor_rows(lines, rows, width)
        check_size(width, len(texts))
    filler = legend.wall[0] if legend is PACMAN else " "
    full = [texts[line].ljust(width, filler) for line in sorted(texts)]
    indent = len(full[0]) - len(full[0].lstrip())
    # Behind an unbroken left wall, spaces can only be indentation.
    if legend is not CS50 and all(row.startswith(" " * indent + legend.wall[0]) for row in full):
        full = [row[indent:] for row in full]
    return legend.drawing(full)


def _floor_rows(lines: Sequence[str], rows: Sequence[Row], width: int) -> dict[int, str]:
    """Lines of spaces as wide as the maze, in it or right beside it. Other blank lines are not rows."""
    first, last, floor = rows[0].line, rows[-1].line, " " * width
    while first > 1 and lines[first - 2] == floor:
        first -= 1
    while last < len(lines) and lines[last] == floor:
        last += 1
    return {line: floor for line in range(first, last + 1) if lines[line - 1] == floor}


def lake_signs(line: str) -> str:
    """Maps are often copied out of a Python list, or spaced out."""
    return line.translate(_LIST_PUNCTUATION)


def read_frozen_lake(lines: Sequence[str]) -> Drawing:
    rows = numbered([lake_signs(line) for line in lines])
    first = next(index for index, row in enumerate(rows) if FROZEN_LAKE.signs.issuperset(row.signs))
    seen = set(rows[first].signs)
    for index, (above, row) in enumerate(pairwise(rows[first:]), first + 1):
        # Notes follow a blank line, and may quote the map. A blank line within it changes nothing.
        goes_on = len(row.signs) == len(above.signs) and not ("S" in seen and "S" in row.signs)
        if row.line > above.line + 1 and {"S", "G"} <= seen and not goes_on:
            rows = rows[:index]
            break
        seen.update(row.signs)
    return FROZEN_LAKE.drawing(even(maze_rows(rows, FROZEN_LAKE)))


def is_moving_ai(lines: Sequence[str]) -> bool:
    return any(map(_HEADER_LINE.fullmatch, lines)) and any(
        line.split()[:1] == ["TYPE"] or line.strip() == "MAP" for line in lines
    )


def read_moving_ai(lines: Sequence[str]) -> Drawing:
    rows = numbered([line.strip() for line in lines])
    end = next((index for index, row in enumerate(rows) if row.signs == "MAP"), None)
    if end is None:
        raise InputError("Its MovingAI header has no end. Put a line that says map above the first row.")
    matches = (_HEADER_LINE.fullmatch(str(row.signs)) for row in rows[:end])
    stated = {match[1].lower(): int(match[2]) for match in matches if match}
    check_size(stated.get("width", 0), stated.get("height", 0))
    texts = even(maze_rows(rows[end + 1 :], MOVING_AI))
    for side, cells in (("height", len(texts)), ("width", len(texts[0]))):
        if stated.get(side, cells) != cells:
            raise InputError(
                f"Its header says {side} {stated[side]}, but the map's {side} is {cells}. "
                "Check that the file is whole, or correct the header."
            )
    return MOVING_AI.drawing(texts)
