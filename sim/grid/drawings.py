"""A file that only draws a map, such as a FrozenLake or a maze, as a grid with rules to suit it."""

import re

from msgspec import structs

from sim.cells import OFFSETS
from sim.errors import InputError
from sim.files import decoded
from sim.grid.board import FLOOR, KINDS, MAX_SIDE, MOST_STEPS, START, WALL, Board, GridScenario, Kind
from sim.grid.files import grid_rows
from sim.maze.definition import MazeDefinition
from sim.maze.layout import Maze
from sim.world import Opened

_OWN_LETTERS = re.compile(rb"[\s#.FSGHCI]*")


def read_map(data: bytes, legend: str | None) -> Opened[GridScenario]:
    letters = data.removeprefix(b"\xef\xbb\xbf")
    if (
        legend is None
        and _OWN_LETTERS.fullmatch(letters)
        and b"S" in letters
        and re.search(b"[HCI]", letters)
    ):
        return Opened(_scenario(grid_rows(decoded(data), KINDS), ()))
    opened = MazeDefinition().read_drawing(data, legend)
    maze, notes = opened.scenario.maze, opened.scenario.notes
    if opened.drawing.thin_walled:
        notes = (*notes, "Each thin wall became a whole cell, so a step of the maze is two moves here.")
    rows = _rows(maze, opened.drawing.thin_walled)
    if opened.drawing.format == "frozenlake":
        rows = tuple(row.replace(WALL, "H").replace(FLOOR, "F") for row in rows)
    return Opened(_scenario(rows, notes), opened.drawing)


def _scenario(rows: tuple[str, ...], notes: tuple[str, ...]) -> GridScenario:
    letters = "".join(rows)
    board = Board(rows, step_limit=min(max(4 * (len(letters) - letters.count(WALL)), 1000), MOST_STEPS))
    if "H" in letters:  # if moves cost anything, a hole would be the cheapest way out
        board, rules = structs.replace(board, gamma=0.99), "the goal pays 1, γ is 0.99, and nothing slips"
    else:
        board, rules = (
            structs.replace(board, step=-1.0, kinds=KINDS | {"G": Kind(-1.0, "end")}),
            "a move pays −1",
        )
    return GridScenario(board, notes=(*notes, f"The file gives no rules, so {rules}."))


def _rows(maze: Maze, thin_walled: bool) -> tuple[str, ...]:
    grid, scale = maze.grid, 2 if thin_walled else 1
    width, height = (scale * (side - 1) + 1 for side in (grid.width, grid.height))
    if max(width, height) > MAX_SIDE:
        raise InputError(
            f"It has {width}×{height} cells, over a grid's limit of {MAX_SIDE} a side. Open it as a maze."
        )
    rows = [[WALL] * width for _ in range(height)]
    for column, row in grid.floor():
        rows[scale * row][scale * column] = FLOOR
        for across, down in (OFFSETS[way] for way in grid.ways((column, row))):
            rows[scale * row + down][scale * column + across] = FLOOR
    for (column, row), letter in (dict.fromkeys(maze.exits, "G") | {maze.start: START}).items():
        rows[scale * row][scale * column] = letter
    return tuple(map("".join, rows))
