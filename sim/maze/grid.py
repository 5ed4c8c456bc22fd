"""Walls and floor. A wall is a whole cell or, as in micromouse mazes, a thin one between two cells."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec import Struct

from sim.cells import OFFSETS, Cell, Direction
from sim.counts import Count
from sim.maps.table import EAST, NORTH, SOUTH, WEST
from sim.maze.observation import OPPOSITE as OPPOSITE

OPEN: dict[Direction, int] = {"up": NORTH, "right": EAST, "down": SOUTH, "left": WEST}
FLOOR = 16

_TURNS: dict[Direction | None, tuple[Direction, ...]] = {
    None: ("left", "up", "right", "down"),
    "up": ("left", "up", "right"),
    "right": ("up", "right", "down"),
    "down": ("right", "down", "left"),
    "left": ("down", "left", "up"),
}
_WAYS = {
    heading: [tuple(way for way in turns if bits & OPEN[way]) for bits in range(2 * FLOOR)]
    for heading, turns in _TURNS.items()
}


def beside(cell: Cell, direction: Direction) -> Cell:
    across, down = OFFSETS[direction]
    return cell[0] + across, cell[1] + down


class Grid(Struct, frozen=True):
    width: Count
    height: Count
    cells: bytes
    """Row by row: FLOOR, plus the OPEN bit of each side that leads to more floor."""

    @classmethod
    def of(cls, width: int, height: int, floor: Iterable[Cell]) -> Self:
        is_floor = bytearray(width * height)
        for column, row in floor:
            is_floor[row * width + column] = 1
        return cls.of_masks(width, height, bytes(is_floor))

    @classmethod
    def of_masks(cls, width: int, height: int, is_floor: bytes, thin_walls: bytes = b"") -> Self:
        """From a byte for each cell: 1 for floor, and the OPEN bits of its thin walls."""
        # All cells at once: each is a byte of one long number, and a shift lines it up with a neighbour.
        floor, walls = int.from_bytes(is_floor, "little"), int.from_bytes(thin_walls, "little")
        not_last = int.from_bytes((b"\1" * (width - 1) + b"\0") * height, "little")
        across = floor & not_last, OPEN["right"], OPEN["left"], 8
        down = floor, OPEN["down"], OPEN["up"], 8 * width
        cells = floor * FLOOR
        for here, way, back, shift in across, down:
            leaving, entering = here & ~(walls // way), floor & ~(walls // back)
            joined = leaving & (entering >> shift)
            cells |= joined * way | (joined << shift) * back
        return cls(width, height, cells.to_bytes(width * height, "little"))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_floor(self, cell: Cell) -> bool:
        return self.holds(cell) and bool(self.cells[cell[1] * self.width + cell[0]])

    def floor(self) -> Iterator[Cell]:
        return ((index % self.width, index // self.width) for index, bits in enumerate(self.cells) if bits)

    def ways(self, cell: Cell, heading: Direction | None = None) -> tuple[Direction, ...]:
        """The ways on from a cell, left to right, without the one that `heading` came in by."""
        return _WAYS[heading][self.cells[cell[1] * self.width + cell[0]]]

    def redrawn(self, floor: Mapping[Cell, bool]) -> Self:
        """A copy with these cells turned to floor or wall. New floor opens to all floor beside it."""
        cells = bytearray(self.cells)
        for cell, is_floor in floor.items():
            here = cell[1] * self.width + cell[0]
            if is_floor == bool(cells[here]):
                continue
            cells[here] = FLOOR if is_floor else 0
            for side, bit in OPEN.items():
                column, row = other = beside(cell, side)
                there = row * self.width + column
                if self.holds(other) and cells[there]:
                    cells[there] &= ~OPEN[OPPOSITE[side]]
                    if is_floor:
                        cells[here] |= bit
                        cells[there] |= OPEN[OPPOSITE[side]]
        return type(self)(self.width, self.height, bytes(cells))

    def distances(self, sources: Iterable[Cell], stops: Iterable[Cell] = ()) -> "Distances":
        """Moves from the nearest source to every cell. A stop can be entered but not left."""
        width, cells = self.width, bytearray(self.cells)
        for column, row in stops:
            cells[row * width + column] = 0
        strides = [[OFFSETS[way][0] + OFFSETS[way][1] * width for way in ways] for ways in _WAYS[None]]
        moves = [-1] * len(cells)
        queue = [row * width + column for column, row in sources]
        for here in queue:
            moves[here] = 0
        for here in queue:
            for stride in strides[cells[here]]:
                if moves[here + stride] < 0:
                    moves[here + stride] = moves[here] + 1
                    queue.append(here + stride)
        return Distances(width, moves, queue)


class Distances(Struct, frozen=True):
    """The result of a breadth-first search."""

    width: int
    moves: list[int]
    order: list[int]

    def to(self, cell: Cell) -> int | None:
        moves = self.moves[cell[1] * self.width + cell[0]]
        return None if moves < 0 else moves

    def cells(self) -> Iterator[Cell]:
        """Every reached cell, nearest first."""
        return ((index % self.width, index // self.width) for index in self.order)
