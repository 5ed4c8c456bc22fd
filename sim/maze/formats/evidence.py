"""Which of two symbols is the wall? The signs give the usual reading, and the shape can overturn it."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from sim.maze.formats.legend import Legend, meaning_any, symbol_name
from sim.maze.formats.signs import SURE, solidity
from sim.maze.formats.table import Table, border

if TYPE_CHECKING:
    from numpy.typing import NDArray

TINY = 20
"""In fewer cells than this, a route turns up by chance."""


class _Shape(Struct, frozen=True):
    """How the maze looks under one reading."""

    legend: Legend
    route: bool | None
    """None unless both ends are marked."""
    framed: bool
    """Its border is wall, but for a few openings."""
    walled_in: bool
    """It has no opening, other than a marked end."""
    joined: float
    """The share of the floor that is in its largest region."""
    cover: float
    """The share of all cells that is in that region."""
    spans: bool
    """That region reaches nearly from side to side, both ways."""
    corners: bool
    """A route joins the top left to the bottom right, where unmarked open mazes have their ends."""


def weighed(table: Table, first: list[str], second: list[str], ends: Legend) -> tuple[Legend, str]:
    """The likelier meanings of two kinds of symbol, and the reason to doubt them if there is one."""
    solid, open_ = sorted((first, second), key=lambda kind: solidity(kind[0]), reverse=True)
    usual, other = (
        _shape(table, ends | {one: "wall" if one in wall else "floor" for one in first + second})
        for wall in (solid, open_)
    )
    high, low = solidity(solid[0]), solidity(open_[0])
    sure = high >= SURE or low <= -SURE
    if high > 0 > low or (sure and high > low):
        chosen = _by_custom(usual, other, sure, len(table.cells))
    else:
        chosen = next((one for one, rival in ((usual, other), (other, usual)) if _plain(one, rival)), None)
    if chosen:
        return chosen.legend, ""
    likelier = (
        usual if sure else max(usual, other, key=lambda one: (bool(one.route), one.joined + one.framed / 2))
    )
    return likelier.legend, f"Either {symbol_name(solid[0])} or {symbol_name(open_[0])} could be the wall."


def _by_custom(usual: _Shape, other: _Shape, sure: bool, cells: int) -> _Shape | None:
    """The usual reading, unless the shape speaks against it. None for doubt."""
    if cells < TINY and usual.route is not None:
        return usual
    if _plain(other, usual) and not sure:
        return other
    enclosed = _enclosed(usual, other)
    inside_out = not sure and other.framed and other.joined >= 0.5 and (other.spans or other.cover >= 0.25)
    # The usual reading has a route.
    if usual.route:
        rivalled = other.route and (other.framed or (other.joined > usual.joined and not enclosed))
        return None if inside_out or (rivalled and not sure) else usual
    roomy = usual.cover >= 0.2 and usual.joined >= (0.5 if sure or enclosed else 0.9)
    # Only the other has: either it is right, or the maze is blocked and its walls touch both ends.
    if other.route:
        if roomy and (sure or usual.walled_in):
            return usual
        return other if not sure and not roomy and other.joined >= 0.9 else None
    # No route decides, so the floor should be one large piece.
    if sure:
        return usual if roomy or other.joined < usual.joined or usual.route is False else None
    if inside_out or (usual.route is None and not usual.framed and other.corners and not usual.corners):
        return None
    return usual if roomy or other.joined < usual.joined - 0.1 else None


def _plain(shape: _Shape, rival: _Shape) -> bool:
    """Whether its shape alone makes it a maze: walled round, with the only route or a floor that fills it."""
    fills = _enclosed(shape, rival) and shape.spans and shape.joined >= 0.9 and shape.cover >= 0.25
    return shape.route is not False and (fills or (shape.framed and bool(shape.route) and not rival.route))


def _enclosed(shape: _Shape, rival: _Shape) -> bool:
    """Openings cut an outer wall in pieces. One that stays whole may really be a corridor."""
    return shape.walled_in or (shape.framed and rival.joined < 0.9)


def regions(table: Table, legend: Legend) -> "NDArray[Any]":
    """For each cell the number of its region of floor, or 0 in a wall."""
    import numpy as np
    from scipy import ndimage

    floor = np.frombuffer(table.mask(meaning_any(legend, "floor", "start", "exit")), np.uint8)
    labels: NDArray[Any] = ndimage.label(floor.reshape(table.height, table.width))[0]
    return labels


def has_route(table: Table, legend: Legend, labels: "NDArray[Any]") -> bool | None:
    import numpy as np

    starts, exits = (
        labels.ravel()[np.frombuffer(table.mask(meaning_any(legend, end)), bool)] for end in ("start", "exit")
    )
    return bool(np.isin(starts, exits).any()) if starts.size and exits.size else None


def _shape(table: Table, legend: Legend) -> _Shape:
    import numpy as np

    labels = regions(table, legend)
    sizes = np.bincount(labels.ravel())[1:]
    largest = labels == sizes.argmax() + 1
    rim = np.concatenate([labels[0], labels[-1], labels[1:-1, 0], labels[1:-1, -1]])
    return _Shape(
        legend,
        route=has_route(table, legend, labels),
        framed=bool(np.count_nonzero(rim) <= max(2, rim.size / 8)),
        walled_in=not any(
            legend.get(table.symbol_at(cell) or "") == "floor" for cell in border(table.width, table.height)
        ),
        joined=float(sizes.max() / sizes.sum()),
        cover=float(largest.mean()),
        spans=all(line.sum() >= 0.8 * (len(line) - 2) for line in (largest.any(0), largest.any(1))),
        corners=bool(labels[0, 0] == labels[-1, -1] != 0),
    )
