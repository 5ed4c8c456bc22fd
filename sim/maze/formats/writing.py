"""Draw a maze as text that reads back the same."""

from collections.abc import Sequence

from sim.maze.formats.table import border
from sim.maze.grid import OPEN, Grid
from sim.maze.layout import Maze


def maze_lines(maze: Maze) -> list[str]:
    """In our own format or, if it has thin walls, in the micromouse one. Marked dead ends do not show."""
    grid, thin = maze.grid, _has_thin_walls(maze.grid)
    # At an open border, spaces would be taken for indentation or lost to an editor.
    floor = "." if not thin and any(map(grid.is_floor, border(grid.width, grid.height))) else " "
    signs = [floor if bits else "#" for bits in grid.cells]
    for (column, row), sign in {maze.start: "S", **dict.fromkeys(maze.exits, "G" if thin else "E")}.items():
        signs[row * grid.width + column] = sign
    rows = ["".join(signs[first : first + grid.width]) for first in range(0, len(signs), grid.width)]
    return _with_posts(grid, rows) if thin else rows


def _has_thin_walls(grid: Grid) -> bool:
    return grid != Grid.of(grid.width, grid.height, list(grid.floor()))


def _with_posts(grid: Grid, rows: Sequence[str]) -> list[str]:
    lines = ["+---" * grid.width + "+"]
    for y, row in enumerate(rows):
        cells = grid.cells[y * grid.width : (y + 1) * grid.width]
        insides = ("###" if sign == "#" else f" {sign} " for sign in row)
        sides = (" " if bits & OPEN["right"] else "|" for bits in cells)
        lines.append("|" + "".join(inside + side for inside, side in zip(insides, sides, strict=True)))
        lines.append("+" + "".join("   +" if bits & OPEN["down"] else "---+" for bits in cells))
    return lines
