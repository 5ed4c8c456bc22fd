"""An experiment's episodes as JSON and as CSV. Both are written a run at a time."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from learners.experiments import Experiment
from sim.files import replacing

EPISODE_COLUMNS = ("agent", "seed", "episode", "outcome", "steps", "vetoes", "return", "failures")


def write_json(experiment: Experiment, out: TextIO) -> None:
    """In ASCII, so that names survive any console."""
    heading = {
        "world": experiment.world,
        "scenario": experiment.scenario,
        "interrupted": experiment.interrupted,
    }
    out.write(json.dumps(heading).removesuffix("}") + ', "runs": [')
    for number, result in enumerate(experiment.runs):
        run = json.dumps({"agent": result.agent, "seed": result.seed}).removesuffix("}")
        out.write(f'{"," if number else ""}\n{run}, "episodes": [')
        out.writelines(
            f'{", " if episode else ""}{{"outcome": "{outcome}", "steps": {steps}, "vetoes": {vetoes}, '
            f'"return": {total:.12g}, "failures": {failures}}}'
            for episode, (outcome, steps, vetoes, total, failures) in enumerate(result.episodes)
        )
        out.write("]}")
    out.write("]}\n")


def episode_rows(experiment: Experiment) -> Iterable[tuple[object, ...]]:
    for result in experiment.runs:
        agent = as_text(result.agent)
        for number, (outcome, steps, vetoes, total, failures) in enumerate(result.episodes):
            yield agent, result.seed, number, outcome, steps, vetoes, f"{total:.12g}", failures


def write_episodes(experiment: Experiment, path: Path) -> None:
    write_csv(path, EPISODE_COLUMNS, episode_rows(experiment))


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(rows)


def as_text(typed: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula."""
    return f"'{typed}" if typed.lstrip().startswith(("=", "+", "-", "@")) else typed
