"""A grid's part of a scenario file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field, structs

from sim.errors import InputError
from sim.grid.board import (
    FLOOR,
    KINDS,
    MAX_SIDE,
    START,
    WALL,
    Board,
    Chance,
    Change,
    GridScenario,
    Gust,
    Kind,
    Reward,
    StepLimit,
    by_episode,
)
from sim.grid.world import start_after
from sim.toml_structs import Settings, built, setting_lines, written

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
    kinds = _kinds(tables)
    file = built(_GridFile, settings)
    rows = _rows(file.grid, kinds)
    board = Board(rows, kinds, file.step, file.gamma, file.slip, file.wind, file.step_limit)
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
            name = letter if letter.isascii() and letter.isalnum() else written(letter)
            blocks.append([f"[cell.{name}]", *setting_lines(kind)])
    faults = _faults(board, scenario.changes)
    changes = (change for change in scenario.changes if change not in faults)
    return blocks + [["[[change]]", *setting_lines(change)] for change in changes]


def _kinds(tables: Any) -> dict[str, Kind]:
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise InputError("Begin each letter's meaning with a line such as [cell.G], in single brackets.")
    kinds = dict(KINDS)
    for letter, table in tables.items():
        if len(letter) != 1 or letter.isspace() or not letter.isprintable() or letter in "#'":
            raise InputError(f"[cell.{letter[:40]}] must name one letter, as in [cell.G]. # is always wall.")
        plain = {key.strip().lower(): value for key, value in table.items()}
        try:
            given = structs.asdict(built(Kind, plain, KEYS))
        except InputError as error:
            raise InputError(f"[cell.{letter}]: {error}") from None
        kinds[letter] = structs.replace(KINDS.get(letter, Kind()), **{key: given[key] for key in plain})
    return kinds


def _rows(grid: str, kinds: Mapping[str, Kind]) -> tuple[str, ...]:
    rows = [re.sub(r"\s", "", line) for line in grid.split("\n") if line.strip()]
    if not rows:
        raise InputError("grid is empty. Draw a row on each line, such as S..G.")
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"The grid is over the limit of {MAX_SIDE} cells a side.")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number + 1} of the grid has {len(row)} cells, and row 1 has {len(rows[0])}."
            )
        if unknown := set(row) - {*kinds, WALL}:
            raise InputError(f"Row {number + 1} of the grid has {min(unknown)!r}, which has no meaning.")
    return tuple(rows)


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
