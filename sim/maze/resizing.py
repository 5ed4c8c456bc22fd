"""Growing a maze on any side, and cutting it back. Cells count from the top left, so they may move."""

from collections.abc import Sequence

from msgspec.structs import replace

from sim.cells import Cell, Margins, moved
from sim.errors import InputError
from sim.maps.table import MAX_SIDE
from sim.maze.grid import Grid
from sim.maze.layout import Maze, MazeScenario


def margins_for(grid: Grid, cells: Sequence[Cell]) -> Margins:
    """What it takes to hold these cells, with a wall beyond them, as far as the size limit allows."""
    left, right = _room_for([column for column, _ in cells], grid.width)
    top, bottom = _room_for([row for _, row in cells], grid.height)
    return Margins(left, top, right, bottom)


def cut_off(grid: Grid, margins: Margins) -> list[Cell]:
    """The floor that these margins would remove."""
    if min(margins) >= 0:
        return []
    left, top, right, bottom = (max(-side, 0) for side in margins)
    columns, rows = range(grid.width), range(grid.height)
    ends, kept = [*columns[:left], *columns[grid.width - right :]], rows[top : grid.height - bottom]
    return [(x, y) for y in rows for x in (ends if y in kept else columns) if grid.is_floor((x, y))]


def resized(maze: Maze, margins: Margins, spare_start: Cell) -> Maze:
    """A start that is cut off goes to `spare_start`."""
    if not any(margins):
        return maze
    old, (left, top, right, bottom) = maze.grid, margins
    width, height = old.width + left + right, old.height + top + bottom
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InputError(f"A maze has from 1 to {MAX_SIDE:,} cells a side, so it cannot be {width}×{height}.")
    cells = old.redrawn(dict.fromkeys(cut_off(old, margins), False)).cells
    rows = (cells[y * old.width : (y + 1) * old.width] if y >= 0 else b"" for y in range(-top, height - top))
    padded = ((bytes(max(left, 0)) + row[max(-left, 0) :]).ljust(width, b"\0")[:width] for row in rows)
    grid, start = Grid(width, height, b"".join(padded)), moved(maze.start, margins.shift)
    marks = {at: mark for cell, mark in maze.marks.items() if grid.holds(at := moved(cell, margins.shift))}
    maze = Maze(grid, start, marks)
    return maze if grid.holds(start) else maze.changed([(spare_start, "start")])


def grown(scenario: MazeScenario, margins: Margins) -> MazeScenario:
    changes = tuple(replace(change, cell=moved(change.cell, margins.shift)) for change in scenario.changes)
    return replace(scenario, maze=resized(scenario.maze, margins, scenario.maze.start), changes=changes)


def _room_for(places: list[int], length: int) -> tuple[int, int]:
    spare = MAX_SIDE - length
    before = min(1 - min(places), spare) if min(places) < 0 else 0
    return before, min(max(places) + 2 - length, spare - before) if max(places) >= length else 0
