"""A grid's part of a scenario file."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from sim.cells import by_episode
from sim.counts import Chance
from sim.errors import InputError, within
from sim.grid.board import (
    FLOOR,
    KINDS,
    MAX_SIDE,
    START,
    WALL,
    Board,
    Change,
    GridScenario,
    Gust,
    Kind,
    Reward,
    StepLimit,
)
from sim.grid.world import start_after
from sim.toml_structs import Settings, built, setting_lines, with_plain_keys, written
from sim.words import counted

WORDS = {"wall": WALL, "floor": FLOOR, "start": START, "goal": "G", "exit": "G"}
WORDS |= {"hole": "H", "dead_end": "H", "cliff": "C", "ice": "I"}
"""What a change may say in place of a letter."""


class _GridFile(Struct):
    grid: str
    step: Reward = 0.0
    gamma: Chance = 1.0
    slip: Chance = 0.0
    wind: tuple[Gust, ...] = ()
    step_limit: StepLimit = 1000
    episodes: Annotated[int, Meta(ge=1)] | None = None
    changes: tuple[Change, ...] = field(default=(), name="change")


KEYS = (*_GridFile.__struct_encode_fields__, "cell")


def read_grid_scenario(settings: Settings) -> GridScenario:
    tables = settings.pop("cell", {})
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise InputError("Begin each letter's meaning with a line such as [cell.G], in single brackets.")
    if isinstance(rows := settings.get("grid"), list) and all(isinstance(row, str) for row in rows):
        settings["grid"] = "\n".join(rows)  # as Gymnasium writes a lake
    kinds = _kinds(tables, str(settings.get("grid", "")))
    file = built(_GridFile, settings)
    board = Board(
        grid_rows(file.grid, kinds), kinds, file.step, file.gamma, file.slip, file.wind, file.step_limit
    )
    return GridScenario(board, _changes(board, file.changes), episodes=file.episodes)


def grid_blocks(scenario: GridScenario) -> list[list[str]]:
    """The lines of a file that reads back as this scenario. A change that cannot happen is left out."""
    board = scenario.board
    keys = {name: getattr(board, name) for name in ("step", "gamma", "slip", "wind", "step_limit")}
    keys = {"world": "grid", "episodes": scenario.episodes, **keys}
    lines = [f"{key} = {written(value)}" for key, value in keys.items() if value not in (None, ())]
    blocks = [[*lines, "grid = '''", *board.rows, "'''"]]
    for letter, kind in board.kinds.items():
        if kind != KINDS.get(letter):
            blocks.append([_heading(letter), *setting_lines(kind)])
    faults = _faults(board, scenario.changes)
    changes = (change for change in scenario.changes if change not in faults)
    return blocks + [["[[change]]", *setting_lines(change)] for change in changes]


def grid_rows(grid: str, kinds: Mapping[str, Kind]) -> tuple[str, ...]:
    lines = _drawn_lines(grid, "".join(sign for sign in ",;" if sign not in kinds))
    if not lines:
        raise InputError("grid is empty. Draw a row on each line, such as S..G.")
    if max(len(lines), *map(len, lines)) > MAX_SIDE:
        raise InputError(f"The grid is over the limit of {MAX_SIDE} cells a side. Draw a smaller one.")
    meant = {letter.lower(): letter for letter in kinds} | {one: one for one in (*kinds, WALL)} | {" ": FLOOR}
    for number, line in enumerate(lines, 1):
        if unknown := next((letter for letter in line if letter not in meant), None):
            raise InputError(
                f"Row {number} of the grid has {unknown!r}, which has no meaning. Use one of "
                f"{' '.join([WALL, *kinds])}, or define it under a line {_heading(unknown)}."
            )
        if len(line) != len(lines[0]):
            raise InputError(
                f"Row {number} of the grid has {counted(len(line), 'cell')}, and row 1 has {len(lines[0])}. "
                "Make them all as long, with . for floor."
            )
    rows = tuple("".join(map(meant.__getitem__, line)) for line in lines)
    if (starts := "".join(rows).count(START)) != 1:
        raise InputError(f"The grid has {counted(starts, 'start', zero='no')}. Mark one cell with S.")
    return rows


def _drawn_lines(grid: str, commas: str) -> list[str]:
    """A space is floor, as in a maze, unless it is indentation or only stands between the letters."""
    typed = grid.split("\n")
    lines = [line.strip() for line in typed if line.strip()]
    apart = not any(re.search(rf"[^\s{commas}]{{2}}", line) for line in lines)
    letters = [cells for line in lines if (cells := re.sub(rf"[\s{commas}]", "", line))]
    # Wide gaps are floor, unless floor has a letter or commas part the cells.
    spaced = apart and (
        re.search(f"[.Ff\t{commas}]", "".join(lines)) or not any("  " in line for line in lines)
    )
    if not lines or (spaced and letters != lines and len(set(map(len, letters))) <= 1):
        return letters
    drawn = [line for line in typed if line.strip()]
    left = min(len(line) - len(line.lstrip()) for line in drawn)
    right = max(len(line.rstrip()) for line in drawn)
    if any(len(line) < right for line in drawn):
        return letters if spaced else lines
    # The last piece is the closing quotes' indentation.
    rows = (
        line
        for number, line in enumerate(typed, 1)
        if line.strip() or (len(line) == right and number < len(typed))
    )
    return [line[left:right] for line in rows]


def _heading(letter: str) -> str:
    return f"[cell.{letter if letter.isascii() and letter.isalnum() else written(letter)}]"


def _kinds(tables: Mapping[str, Settings], grid: str) -> dict[str, Kind]:
    kinds = dict(KINDS)
    for typed, table in tables.items():
        # Both cases can be letters of their own, but [cell.g] with only G in the grid means that one.
        other = typed.swapcase()
        letter = other if typed not in {*grid, *KINDS} and other in set(grid) - set(tables) else typed
        if len(letter) != 1 or letter.isspace() or not letter.isprintable() or letter in "#'":
            raise InputError(f"[cell.{letter[:40]}] must name one letter, as in [cell.G]. # is always wall.")
        with within(_heading(typed)):
            table = with_plain_keys(table)
            given = structs.asdict(built(Kind, table, KEYS))
        kinds[letter] = structs.replace(KINDS.get(letter, Kind()), **{key: given[key] for key in table})
    return kinds


def _changes(board: Board, typed: tuple[Change, ...]) -> tuple[Change, ...]:
    changes = tuple(structs.replace(one, becomes=_letter(one.becomes, board.kinds)) for one in typed)
    faults = _faults(board, changes)
    for number, change in enumerate(changes, 1):
        if change in faults:
            raise InputError(f"[[change]] number {number}: {faults[change]}")
    return changes


def _letter(typed: str, kinds: Mapping[str, Kind]) -> str:
    word = re.sub("[ -]", "_", typed.strip().lower())
    return next(
        (one for one in (typed.strip(), word.upper()) if one in kinds), WORDS.get(word, typed.strip())
    )


def _faults(board: Board, changes: tuple[Change, ...]) -> dict[Change, str]:
    """The changes that cannot happen, and why."""
    faults, start = {}, board.start
    for change in changes:
        if not board.holds(change.cell):
            where = f"cell {list(change.cell)} is outside this {board.width}×{board.height} grid"
            faults[change] = (
                f"{where}. Give [column, row], from [0, 0] to {[board.width - 1, board.height - 1]}."
            )
        elif change.becomes != WALL and change.becomes not in board.kinds:
            choices = f"{board.letters}, or {', '.join(WORDS)}"
            faults[change] = f"becomes cannot be {written(change.becomes)[:40]}. Give one of {choices}."
    for after, due in by_episode(change for change in changes if change not in faults).items():
        start = start_after(start, due)
        for cell, letter in due:
            if cell == start and letter not in (START, FLOOR):
                faults[Change(after, cell, letter)] = (
                    f"it would cover the start, {list(start)}. Move the start first."
                )
    return faults
