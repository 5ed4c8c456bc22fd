"""The grid, as the table of worlds lists it, and what `check` says of one."""

from math import isfinite

from msgspec import to_builtins

from sim.grid import files
from sim.grid import legend as legends
from sim.grid.board import Board, GridScenario, Kind
from sim.grid.drawings import NO_RULES, checked_size, map_scenario
from sim.grid.world import GridWorld
from sim.maps import read_table
from sim.maps.legend import legend_text, reading
from sim.toml_structs import Settings
from sim.words import counted
from sim.world import Opened, World, sketch

_THEN = {"continue": "", "restart": ", sends the robot back to the start", "end": ", ends the episode"}


class GridDefinition(World[GridScenario]):
    scenario_type = GridScenario
    built_in = {
        "cliff": "The short way runs along a cliff",
        "windy": "A wind blows up through the middle",
        "corners": "Sixteen cells, to watch a planner sweep",
        "four-by-three": "A slippery floor, a prize and a pit",
        "lake": "FrozenLake: thin ice, and holes",
        "blocking": "The way is blocked, and a longer one opens",
        "shortcut": "A shorter way opens, and the old one stays",
    }
    keys = files.KEYS

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[GridScenario]:
        return Opened(files.read_grid_scenario(settings))

    def read_drawing(self, data: bytes, legend: str | None) -> Opened[GridScenario]:
        checked_size(table := read_table(data))  # before anyone is asked about its symbols
        meanings = legends.settled(table, legend)
        return Opened(
            map_scenario(table, meanings), meanings, reading=reading("grid", meanings, table.left_out)
        )

    def claims(self, data: bytes, legend: str | None) -> bool:
        return legends.is_only_a_grid(read_table(data), legend)

    def paragraphs(self, scenario: GridScenario) -> list[list[str]]:
        return files.grid_blocks(scenario)

    def notes(self, scenario: GridScenario) -> tuple[str, ...]:
        return scenario.notes

    def facts(self, opened: Opened[GridScenario]) -> dict[str, object]:
        """`best` is for the first episode. It is None where rewards never stop: JSON has no infinity."""
        scenario = opened.scenario
        board = GridWorld.begin(scenario, 0).board
        value = _best(board)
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
            "legend": opened.drawing and legend_text(opened.drawing),
        }

    def summary(self, opened: Opened[GridScenario]) -> list[str]:
        scenario = opened.scenario
        board = GridWorld.begin(scenario, 0).board
        lines = [
            f"A grid of {board.width}×{board.height} cells.",
            *opened.reading,
            *sketch(board.rows),
            f"{f'{NO_RULES} a' if opened.drawing else 'A'} move pays {board.step:g}, "
            f"and slips with a chance of {board.slip:.3g}. The discount, gamma, is {board.gamma:g}. "
            f"An episode stalls after {counted(board.step_limit, 'move')}.",
        ]
        if any(board.wind):
            lines.append(f"The wind, by column: {' '.join(map(str, board.wind))}.")
        for letter, kind in _used(scenario).items():
            slips = "" if kind.slip is None else f", slips with a chance of {kind.slip:.3g}"
            reward = board.step if kind.reward is None else kind.reward
            lines.append(f"{letter} pays {reward:g}{slips}{_THEN[kind.then]}{', a failure' * kind.failure}.")
        value = _best(board)
        if isfinite(value):
            lines.append(f"The best value of the start is {value:.5g}.")
        else:
            why = (
                "collect rewards for ever" if value > 0 else "not be sure to reach an end, and pays for ever"
            )
            lines.append(f"The start has no best value: a robot can {why}. Give a gamma below 1.")
        if scenario.changes:
            first = min(change.after for change in scenario.changes)
            lines.append(
                f"It has {counted(len(scenario.changes), 'scheduled change')}, from after episode {first}."
            )
        return [*lines, *(note for note in scenario.notes if not note.startswith(NO_RULES))]


def _best(board: Board) -> float:
    from sim.grid.solver import best  # late, because the solver is slow to import

    return best(board)


def _used(scenario: GridScenario) -> dict[str, Kind]:
    """The letters that are more than floor."""
    used = {*"".join(scenario.board.rows), *(change.becomes for change in scenario.changes)}
    return {
        letter: kind for letter, kind in scenario.board.kinds.items() if letter in used and kind != Kind()
    }
