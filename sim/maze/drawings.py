"""From a map to a maze's walls and markers, and from a maze to text that reads back the same."""

from collections.abc import Sequence

from msgspec import Struct, structs

from sim.cells import Cell
from sim.maps.guessing import settled
from sim.maps.legend import Legend, ends_on_floor, meaning_any, read_legend
from sim.maps.signs import well_known
from sim.maps.table import SymbolTable, border
from sim.maze.grid import OPEN, Grid, beside
from sim.maze.layout import Maze


class Drawing(Struct, frozen=True):
    """A maze as its file gives it, which may be with any number of starts and exits."""

    format: str
    legend: Legend
    grid: Grid
    starts: Sequence[Cell]
    exits: Sequence[Cell]
    gaps: Sequence[Cell]
    """Floor with no wall between it and the outside."""
    thin_walled: bool
    dead_ends: Sequence[Cell] = ()
    left_out: tuple[str, ...] = ()


def read_drawing(table: SymbolTable, legend: str | None = None) -> Drawing:
    """Raises DoubtError if the table and the legend leave the meaning of a symbol open."""
    given = {} if legend is None else read_legend(legend, table.symbols)
    drawing = drawn(table, settled(table, given))
    known = well_known(table)
    if known and (table.format == "text" or (table.format == "csv" and known[0] == "frozenlake")):
        return structs.replace(drawing, format=known[0])
    return drawing


def drawn(table: SymbolTable, legend: Legend) -> Drawing:
    grid = grid_of(table, legend)
    starts, exits = (table.holding(meaning_any(legend, end)) for end in ("start", "exit"))
    if not starts and not exits and len(readings := ends_on_floor(table, legend)) == 1:
        starts, exits = ([cell] for cell in readings.pop())
    walls = table.thin_walls or bytes(len(table.cells))

    def is_gap(cell: Cell) -> bool:
        outward = sum(bit for side, bit in OPEN.items() if not grid.holds(beside(cell, side)))
        return grid.is_floor(cell) and bool(outward & ~walls[cell[1] * grid.width + cell[0]])

    gaps = list(filter(is_gap, border(grid.width, grid.height)))
    thin_walled = table.thin_walls is not None
    return Drawing(table.format, legend, grid, starts, exits, gaps, thin_walled, left_out=table.left_out)


def grid_of(table: SymbolTable, legend: Legend) -> Grid:
    floor = table.mask(meaning_any(legend, "floor", "start", "exit"))
    return Grid.of_masks(table.width, table.height, floor, table.thin_walls or b"")


def maze_lines(maze: Maze) -> list[str]:
    """In our own format or, if it has thin walls, in the micromouse one. Marked dead ends do not show."""
    grid = maze.grid
    thin = grid != Grid.of_masks(grid.width, grid.height, bytes(map(bool, grid.cells)))
    # At an open border, spaces would be taken for indentation or lost to an editor.
    floor = "." if not thin and any(map(grid.is_floor, border(grid.width, grid.height))) else " "
    signs = [floor if bits else "#" for bits in grid.cells]
    for (column, row), sign in {maze.start: "S", **dict.fromkeys(maze.exits, "G" if thin else "E")}.items():
        signs[row * grid.width + column] = sign
    rows = ["".join(signs[first : first + grid.width]) for first in range(0, len(signs), grid.width)]
    return _with_posts(grid, rows) if thin else rows


def _with_posts(grid: Grid, rows: Sequence[str]) -> list[str]:
    lines = ["+---" * grid.width + "+"]
    for y, row in enumerate(rows):
        cells = grid.cells[y * grid.width : (y + 1) * grid.width]
        insides = ("###" if sign == "#" else f" {sign} " for sign in row)
        sides = (" " if bits & OPEN["right"] else "|" for bits in cells)
        lines.append("|" + "".join(inside + side for inside, side in zip(insides, sides, strict=True)))
        lines.append("+" + "".join("   +" if bits & OPEN["down"] else "---+" for bits in cells))
    return lines
