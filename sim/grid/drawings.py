"""A file that only draws a map, such as a FrozenLake or a maze, as a grid with rules to suit it."""

from string import ascii_letters

from msgspec import structs

from sim.cells import OFFSETS
from sim.errors import InputError
from sim.grid.board import (
    FLOOR,
    KINDS,
    MAX_SIDE,
    MOST_REWARD,
    MOST_STEPS,
    START,
    WALL,
    Board,
    GridScenario,
    Kind,
)
from sim.grid.legend import amounts, as_maze, role
from sim.maps.legend import AnyLegend, meaning_any, symbol_name
from sim.maps.table import SymbolTable
from sim.maze.drawings import drawn, grid_of
from sim.maze.placing import placed

NO_WAY = "There is no way from the start to a goal."
NO_RULES = "The file gives no rules, so"
_LETTERS = {"wall": WALL, "floor": FLOOR, "start": FLOOR, "goal": "G", "hole": "H", "cliff": "C", "ice": "I"}
"""Of several starts only one is used, so it is put in afterwards."""


def scale_of(table: SymbolTable) -> int:
    """A grid has no thin walls, so each takes a cell."""
    return 1 if table.thin_walls is None else 2


def checked_size(table: SymbolTable) -> tuple[int, int]:
    width, height = (scale_of(table) * (side - 1) + 1 for side in (table.width, table.height))
    if max(width, height) > MAX_SIDE:
        raise InputError(
            f"It has {width}×{height} cells, over a grid's limit of {MAX_SIDE} a side. Open it as a maze."
        )
    return width, height


def map_scenario(table: SymbolTable, legend: AnyLegend) -> GridScenario:
    scale, (width, height), pays = scale_of(table), checked_size(table), amounts(legend)
    floors = {pays.get(one, 0.0) for one, meaning in legend.items() if role(one, meaning) == "floor"}
    step = min(floors) if len(floors) == 1 and min(floors) < 0 else 0.0
    letters, kinds = _letters(legend, pays, step)
    grid, rows = grid_of(table, as_maze(legend, hazards="floor")), [[WALL] * width for _ in range(height)]
    for column, row in grid.floor():
        for across, down in (OFFSETS[way] for way in grid.ways((column, row)) if scale > 1):
            rows[scale * row + down][scale * column + across] = FLOOR
        rows[scale * row][scale * column] = letters[table.symbols[table.cells[row * table.width + column]]]

    as_drawn = as_maze(legend)
    maze, notes = placed(drawn(table, as_drawn))
    goals = {} if meaning_any(as_drawn, "exit") else dict.fromkeys(maze.exits, "G")
    for (column, row), letter in (goals | {maze.start: START}).items():
        rows[scale * row][scale * column] = letter
    if maze.shortest is None:
        notes.append(NO_WAY)
    if scale > 1:
        notes.append("Each thin wall became a whole cell, so a step of the maze is two moves here.")

    free = sum(letter != WALL for row in rows for letter in row)
    board = Board(tuple(map("".join, rows)), kinds, step_limit=min(max(4 * free, 1000), MOST_STEPS))
    # If moves cost anything, a hole would be the cheapest way out.
    if "H" in letters.values() or pays:
        board = structs.replace(board, step=step, gamma=0.99)
        rules = f"a plain move {f'pays −{-step:g}' if step else 'is free'}, γ is 0.99, and nothing slips"
    else:
        board = structs.replace(board, step=-1.0, kinds=KINDS | {"G": Kind(-1.0, "end")})
        rules = "a move pays −1"
    return GridScenario(board, notes=(*notes, f"{NO_RULES} {rules}."))


def _letters(
    legend: AnyLegend, pays: dict[str, float], step: float
) -> tuple[dict[str, str], dict[str, Kind]]:
    """A letter for each symbol. One that pays an amount of its own gets a new one."""
    letters, kinds = {}, dict(KINDS)
    unused = (letter for letter in ascii_letters if letter.upper() not in KINDS)
    for symbol, meaning in legend.items():
        letter = "F" if symbol in "Ff" and meaning == "floor" else _LETTERS[role(symbol, meaning)]
        if abs(reward := pays.get(symbol, 0.0)) > MOST_REWARD:
            raise InputError(f"{symbol_name(symbol)} pays more than the limit of ±{MOST_REWARD:,}.")
        if symbol in pays and (letter, reward) != (FLOOR, step):
            kind, letter = structs.replace(KINDS[letter], reward=reward), next(unused)
            kinds[letter] = kind
        letters[symbol] = letter
    return letters, kinds
