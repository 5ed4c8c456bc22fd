"""An experiment's episodes as JSON and as CSV. Both are written a run at a time."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from learners.experiments import Experiment
from learners.experiments.sweeps import value_text
from learners.experiments.testing import TRAINING
from learners.training.history import History
from sim.files import replacing

EPISODE_COLUMNS = ("agent", "seed", "episode", "outcome", "steps", "vetoes", "return", "failures")
PHASE = "phase"


def write_json(experiment: Experiment, out: TextIO) -> None:
    """In ASCII, so that names survive any console."""
    heading: dict[str, object] = {
        "world": experiment.world,
        "scenario": experiment.scenario,
        "interrupted": experiment.interrupted,
    }
    if experiment.sweep:
        heading["sweep"] = experiment.sweep
    out.write(json.dumps(heading).removesuffix("}") + ', "runs": [')
    for number, result in enumerate(experiment.runs):
        who = {"agent": result.agent, "seed": result.seed} | ({"fault": result.fault} if result.fault else {})
        run = json.dumps({**who, "settings": result.settings} if experiment.sweep else who)
        out.write(f'{"," if number else ""}\n{run.removesuffix("}")}, "episodes": ')
        _write_history(result.episodes, out)
        for place, (test, history) in enumerate(result.tests.items()):
            out.write(f', "{test}": ' if place else f', "test": {{"{test}": ')
            _write_history(history, out)
        out.write("}}" if result.tests else "}")
    out.write("]}\n")


def _write_history(history: History, out: TextIO) -> None:
    out.write("[")
    out.writelines(
        f'{", " if episode else ""}{{"outcome": "{outcome}", "steps": {steps}, "vetoes": {vetoes}, '
        f'"return": {total:.12g}, "failures": {failures}}}'
        for episode, (outcome, steps, vetoes, total, failures) in enumerate(history)
    )
    out.write("]")


def write_episodes(experiment: Experiment, path: Path) -> None:
    swept = [f"sweep.{name}" if name in (*EPISODE_COLUMNS, PHASE) else name for name in experiment.sweep]
    write_csv(path, [*EPISODE_COLUMNS, *swept, *[PHASE] * bool(experiment.tests)], _episode_rows(experiment))


def _episode_rows(experiment: Experiment) -> Iterable[tuple[object, ...]]:
    tested = bool(experiment.tests)
    for result in experiment.runs:
        agent, settings = _as_text(result.agent), result.settings
        swept = [_as_text(settings[name]) if name in settings else "" for name in experiment.sweep]
        phases = {TRAINING: result.episodes, **{f"test-{test}": one for test, one in result.tests.items()}}
        for phase, history in phases.items():
            more = [*swept, phase] if tested else swept
            for number, (outcome, steps, vetoes, total, failures) in enumerate(history):
                yield agent, result.seed, number, outcome, steps, vetoes, f"{total:.12g}", failures, *more


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(rows)


def _as_text(value: object) -> str:
    """Words get an apostrophe in front, if a spreadsheet would take them for a formula."""
    if not isinstance(value, str):
        return value_text(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
