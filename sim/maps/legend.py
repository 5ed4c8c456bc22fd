"""A legend gives each symbol its meaning, as the user types it and as it is reported."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, cast, get_args

from sim.cells import Cell
from sim.errors import InputError
from sim.maps.table import BLANK, NUMBER, SymbolTable

Meaning = Literal["wall", "floor", "start", "exit"]
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
Legend = dict[str, Meaning]
AnyLegend = Mapping[str, str]
"""A grid's has further meanings, and what a symbol pays may follow its meaning, as in goal:10."""
WORDS = ("wall", "floor", "start", "exit", "goal", "hole", "cliff", "ice", "reward")

_NAMES = {BLANK: "space", "\t": "tab", ",": "comma", '"': "quote", "$": "dollar", "\\": "backslash"}
_SPECIAL = set(_NAMES) | set("!`“”„")
"""Characters that a legend, a shell or a TOML string would not leave as they are."""
_PART = re.compile(rf"(?<![^\s,;])({'|'.join(WORDS)})s? ?=", re.I)


def meaning_any(legend: AnyLegend, *meanings: str) -> list[str]:
    """The symbols that have one of these meanings."""
    return [symbol for symbol, meaning in legend.items() if meaning in meanings]


def ends_on_floor(table: SymbolTable, legend: Legend) -> set[tuple[Cell, Cell]]:
    """The ways of reading the numbered ends that put neither in a wall."""
    floor = meaning_any(legend, "floor")
    return {ends for ends in table.numbered_ends if all(table.symbol_at(cell) in floor for cell in ends)}


def symbol_name(symbol: str) -> str:
    """How a legend spells it, so that it can be pasted between double quotes."""
    return _NAMES.get(symbol) or "".join(
        f"U+{ord(sign):04X}" if sign in _SPECIAL or not sign.isprintable() else sign for sign in symbol
    )


def legend_text(legend: AnyLegend) -> str:
    names: dict[str, list[str]] = {word: [] for word in WORDS}
    for symbol, meaning in legend.items():
        word, colon, pays = meaning.partition(":")
        names[word].append(symbol_name(symbol) + colon + pays)
    return " ".join(f"{word}={','.join(symbols)}" for word, symbols in names.items() if symbols)


def reading(world: str, legend: AnyLegend, left_out: Sequence[str]) -> tuple[str, ...]:
    return f'It is read as a {world}, with the legend "{legend_text(legend)}".', *left_out


def read_legend(text: str, symbols: Sequence[str]) -> Legend:
    """What a typed legend says of a maze."""
    legend = {one: meaning.replace("goal", "exit") for one, meaning in typed_legend(text, symbols).items()}
    for symbol, meaning in legend.items():
        if meaning not in MEANINGS:
            raise InputError(f"A maze has no {legend_text({symbol: meaning})}. Open the file as a grid.")
    return cast(Legend, legend)


def typed_legend(text: str, symbols: Sequence[str]) -> dict[str, str]:
    """It may leave symbols out. It may name absent ones only if it explains all that are present."""
    before, *parts = _PART.split(text.strip().replace("−", "-"))
    keys = (found[1] for part in parts[1::2] for found in re.finditer(r"\b([^\W\d]{2,}) ?=", part))
    if before or not parts or any(keys):
        raise InputError(
            f'The legend {text[:60]!r} cannot be read. Write it like "wall=0 floor=1 start=2 exit=3", '
            "with commas between symbols that mean the same. "
            "A grid also takes goal, hole, cliff, ice and reward."
        )
    legend: dict[str, str] = {}
    absent = []
    for key, names in zip(parts[::2], parts[1::2], strict=True):
        for name in names.replace(",", " ").split() or ["space"]:
            meaning = key.lower()
            if not _named(name, symbols) and (paying := re.fullmatch(rf"(.+):({NUMBER})", name)):
                name, meaning = paying[1], f"{meaning}:{float(paying[2]):z.12g}"
            named = _named(name, symbols) or _named(name.strip("';").removeprefix("+"), symbols)
            absent += [] if named else [name]
            for symbol in named:
                if legend.setdefault(symbol, meaning) != meaning:
                    raise InputError(
                        f"The legend makes {name} both {legend[symbol]} and {meaning}. Choose one."
                    )
    if absent and len(legend) < len(symbols):
        raise InputError(
            f"The legend names {absent[0][:20]}, which is not in the file. "
            f"Its symbols are {' '.join(map(symbol_name, symbols))}."
        )
    return legend


def _named(name: str, symbols: Sequence[str]) -> list[str]:
    exact = [symbol for symbol in symbols if name in (symbol, symbol_name(symbol))]
    return exact or [symbol for symbol in symbols if name.upper() == symbol_name(symbol).upper()]
