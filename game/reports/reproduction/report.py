"""The report: a table of studies, each of which runs, draws and writes its own section.

No figure or verdict in it is typed by hand.
"""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from game.reports.data import write_csv
from game.reports.reproduction.bench import USUAL_SEEDS, Bench
from learners.experiments.measures import measures
from sim.files import write_atomically


class Study(NamedTuple):
    about: str
    module: str
    """It has `section(bench)`, which gives Markdown. It is imported late, because matplotlib is slow to."""


STUDIES = {
    "crossing": Study("the crossing paper, and foresight", ".crossing.paper_study"),
    "chance": Study("roads with chance", ".crossing.chance_study"),
    "maze": Study("the maze paper", ".maze.paper_study"),
    "shifting": Study("exits that keep moving", ".maze.shifting_study"),
    "grid": Study("the textbook's cliff and changing mazes", ".grid.section"),
    "guard": Study("guard in Gymnasium's worlds", ".guard"),
}

OPENING = """\
# Results

`giveway reproduce --out DIR{options}` measures all of this, and writes it with its figures and data. Seeds
count from 0, and the results are the same on any number of workers. A figure after ± is the 95% confidence
interval of the mean over the seeds. *Steps* counts only the episodes that reached the goal or an exit, so
read it beside the crashes and stalls. *The limit* is a search that knows the rules and all the traffic.
"""


def own_files(study: str | None) -> tuple[str, str, str]:
    """The page, the same without its figures, and every run's measures. A part replaces no whole report."""
    suffix = f"-{study}" if study else ""
    return f"report{suffix}.md", f"tables{suffix}.md", f"data/runs{suffix}.csv"


def write_report(bench: Bench, study: str | None, announce: Callable[[str], object]) -> None:
    """Of one study, or of all."""
    bench.data.mkdir()
    options = f" --study {study}" * bool(study) + f" --seeds {bench.seeds}" * (bench.seeds != USUAL_SEEDS)
    page = OPENING.format(options=options)
    for name in [study] if study else STUDIES:
        announce(name)
        page += "\n" + import_module(STUDIES[name].module, __package__).section(bench)
    report, tables, runs = (bench.folder / name for name in own_files(study))
    write_atomically(report, page.encode())
    write_atomically(tables, re.sub(r"\n!\[.*\n", "", page).encode())

    measured = [(one.scenario, run, measures(run)) for one in bench.found.values() for run in one.runs]
    heads = list(dict.fromkeys(measure for *_, values in measured for measure in values))
    if measured:
        rows = ([name, run.agent, run.seed, *map(values.get, heads)] for name, run, values in measured)
        write_csv(runs, ["scenario", "agent", "seed", *heads], rows)
