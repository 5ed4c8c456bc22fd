"""Tables from +--+ text, as micromouse mazes are kept: posts, with thin walls between them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from sim.errors import InputError
from sim.maps.rows import Row, is_words, left_out
from sim.maps.table import BLANK, SymbolTable, check_size, wall_bits

_POSTS = "Oo+."
_WALLED_LINE = re.compile(r"\||[Oo+.]-|-[Oo+.]")
_FENCE_WITH_NO_POSTS = re.compile(r" +-+( -+){2,}")


def read_posts(rows: Sequence[Row]) -> SymbolTable | None:
    if not any("|" in row.symbols for row in rows):
        return None
    if len(bare := [row for row in rows if _FENCE_WITH_NO_POSTS.fullmatch(row.text)]) > 1:
        raise InputError(
            f"{bare[0].place} draws thin walls with no posts between them. Put + at each corner, as in +-+-+."
        )
    walled = [n for n, row in enumerate(rows) if _WALLED_LINE.search(row.text) and not is_words(row.text)]
    every_row, rows = rows, rows[walled[0] : walled[-1] + 1] if walled else []
    if not any("|" in row.symbols for row in rows) or not _is_fence(rows[0]):
        return None
    posts = [column for column, symbol in enumerate(rows[0].symbols) if symbol in _POSTS]
    if len(posts) < 2 or (len(posts) == sum(map(_is_fence, rows)) == 2 and len(rows) > 3):
        return None  # only a frame, around cells of one character
    gaps = {after - before for before, after in pairwise(posts)}
    pitch = max(min(gaps), 2)
    if not any(gap % pitch for gap in gaps):  # posts may be left out of a long wall
        posts = list(range(posts[0], posts[-1] + 1, pitch))
    try:
        return structs.replace(_table(rows, posts), left_out=left_out(every_row, rows))
    except InputError:
        if len(gaps) > 1 and rows[0].text.strip()[0] == "+":
            return None  # drawn freehand, so each character is a cell
        raise


def _is_fence(row: Row) -> bool:
    text = row.text.strip()
    return text[0] in _POSTS and "|" not in text and (len(text) > 1 or text == "+")


def _table(rows: Sequence[Row], posts: Sequence[int]) -> SymbolTable:
    fences = [index for index, row in enumerate(rows) if _is_fence(row)]
    if len(fences) < 2 or fences[-1] != len(rows) - 1:
        raise InputError(f"{rows[-1].place} should be a row of posts, such as o---o---o. Is the file whole?")
    check_size(len(posts) - 1, len(fences) - 1)
    cells, walls = [], bytearray()
    across = [_fence(rows[index], posts) for index in fences]
    for (above, below), (north, south) in zip(pairwise(fences), pairwise(across), strict=True):
        if below - above > 2:
            raise InputError(f"{rows[above + 2].place} should be a row of posts, such as o   o---o.")
        # A row with no wall in it is a blank line.
        sides, pieces = _cut(rows[above + 1] if below - above == 2 else Row(0, ""), posts, "| ")
        symbols = [piece[0] if len(set(piece)) == 1 else piece for piece in pieces]
        # A letter in an opening belongs to the cell beside it.
        openings = [*enumerate(north), *enumerate(south if below == fences[-1] else "")]
        for x, marker in *openings, (0, sides[0]), (-1, sides[-1]):
            if marker not in "-| " and symbols[x] == BLANK:
                symbols[x] = marker
        cells.append(symbols)
        up, down, upright = ([one in "-|" for one in line] for line in (north, south, sides))
        walls.extend(map(wall_bits, up, upright[1:], down, upright))
    return SymbolTable.of("micromouse", cells, bytes(walls))


def _fence(row: Row, posts: Sequence[int]) -> list[str]:
    """For each cell a -, a space, or a marker that stands in the opening."""
    _, pieces = _cut(row, posts, _POSTS + "- ")
    if len(row.symbols) <= posts[-2]:
        raise InputError(f"{row.place} is shorter than the first row of posts. Complete it.")
    for piece, (left, right) in zip(pieces, pairwise(posts), strict=True):
        if "-" in piece and piece.count("-") < right - left - 1:
            raise InputError(f"{row.place}, column {left + 2} has part of a wall. Fill it in, or clear it.")
    return [piece[0] for piece in pieces]


def _cut(row: Row, posts: Sequence[int], at_posts: str) -> tuple[list[str], list[str]]:
    """What stands in line with the posts, and what between them."""
    text, ends = str(row.symbols).ljust(posts[-1] + 1), (posts[0], posts[-1])
    pieces = [text[left + 1 : right].strip() or BLANK for left, right in pairwise(posts)]
    strays = [n for n in (*range(posts[0]), *range(posts[-1] + 1, len(text))) if text[n] != BLANK]
    strays += [n for n in posts if text[n] not in at_posts and not (n in ends and text[n].isalpha())]
    if re.search(r"[|+]", "".join(pieces)):
        strays += {n for n, symbol in enumerate(text) if symbol in "|+"}.difference(posts)
    if strays:
        raise InputError(
            f"{row.place}, column {min(strays) + 1}: {text[min(strays)]!r} is out of line with the top "
            "posts. Keep posts and upright walls in the same columns."
        )
    return [text[n] for n in posts], pieces
