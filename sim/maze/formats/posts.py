"""Tables from +--+ text, as micromouse mazes are kept: posts, with thin walls between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sim.cells import Cell, Direction
from sim.errors import InputError
from sim.maze.formats.rows import Row, is_words, numbered
from sim.maze.formats.table import BLANK, Table, check_size

_POSTS = "Oo+."
_WALLED_LINE = re.compile(r".*(\||[Oo+.]-|-[Oo+.])")
_POST = re.compile(r"[Oo+.]")


def read_posts(lines: Sequence[str]) -> Table | None:
    rows = numbered(lines)
    walled = [n for n, row in enumerate(rows) if _WALLED_LINE.match(row.text) and not is_words(row.text)]
    rows = rows[walled[0] : walled[-1] + 1] if walled else []
    if not rows or not any("|" in row.symbols for row in rows) or not _is_fence(rows[0]):
        return None
    fences = [index for index, row in enumerate(rows) if _is_fence(row)]
    posts = [match.start() for match in _POST.finditer(str(rows[0].symbols))]
    if len(posts) < 2 or (len(fences) == 2 and len(rows) > 3 and len(posts) == 2):
        return None  # only a frame, around cells of one character
    if len(fences) < 2 or fences[-1] != len(rows) - 1:
        raise InputError(f"{rows[-1].place} should be a row of posts, such as o---o---o. Is the file whole?")
    left, right = posts[0], posts[-1]
    pitch = max(min(after - before for before, after in pairwise(posts)), 2)
    width, height = max((right - left) // pitch, 1), len(fences) - 1
    check_size(width, height)
    layout = _Layout(left, pitch, width)

    across = [layout.fence(rows[index]) for index in fences]
    upright, cells = [], []
    for above, below in pairwise(fences):
        if below - above > 2:
            raise InputError(f"{rows[above + 2].place} should be a row of posts, such as o   o---o.")
        # A row with no wall in it is a blank line.
        walls, symbols = layout.cells(rows[above + 1] if below - above == 2 else Row(0, ""))
        upright.append(walls)
        cells.append(symbols)
    _take_in_markers(cells, across, upright)
    return Table.of("micromouse", cells, list(_thin_walls(across, upright)))


def _is_fence(row: Row) -> bool:
    text = row.text.strip()
    return text[0] in _POSTS and "|" not in text and (len(text) > 1 or text == "+")


class _Layout:
    """Where the posts stand on a line, as the first line gives it."""

    def __init__(self, left: int, pitch: int, width: int) -> None:
        self.left, self.pitch, self.end = left, pitch, left + width * pitch + 1

    def fence(self, row: Row) -> list[str]:
        """For each cell a -, a space, or a marker that stands in the opening."""
        _, pieces = self._cut(row, _POSTS + "- ")
        if len(row.symbols) < self.end - self.pitch:
            raise InputError(f"{row.place} is shorter than the first row of posts. Complete it.")
        for cell, piece in enumerate(pieces):
            if "-" in piece and piece != "-" * (self.pitch - 1):
                column = self.left + cell * self.pitch + 2
                raise InputError(f"{row.place}, column {column} has part of a wall. Fill it in, or clear it.")
        return [piece[0] for piece in pieces]

    def cells(self, row: Row) -> tuple[str, list[str]]:
        """A |, a space or a marker for each side of a cell, and a symbol for each cell."""
        sides, pieces = self._cut(row, "| ")
        return sides, [piece[0] if len(set(piece)) == 1 else piece for piece in pieces]

    def _cut(self, row: Row, at_posts: str) -> tuple[str, list[str]]:
        """What stands in line with the posts, and what between them."""
        text, places = str(row.symbols).ljust(self.end), range(self.left, self.end, self.pitch)
        outside = [*range(self.left), *range(self.end, len(text))]
        strays = [n for n in outside if text[n] != BLANK]
        strays += [n for n in places[1:-1] if text[n] not in at_posts]
        strays += [n for n in (places[0], places[-1]) if text[n] not in at_posts and not text[n].isalpha()]
        strays += [found.start() for found in re.finditer(r"[|+]", text) if found.start() not in places]
        if strays:
            raise InputError(
                f"{row.place}, column {min(strays) + 1}: {text[min(strays)]!r} is out of line with the top "
                f"posts. Keep posts and upright walls {self.pitch} columns apart."
            )
        pieces = [text[n + 1 : n + self.pitch].strip() or BLANK for n in places[:-1]]
        return text[self.left : self.end : self.pitch], pieces


def _take_in_markers(cells: list[list[str]], across: Sequence[Sequence[str]], upright: Sequence[str]) -> None:
    """A letter in an opening belongs to the cell beside it."""
    markers = [
        (x, y, one) for y, fence in enumerate(across) for x, one in enumerate(fence) if one not in "- "
    ]
    markers += [(x, y, sides[x]) for y, sides in enumerate(upright) for x in (0, -1) if sides[x] not in "| "]
    for x, y, marker in markers:
        row = cells[min(y, len(cells) - 1)]
        row[x] = marker if row[x] == BLANK else row[x]


def _thin_walls(across: Sequence[Sequence[str]], upright: Sequence[str]) -> Iterator[tuple[Cell, Direction]]:
    width, height = len(across[0]), len(upright)
    for y, fence in enumerate(across):
        walls = (x for x, piece in enumerate(fence) if piece == "-")
        yield from (((x, y), "up") if y < height else ((x, y - 1), "down") for x in walls)
    for y, sides in enumerate(upright):
        walls = (x for x, side in enumerate(sides) if side == "|")
        yield from (((x, y), "left") if x < width else ((x - 1, y), "right") for x in walls)
