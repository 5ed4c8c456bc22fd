"""Which of two symbols is the wall? The signs give the usual reading, and the shape can speak against it."""

from math import log
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.maps.legend import Legend, Meaning, meaning_any, symbol_name
from sim.maps.signs import SURE, solidity
from sim.maps.table import SymbolTable

if TYPE_CHECKING:
    from numpy.typing import NDArray

TINY = 20
"""In fewer cells than this, shape proves nothing: even the walls of a blocked maze often join its ends."""
SLIGHT, CLEAR = 0.3, 1.0
"""Leads in score. Larger ones would misread fewer mazes, and ask about more that follow the usual signs."""


class _Reading(NamedTuple):
    legend: Legend
    route: bool | None
    """None unless both ends are marked."""
    cover: float
    """The share of all cells that is in its largest piece of floor."""
    walled: bool
    """Its border is nearly all wall, and about half or more of the inside is floor."""
    spans: bool
    """Its largest piece reaches nearly from side to side, both ways."""
    corners: bool
    """Its floor joins the top left to the bottom right, where unmarked open mazes have their ends."""
    ringed: bool
    """A thin loop of floor, with two gaps at most, is round the rest. So is a maze's wall within a margin."""
    score: float
    """How like a maze it is: floor in few pieces, a large one among them, and wall along the border."""


def weighed(table: SymbolTable, first: list[str], second: list[str], ends: Legend) -> tuple[Legend, str]:
    """The likelier meanings of two kinds of symbol, and the reason to doubt them if there is one."""
    solid, open_ = sorted((first, second), key=_solidity, reverse=True)
    usual, other = (
        _reading(table, ends | {one: "wall" if one in wall else "floor" for one in first + second})
        for wall in (solid, open_)
    )
    high, low = _solidity(solid), _solidity(open_)
    doubt = f"Either {symbol_name(solid[0])} or {symbol_name(open_[0])} could be the wall."
    signed = high > 0 > low
    overturned = len(table.cells) >= TINY and (
        _fills_a_wall(other, usual) or (signed and _alone_leads_through(other, usual))
    )
    if high > low and max(high, -low) >= SURE:
        return usual.legend, doubt if overturned and not usual.route else ""
    if overturned:
        return (usual.legend, doubt) if other.ringed else (other.legend, "")
    if _fills_a_wall(usual, other) or (signed and _stands(usual, other, table)):
        return usual.legend, ""
    return max(usual, other, key=lambda one: one.score + CLEAR * (one.route or one.corners)).legend, doubt


def _solidity(kind: list[str]) -> int:
    return max(map(solidity, kind))


def _fills_a_wall(one: _Reading, rival: _Reading) -> bool:
    """An open field around an obstacle also has an outer wall when it is inverted, so more must agree."""
    return one.walled and one.spans and one.route is not False and one.score > rival.score + CLEAR


def _alone_leads_through(one: _Reading, rival: _Reading) -> bool:
    """Whether it has a route where the rival has only specks of floor."""
    return (
        bool(one.route) and not rival.route and rival.cover < 0.15 and one.score > rival.score + 1.5 * CLEAR
    )


def _stands(usual: _Reading, other: _Reading, table: SymbolTable) -> bool:
    """Whether the usual signs may be taken at their word."""
    lead = usual.score - other.score
    if other.route and not usual.route:
        if len(table.cells) < TINY:  # with an S, it is read as written and said to have no route
            return lead > -SLIGHT or "S" in map(str.upper, table.symbols)
        return usual.walled and lead > -CLEAR
    if not usual.walled and (other.walled or (other.corners and not usual.corners)):
        return lead > CLEAR
    if usual.route:
        return lead >= (0 if other.route else -SLIGHT)
    return lead > SLIGHT


def _reading(table: SymbolTable, legend: Legend) -> _Reading:
    import numpy as np

    labels = _regions(table, legend)
    sizes = np.bincount(labels.ravel())[1:]
    largest = labels == sizes.argmax() + 1
    floor = _where(table, legend, "floor")
    route = _joins_ends(table, legend, labels)
    rim, box = _rim(floor), floor[np.ix_(floor.any(1), floor.any(0))]
    ringed = (
        min(box.shape) > 4
        and (~_rim(box)).sum() <= 2 * (len(sizes) > 1 and route is None)
        and _rim(box[1:-1, 1:-1]).mean() <= 0.5
    )
    walled = rim.mean() <= 1 / 7 and sizes.sum() >= 0.45 * floor[1:-1, 1:-1].size
    spans = all(line.sum() >= 0.7 * (len(line) - 2) for line in (largest.any(0), largest.any(1)))
    cover = float(largest.mean())
    score = 2 * cover - log(len(sizes)) - rim.mean() - rim.any()
    corners = not meaning_any(legend, "start", "exit") and labels[0, 0] == labels[-1, -1] != 0
    return _Reading(legend, route, cover, bool(walled), spans, bool(corners), bool(ringed), float(score))


def _rim(cells: "NDArray[Any]") -> "NDArray[Any]":
    import numpy as np

    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def has_route(table: SymbolTable, legend: Legend) -> bool | None:
    """None unless both ends are marked."""
    return _joins_ends(table, legend, _regions(table, legend))


def _where(table: SymbolTable, legend: Legend, *meanings: Meaning) -> "NDArray[Any]":
    import numpy as np

    return np.frombuffer(table.mask(meaning_any(legend, *meanings)), bool).reshape(table.height, table.width)


def _regions(table: SymbolTable, legend: Legend) -> "NDArray[Any]":
    """For each cell the number of its piece of floor, or 0 in a wall."""
    from scipy import ndimage

    labels: NDArray[Any] = ndimage.label(_where(table, legend, "floor", "start", "exit"))[0]
    return labels


def _joins_ends(table: SymbolTable, legend: Legend, labels: "NDArray[Any]") -> bool | None:
    starts, exits = (set(labels[_where(table, legend, end)].tolist()) for end in ("start", "exit"))
    return bool(starts & exits) if starts and exits else None
