"""The micromouse format: posts, with thin walls between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sim.errors import InputError
from sim.maze.formats.drawing import Drawing, Legend, check_size
from sim.maze.formats.rows import Row, maze_rows, numbered
from sim.maze.observation import Cell, Direction

_ADVICE = "A micromouse maze has o or + for a post, --- and | for walls, S for the start and G for a goal."
CELLS = Legend("micromouse", "#", " ", "S", "GE", _ADVICE)
LINES = Legend("micromouse", "#-|O+.", " ", "S", "GE", _ADVICE)

_POST = re.compile(r"[O+.]")


def read_posts(lines: Sequence[str]) -> Drawing:
    rows = maze_rows(numbered([line.rstrip() for line in lines]), LINES)
    fences = [index for index, row in enumerate(rows) if _POST.search(str(row.signs))]
    posts = [match.start() for match in _POST.finditer(str(rows[0].signs))]
    if len(posts) < 2 or len(fences) < 2 or fences[-1] != len(rows) - 1:
        line = rows[0 if len(posts) < 2 else -1].line
        raise InputError(f"Line {line} should be a row of posts, such as o---o---o. Is the file whole?")
    left, right = posts[0], posts[-1]
    pitch = max(min(after - before for before, after in pairwise(posts)), 2)
    width, height = (right - left) // pitch, len(fences) - 1
    check_size(width, height)
    layout = _Layout(left, pitch, width)

    across = [layout.fence(rows[index]) for index in fences]
    upright, cells = [], []
    for above, below in pairwise(fences):
        if below - above > 2:
            raise InputError(f"Line {rows[above + 2].line} should be a row of posts, such as o   o---o.")
        # A row with no wall in it is a blank line.
        walls, signs = layout.cells(rows[above + 1] if below - above == 2 else Row(0, ""))
        upright.append(walls)
        cells.append(signs)

    gaps = [(x, y) for y, fence in ((0, across[0]), (height - 1, across[-1])) for x in _places(" ", fence)]
    gaps += [
        (x, y) for y, walls in enumerate(upright) for x, end in ((0, 0), (width - 1, -1)) if walls[end] == " "
    ]
    return CELLS.drawing(cells, _thin_walls(across, upright), sorted(set(gaps), key=lambda cell: cell[::-1]))


class _Layout:
    """Where the posts stand on a line, as the first line gives it."""

    def __init__(self, left: int, pitch: int, width: int) -> None:
        self.left, self.pitch, self.end = left, pitch, left + width * pitch + 1

    def fence(self, row: Row) -> str:
        """A - or a space for each cell."""
        text = self._checked(row, "O+.- ", "- ")
        if len(row.signs) < self.end - self.pitch:
            raise InputError(f"Line {row.line} is shorter than the first row of posts. Complete it.")
        first, *others = self._insides(text)
        for other in others:
            if other != first:
                cell = next(n for n, sign in enumerate(first) if sign != other[n])
                column = self.left + cell * self.pitch + 2
                raise InputError(
                    f"Line {row.line}, column {column} has part of a wall. Fill it in, or clear it."
                )
        return first

    def cells(self, row: Row) -> tuple[str, str]:
        """A | or a space for each side of a cell, and a sign for each cell."""
        text = self._checked(row, "| ", "SGE# ")
        return text[self.left :: self.pitch], "".join(map(max, zip(*self._insides(text), strict=True)))

    def _insides(self, text: str) -> list[str]:
        return [text[self.left + offset :: self.pitch] for offset in range(1, self.pitch)]

    def _checked(self, row: Row, at_posts: str, between: str) -> str:
        text = str(row.signs).ljust(self.end)
        if (
            len(text) == self.end
            and not text[: self.left].strip()
            and set(text[self.left :: self.pitch]) <= set(at_posts)
            and set("".join(self._insides(text))) <= set(between)
        ):
            return text
        column = next(n for n, sign in enumerate(text) if sign not in self._allowed(n, at_posts, between))
        raise InputError(
            f"Line {row.line}, column {column + 1}: {text[column]!r} is out of line with the top posts. "
            f"Keep posts and upright walls {self.pitch} columns apart."
        )

    def _allowed(self, column: int, at_posts: str, between: str) -> str:
        if not self.left <= column < self.end:
            return " "
        return between if (column - self.left) % self.pitch else at_posts


def _places(sign: str, text: str) -> Iterator[int]:
    return (index for index, found in enumerate(text) if found == sign)


def _thin_walls(across: Sequence[str], upright: Sequence[str]) -> Iterator[tuple[Cell, Direction]]:
    for y, fence in enumerate(across):
        yield from (((x, y), "up") for x in _places("-", fence))
    for y, walls in enumerate(upright):
        yield from (((x, y), "left") for x in _places("|", walls))
