"""A level's `set` and `choice`: `driver.epsilon` is a learner's parameter, `lane.gaps` the scenario's."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from game.challenges.worlds import PLACINGS
from learners.commands import Command, Edit, Tune
from learners.training.run import Run
from sim.errors import InputError
from sim.scenario_file import scenario_text
from sim.toml_structs import Settings, parsed
from sim.worlds import world_called


def setting_commands(run: Run, settings: Settings) -> list[Command]:
    commands: list[Command] = []
    table: Settings = {}
    for path, value in _flattened(settings):
        if len(path) == 2 and path[0] in run.task.agents.roles:
            commands.append(Tune(path[0], path[1], value))
        else:
            table = table or parsed(scenario_text(run.state.scenario))
            _put(table, path, deepcopy(value))
    if table:
        table.pop("world")
        scenario = world_called(run.world).read(table, "", run.seed, None).scenario
        if scenario != run.state.scenario:
            # Only the cells that differ, so that what the player placed stays.
            placing = PLACINGS.get(run.world)
            commands.append(
                Edit(scenario, placing.difference(run.state.scenario, scenario) if placing else None)
            )
    return commands


def _flattened(settings: Settings) -> Iterator[tuple[list[str], Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from ((key.split(".") + path, inner) for path, inner in _flattened(value))
        else:
            yield key.split("."), value


def _put(table: Any, path: list[str], value: Any) -> None:
    """In a list of tables, a number picks one, from 1. With no number it is all of them."""
    key, *rest = path
    if isinstance(table, list) and key.isdecimal() and rest:
        if not 1 <= int(key) <= len(table):
            raise InputError(f"There is no number {key} to set {rest[0]} in. Count from 1 to {len(table)}.")
        _put(table[int(key) - 1], rest, value)
    elif isinstance(table, list):
        for one in table:
            _put(one, path, value)
    elif not isinstance(table, dict):
        raise InputError(f"{key} cannot be set, since what comes before it is no table.")
    elif rest:
        _put(table.setdefault(key, {}), rest, value)
    else:
        table[key] = value
