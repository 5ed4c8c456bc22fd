"""What symbols usually mean. All are in upper case here, and match in either."""

from collections.abc import Iterable

from sim.maps.legend import Legend, Meaning
from sim.maps.table import BLANK, SymbolTable

SOLID = "#█▉▊▓▒░■"


def _legend(*symbols: str) -> Legend:
    meanings: tuple[Meaning, ...] = "wall", "floor", "start", "exit"
    return {symbol: meaning for group, meaning in zip(symbols, meanings, strict=True) for symbol in group}


WELL_KNOWN = {
    "giveway": _legend(SOLID, " .", "S", "E"),
    "cs50": _legend(SOLID, " .", "A", "B"),
    "frozenlake": _legend("H", "F", "S", "G"),
    "pacman": _legend("%", " GO1234", "P", "."),
}
"""A file with no symbols but those of one of these is in that format."""
DECLARED = {
    "movingai": _legend("@OTW", ".GS", "", ""),
    "micromouse": _legend("#", BLANK, "S", "GE"),
}
"""For formats that are told by their header or their layout."""

SURE = 2
_SOLIDITY = {
    3: [*SOLID, "WALL", "⬛"],
    SURE: [*"XW%"],
    1: [*"1*@+|BH", *map(chr, range(0x2500, 0x2580)), "-1", "TRUE", "BLACK"],
    -1: [*"0O-_CF", "FALSE", "WHITE"],
    -SURE: [*".·", "PATH", "FLOOR", "OPEN", "FREE", "EMPTY", "⬜"],
    -3: [BLANK],
}
_SCORES = {symbol: score for score, symbols in _SOLIDITY.items() for symbol in symbols}

ENDS: Legend = _legend("", "", "SAP2", "EGFB3") | {
    "START": "start",
    "GREEN": "start",
    "END": "exit",
    "EXIT": "exit",
    "GOAL": "exit",
    "RED": "exit",
}

FAMILIAR = {*_SCORES, *ENDS, *WELL_KNOWN["frozenlake"], *DECLARED["movingai"], "I"}
"""What maps are drawn with, down to a grid's ice."""


def solidity(symbol: str) -> int:
    """Of two symbols, the more solid is usually the wall. Below SURE, people use it for floor too."""
    return _SCORES.get(symbol.upper(), 0)


def lacks_floor(characters: Iterable[str]) -> bool:
    """Whether these are ends and one wall at most, so that the spaces among them must be the floor."""
    terrain = {one.upper() for one in characters} - {BLANK, *"SEABG"}
    return len(terrain) < 2 and all(solidity(one) > 0 and one != "1" for one in terrain)


def well_known(table: SymbolTable) -> tuple[str, Legend] | None:
    """The format whose legend explains every symbol, if there is one, and that legend."""
    symbols = {symbol.upper() for symbol in table.symbols}
    formats = {table.format: DECLARED[table.format]} if table.format in DECLARED else WELL_KNOWN
    for name, legend in formats.items():
        # Pac-Man's floor includes digits, so it takes a wall to tell it.
        if symbols <= legend.keys() and (name != "pacman" or "%" in symbols):
            return name, {symbol: legend[symbol.upper()] for symbol in table.symbols}
    return None
