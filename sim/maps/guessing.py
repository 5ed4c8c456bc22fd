"""Work out a legend from the usual signs and the maze's shape, or say why that cannot be done."""

from typing import ClassVar

from msgspec import Struct

from sim.errors import DoubtError
from sim.maps.evidence import weighed
from sim.maps.legend import (
    AnyLegend,
    Legend,
    Meaning,
    ends_on_floor,
    legend_text,
    meaning_any,
    symbol_name,
)
from sim.maps.signs import DECLARED, ENDS, SOLID, SURE, WELL_KNOWN, solidity, well_known
from sim.maps.table import BLANK, SymbolTable

FEW = 4
"""A symbol in more cells than this is not taken for a start or an exit, unless it is S or E."""


class Doubt(Struct, frozen=True):
    table: SymbolTable
    legend: AnyLegend
    """The best guess, for every symbol."""
    reason: str
    further: ClassVar[str] = (
        "If it has pits or rewards it is a grid, whose legend takes hole= and reward= too."
    )

    def error(self) -> DoubtError:
        counts = ", ".join(f"{symbol_name(one)} ({count:,})" for one, count in self.table.counts.items())
        return DoubtError(
            f"{self.reason} Its symbols, with their counts, are {counts}. Say what they mean by adding "
            f'--legend "{legend_text(self.legend)}" (a guess: correct it), or legend = "…" in the TOML file '
            f"that holds or names the map. {self.further}",
            self,
        )


def settled(table: SymbolTable, given: Legend) -> Legend:
    """A meaning for every symbol. What the user has given always stands."""
    legend, reason = guessed(table, given)
    if not given:
        reason = table.doubt or reason or other_doubt(table, legend)
    if reason:
        raise Doubt(table, legend, reason).error()
    return legend


def unclear(table: SymbolTable, symbol: str) -> str:
    opening = f"{place}: it" if (place := table.first_seen.get(symbol)) else "It"
    return f"{opening} is not clear what {symbol_name(symbol)} stands for."


def guessed(table: SymbolTable, given: Legend) -> tuple[Legend, str]:
    """The likeliest legend, and the reason to doubt it if there is one."""
    known = well_known(table)
    if known and given.items() <= known[1].items():
        return known[1], ""
    declared = WELL_KNOWN["pacman"] if {"%", "P"} <= set(table.symbols) else DECLARED.get(table.format, {})
    legend = {one: declared[one.upper()] for one in table.symbols if one.upper() in declared} | given
    legend |= _usual_ends(table, legend)
    terrain, reason = _terrain(table, legend)
    legend |= terrain
    if left := list(_left(table, legend)):
        legend, reason = legend | _best_guesses(table, legend, left), unclear(table, left[0])
    return {symbol: legend[symbol] for symbol in table.symbols}, reason


def _left(table: SymbolTable, legend: Legend) -> dict[str, int]:
    """The symbols that have no meaning yet, with their counts."""
    return {symbol: count for symbol, count in table.counts.items() if symbol not in legend}


def _usual_ends(table: SymbolTable, legend: Legend) -> Legend:
    """The rare symbols that usually mark an end, one for each. S and E come first."""
    counts = _left(table, legend)
    # Among other numbers than 0 and 1, 2 and 3 are as often walls or costs.
    binary = counts.get("1", 0) > 1 or legend
    found: Legend = {}
    for symbol in sorted(counts, key=lambda symbol: (symbol.upper() not in ("S", "E"), symbol == "3")):
        meaning = ENDS.get(symbol.upper())
        plain = symbol.upper() in ("S", "E") or (symbol == "3" and "start" in found.values())
        rare = counts[symbol] <= max(FEW, plain * len(table.cells) // 10)
        if meaning and rare and (binary or not symbol.isdigit()) and _missing(legend | found, meaning):
            found[symbol] = meaning
    return found


def _terrain(table: SymbolTable, legend: Legend) -> tuple[Legend, str]:
    """Wall and floor are the two commonest kinds of symbol, and any others that can mean nothing else."""
    counts = _left(table, legend)
    found: Legend = {one: "wall" for one in counts if one in SOLID and counts[one] > 1}
    found |= {one: "floor" for one in counts if one in (BLANK, ".")}
    missing = _missing(legend, "wall", "floor")
    kinds = _kinds([symbol for symbol, count in counts.items() if _may_be_terrain(symbol, count)])
    if table.thin_walls is not None or not kinds or not missing:
        return found, ""
    if len(missing) == 1:
        return dict.fromkeys(kinds[0], missing[0]) | found, ""
    if len(kinds) > 1:
        pair, reason = weighed(table, kinds[0], kinds[1], legend)
        return found | pair, reason
    # With one kind and nothing to compare it with, only its sign can tell.
    if solidity(kinds[0][0]) < 0:
        return dict.fromkeys(kinds[0], "floor"), ""
    return dict.fromkeys(kinds[0] if solidity(kinds[0][0]) >= SURE else (), "wall"), ""


def _may_be_terrain(symbol: str, count: int) -> bool:
    """A rare symbol is as likely to be a slip or an end, unless it is a very usual sign or a word."""
    if count > FEW or symbol in (*SOLID, *"01. +|"):
        return True
    return solidity(symbol) != 0 and (count > 1 or len(symbol) > 2)


def _missing(legend: Legend, *meanings: Meaning) -> list[Meaning]:
    return [meaning for meaning in meanings if meaning not in legend.values()]


def _kinds(symbols: list[str]) -> list[list[str]]:
    """Grouped where they can only mean the same, such as # and █, or the strokes of +--+."""
    kinds: dict[str, list[str]] = {}
    walled = any(solidity(symbol) >= SURE for symbol in symbols)
    lined = {"-", "|", BLANK} <= set(symbols)
    for symbol in symbols:
        solid = symbol in SOLID or (lined and symbol in "+-|")
        kind = "#" if solid else BLANK if symbol == "." and (walled or lined) else symbol.upper()
        kinds.setdefault(kind, []).append(symbol)
    return list(kinds.values())


def _best_guesses(table: SymbolTable, legend: Legend, left: list[str]) -> Legend:
    """For the user to correct. A symbol or two that occur once are likely the missing ends."""
    guesses: Legend = {one: "wall" if solidity(one) > 0 else "floor" for one in left}
    corner = table.symbol_at((0, 0))
    if corner in guesses and table.counts[corner] > FEW and _missing(legend | guesses, "wall"):
        guesses[corner] = "wall"
    lone = sorted(symbol for symbol in left if table.counts[symbol] == 1)
    return guesses | dict(zip(lone, _missing(legend, "start", "exit") if len(lone) < 3 else (), strict=False))


def other_doubt(table: SymbolTable, legend: Legend) -> str:
    counts = table.counts
    if _missing(legend, "wall") and min(counts.get(BLANK, 0), counts.get(".", 0)) > FEW:
        return "It has no wall, unless the dots are walls."
    unmarked = not meaning_any(legend, "start", "exit")
    if unmarked and table.numbered_ends and len(ends_on_floor(table, legend)) != 1:
        return (
            "It seems to give its ends as numbers, but it is not clear how they count. They will not be used."
        )
    return ""
