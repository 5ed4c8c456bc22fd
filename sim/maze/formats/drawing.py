"""What a maze file holds, and the legends that say what its signs mean."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from sim.errors import InputError
from sim.maze.grid import MAX_SIDE, Grid
from sim.maze.observation import Cell, Direction


class Drawing(Struct, frozen=True):
    """A maze as its file gives it, which may be with any number of starts and exits."""

    format: str
    grid: Grid
    starts: Sequence[Cell]
    exits: Sequence[Cell]
    gaps: Sequence[Cell]
    """Floor with no wall between it and the outside."""
    dead_ends: Sequence[Cell] = ()


class Legend(Struct, frozen=True):
    """A format's signs, in upper case."""

    format: str
    wall: str
    floor: str
    start: str
    exit: str
    advice: str

    @property
    def signs(self) -> frozenset[str]:
        return frozenset(self.wall + self.floor + self.start + self.exit)

    def drawing(
        self,
        rows: Sequence[str],
        thin_walls: Iterable[tuple[Cell, Direction]] = (),
        gaps: Sequence[Cell] | None = None,
    ) -> Drawing:
        """From rows of one length, with a sign for each cell."""
        width, height, wall = len(rows[0]), len(rows), self.wall
        check_size(width, height)
        floor = [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign not in wall]
        grid = Grid.of(width, height, floor, thin_walls)
        if gaps is None:
            gaps = [cell for cell in border(width, height) if grid.is_floor(cell)]
        return Drawing(self.format, grid, _found(self.start, rows), _found(self.exit, rows), gaps)


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        side = f"{width} cells wide" if width > MAX_SIDE else f"{height} cells high"
        raise InputError(f"The maze is {side}, and the limit is {MAX_SIDE} a side. Cut it down.")


def border(width: int, height: int) -> list[Cell]:
    """In reading order."""
    sides = sorted({0, width - 1})
    return [(x, y) for y in range(height) for x in (range(width) if y in (0, height - 1) else sides)]


def _found(signs: str, rows: Sequence[str]) -> list[Cell]:
    if not signs:
        return []
    pattern = re.compile(f"[{re.escape(signs)}]")
    return [(match.start(), y) for y, row in enumerate(rows) for match in pattern.finditer(row)]
