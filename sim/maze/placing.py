"""Give a drawn maze one start and an exit, and say what had to be decided."""

from collections.abc import Sequence

from sim.cells import Cell
from sim.errors import InputError
from sim.maze.drawings import Drawing
from sim.maze.grid import FLOOR, OPEN, Distances, Grid
from sim.maze.layout import Mark, Maze


def placed(drawing: Drawing, needs_exit: bool = True) -> tuple[Maze, list[str]]:
    """The maze, and notes for the user."""
    grid, starts, exits, notes = drawing.grid, drawing.starts, drawing.exits, []
    # A border that is largely open has no gaps to speak of.
    gaps = drawing.gaps if 2 * len(drawing.gaps) <= grid.width + grid.height else ()

    def spot(cell: Cell, other: str) -> str:
        return f"{list(cell)}, " + ("a gap in the border" if cell in gaps else f"far from the {other}")

    usual_start, usual_exits = _customary_ends(drawing)
    if not starts and usual_start and usual_start not in (*exits, *drawing.dead_ends):
        start = usual_start
        notes.append(
            f"No start is marked, so it was placed at {list(start)}, as is usual in this kind of maze."
        )
    elif not starts:
        start = _start(drawing, gaps)
        notes.append(f"No start is marked, so it was placed at {spot(start, 'exit')}.")
    elif len(starts) > 1:
        to_exit = grid.distances(exits)
        start = min(starts, key=lambda cell: to_exit.to(cell) or len(grid.cells))
        which = "the one nearest an exit" if to_exit.to(start) else "the first"
        notes.append(f"{len(starts)} starts are marked, so {which} is used: {list(start)}.")
    else:
        start = starts[0]

    marks: dict[Cell, Mark] = dict.fromkeys(drawing.dead_ends, "dead_end")
    if needs_exit and not exits and start == usual_start:
        reach = grid.distances([start], marks)
        if exits := [cell for cell in usual_exits if reach.to(cell) and cell not in marks]:
            where = "at [0, 0]" if drawing.format == "pyamaze" else "in the centre"
            notes.append(f"No exit is marked, so the goal is {where}, as is usual in this kind of maze.")
    if needs_exit and not exits and (end := _far(grid.distances([start], marks), gaps)) != start:
        exits = [end]
        notes.append(f"No exit is marked, so one was placed at {spot(end, 'start')}.")
    for cell in exits:
        marks[cell] = "exit"
    return Maze(grid, start, marks), notes


def _customary_ends(drawing: Drawing) -> tuple[Cell | None, list[Cell]]:
    """pyamaze goes from the last cell to the first, and a contest from the bottom left to the centre."""
    grid, last = drawing.grid, drawing.grid.height - 1
    if drawing.format == "pyamaze":
        return (grid.width - 1, last), [(0, 0)]
    contest = drawing.thin_walled and grid.width == grid.height > 2 and not drawing.gaps
    if not contest or not grid.ways((0, last)):
        return None, []
    middle = sorted({last // 2, (last + 1) // 2})
    return (0, last), [(column, row) for row in middle for column in middle]


def _start(drawing: Drawing, gaps: Sequence[Cell]) -> Cell:
    grid = drawing.grid
    if drawing.exits and (start := _far(grid.distances(drawing.exits), gaps)) not in drawing.exits:
        return start
    region = _largest_region(grid, drawing.exits)
    if not region:
        raise InputError("The maze has no free floor to start on. Clear a cell, and mark it as the start.")
    inside = set(region) if gaps else ()
    farthest = region[-1] % grid.width, region[-1] // grid.width
    return next((gap for gap in gaps if gap[1] * grid.width + gap[0] in inside), farthest)


def _far(distances: Distances, gaps: Sequence[Cell]) -> Cell:
    """The farthest gap or, if that is only the opening that the search began in, the farthest cell."""
    moves, gap = max(((distances.to(gap) or 0, gap) for gap in gaps), default=(0, (0, 0)))
    farthest = distances.order[-1]
    row, column = divmod(farthest, distances.width)
    return gap if moves > min(len(gaps), distances.moves[farthest] // 2) else (column, row)


def _largest_region(grid: Grid, without: Sequence[Cell]) -> list[int]:
    """Its cells' indices, nearest to the first one first. One sweep serves for thousands of regions."""
    width, unseen = grid.width, bytearray(grid.cells)
    for column, row in without:
        unseen[row * width + column] = 0
    sides = [(OPEN["left"], -1), (OPEN["up"], -width), (OPEN["right"], 1), (OPEN["down"], width)]
    strides = [[stride for bit, stride in sides if bits & bit] for bits in range(2 * FLOOR)]
    largest: list[int] = []
    for first, bits in enumerate(unseen):
        if bits:
            region, unseen[first] = [first], 0
            for here in region:
                for stride in strides[grid.cells[here]]:
                    if unseen[here + stride]:
                        unseen[here + stride] = 0
                        region.append(here + stride)
            largest = max(largest, region, key=len)
    return largest
