"""What `giveway check` says of a grid."""

from collections.abc import Sequence
from math import isfinite

from msgspec import to_builtins

from sim.grid.board import GridScenario, Kind
from sim.grid.solver import best
from sim.grid.world import GridWorld
from sim.words import counted

SKETCH_COLUMNS, SKETCH_ROWS = 79, 45
_THEN = {"continue": "", "restart": ", sends the robot back to the start", "end": ", ends the episode"}


def grid_facts(scenario: GridScenario) -> dict[str, object]:
    """`best` is for the first episode, and None where rewards never stop, since JSON has no infinity."""
    board = GridWorld.begin(scenario, 0).board
    value = best(board)
    return {
        "world": "grid",
        "width": board.width,
        "height": board.height,
        "start": board.start,
        "best": float(f"{value:.12g}") if isfinite(value) else None,
        **{key: getattr(board, key) for key in ("step", "gamma", "slip", "wind", "step_limit")},
        "cells": to_builtins(_used(scenario)),
        "changes": len(scenario.changes),
        "episodes": scenario.episodes,
        "notes": list(scenario.notes),
    }


def grid_summary(scenario: GridScenario, reading: Sequence[str]) -> list[str]:
    board = GridWorld.begin(scenario, 0).board
    whole = board.width <= SKETCH_COLUMNS and board.height <= SKETCH_ROWS
    lines = [
        f"A grid of {board.width}×{board.height} cells.",
        *reading,
        "" if whole else "Its top left corner:",
        *(row[:SKETCH_COLUMNS] for row in board.rows[: SKETCH_ROWS if whole else SKETCH_ROWS // 3]),
        "",
        f"A move pays {board.step:g}, and slips with a chance of {board.slip:.3g}. gamma is {board.gamma:g}. "
        f"An episode stalls after {counted(board.step_limit, 'move')}.",
    ]
    if any(board.wind):
        lines.append(f"The wind, by column: {' '.join(map(str, board.wind))}.")
    for letter, kind in _used(scenario).items():
        slips = "" if kind.slip is None else f", slips with a chance of {kind.slip:.3g}"
        reward = board.step if kind.reward is None else kind.reward
        lines.append(f"{letter} pays {reward:g}{slips}{_THEN[kind.then]}{', a failure' * kind.failure}.")
    value = best(board)
    if isfinite(value):
        lines.append(f"The best value of the start is {value:.5g}.")
    else:
        why = "collect rewards for ever" if value > 0 else "not be sure to reach an end, and pays for ever"
        lines.append(f"The start has no best value: a robot can {why}. A gamma below 1 would give it one.")
    if scenario.changes:
        first = min(change.after for change in scenario.changes)
        lines.append(
            f"It has {counted(len(scenario.changes), 'scheduled change')}, from after episode {first}."
        )
    return [*lines, *scenario.notes]


def _used(scenario: GridScenario) -> dict[str, Kind]:
    """The letters that are more than floor."""
    used = {*"".join(scenario.board.rows), *(change.becomes for change in scenario.changes)}
    return {
        letter: kind for letter, kind in scenario.board.kinds.items() if letter in used and kind != Kind()
    }
