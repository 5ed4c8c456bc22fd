"""What every reader makes of its file: a table of symbols, which as yet mean nothing."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Self

from msgspec import Struct

from sim.cells import Cell
from sim.errors import InputError

MAX_SIDE = 1100
"""In cells: enough for 512 rooms a side with whole-cell walls between them."""
BLANK = " "
"""A space, or an empty cell."""
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
MOST_SYMBOLS = 32
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
"""The bits of a cell's thin walls, as in .maz and hexadecimal files."""


class SymbolTable(Struct, frozen=True):
    format: str
    width: int
    height: int
    counts: dict[str, int]
    """Each symbol as the file spells it, the commonest first, and how many cells hold it."""
    cells: bytes
    """Row by row, the index of each cell's symbol."""
    thin_walls: bytes | None = None
    """Row by row, the bits of each cell's walls. None unless walls stand between the cells."""
    numbered_ends: Sequence[tuple[Cell, Cell]] = ()
    """If the file gives its start and exit as numbers, each way of reading them."""
    first_seen: dict[str, str] = {}
    """Where in the file each symbol first stands, if it has lines."""
    doubt: str = ""
    """Why these may not be the cells that the file's author meant."""
    left_out: tuple[str, ...] = ()
    """Sentences that name what could have been a row or a column, and was not read as one."""

    @classmethod
    def of(cls, format: str, rows: Sequence[Sequence[str]], thin_walls: bytes | None = None) -> Self:
        """From rows of one length."""
        width, height = len(rows[0]), len(rows)
        check_size(width, height)
        found = sorted(set().union(*rows))
        if len(found) > MOST_SYMBOLS:
            raise InputError(
                f"Its cells hold {len(found):,} different symbols, and a maze has up to {MOST_SYMBOLS}. "
                "Check that it is a maze, with a symbol for each cell."
            )
        cells = bytes(map({symbol: n for n, symbol in enumerate(found)}.__getitem__, chain(*rows)))
        counts = list(map(cells.count, range(len(found))))
        order = sorted(range(len(found)), key=counts.__getitem__, reverse=True)
        cells = cells.translate(bytes.maketrans(bytes(order), bytes(range(len(order)))))
        return cls(format, width, height, {found[n]: counts[n] for n in order}, cells, thin_walls)

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(self.counts)

    def mask(self, symbols: Collection[str]) -> bytes:
        """Row by row, 1 where a cell holds one of these symbols."""
        return self.cells.translate(bytes(symbol in symbols for symbol in self.symbols).ljust(256, b"\0"))

    def holding(self, symbols: Collection[str], most: int = MAX_SIDE**2) -> list[Cell]:
        """The cells with one of these symbols, in reading order."""
        indices = (found.start() for found in re.finditer(b"\1", self.mask(symbols)))
        return [(index % self.width, index // self.width) for index in islice(indices, most)]

    def symbol_at(self, cell: Cell) -> str | None:
        column, row = cell
        inside = 0 <= column < self.width and 0 <= row < self.height
        return self.symbols[self.cells[row * self.width + column]] if inside else None


def number_in(symbol: str) -> float | None:
    return float(symbol) if re.fullmatch(NUMBER, symbol) else None


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        side = f"{width} cells wide" if width > MAX_SIDE else f"{height} cells high"
        raise InputError(f"The maze is {side}, and the limit is {MAX_SIDE} a side. Cut it down.")


def border(width: int, height: int) -> list[Cell]:
    """In reading order."""
    sides = sorted({0, width - 1})
    return [(x, y) for y in range(height) for x in (range(width) if y in (0, height - 1) else sides)]


def wall_bits(north: int, east: int, south: int, west: int) -> int:
    """From whether each side has a wall."""
    return north * NORTH + east * EAST + south * SOUTH + west * WEST


def either_order(start: Sequence[int], exit: Sequence[int], bases: Iterable[int]) -> list[tuple[Cell, Cell]]:
    """Two pairs of numbers may each be a column and a row or a row and a column, counted from 0 or 1."""
    return [
        ((start[x] - base, start[y] - base), (exit[x] - base, exit[y] - base))
        for base in bases
        for x, y in ((0, 1), (1, 0))
    ]
