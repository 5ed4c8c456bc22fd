"""The report: a table of conclusions, and then sections that each run, draw and write themselves.

No figure or verdict in it is typed by hand.
"""

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from game.reports.data import write_csv
from game.reports.reproduction.bench import USUAL_SEEDS, Bench, Section
from game.reports.tables import TextTable
from learners.experiments.measures import measures
from sim.files import write_atomically


class Study(NamedTuple):
    about: str
    modules: tuple[str, ...]
    """Each has `section(bench)`. They are imported late, because matplotlib is slow to import."""


PAPERS = "papers"
STUDIES = {
    PAPERS: Study("the claims of both papers", (".crossing.paper_study", ".maze.paper_study")),
    "crossing": Study(
        "the crossing paper, and foresight", (".crossing.paper_study", ".crossing.foresight_study")
    ),
    "chance": Study("roads with chance", (".crossing.chance_study",)),
    "maze": Study("the maze paper", (".maze.paper_study",)),
    "shifting": Study("exits that keep moving", (".maze.shifting_study",)),
    "grid": Study("the textbook's cliff and changing mazes", (".grid",)),
    "guard": Study("guard in Gymnasium's worlds", (".guard",)),
}

OPENING = """\
# Results

{conclusions}

`giveway reproduce --out DIR{options}` writes this page, with its figures and data. A number is a mean over
seeds, which count from 0, and ± gives its 95% confidence interval. *Steps* counts only the episodes that
ended well. *The limit* is the fewest steps possible with full knowledge of the rules and the traffic.
"""


def own_files(study: str | None) -> tuple[str, str, str]:
    """The page, the same without its figures, and every run's measures. A part replaces no whole report."""
    suffix = f"-{study}" if study else ""
    return f"report{suffix}.md", f"tables{suffix}.md", f"data/runs{suffix}.csv"


def write_report(bench: Bench, study: str | None, announce: Callable[[str], object]) -> None:
    """Of one study, or of all. A section that the bench has already is not run again."""
    sections: dict[str, Section] = {}
    for name in [study] if study else STUDIES:
        if not bench.sections.keys() >= set(STUDIES[name].modules):
            announce(name)
        for module in STUDIES[name].modules:
            if module not in bench.sections:
                bench.sections[module] = import_module(module, __package__).section(bench)
            sections[module] = bench.sections[module]
    options = f" --study {study}" * bool(study) + f" --seeds {bench.seeds}" * (bench.seeds != USUAL_SEEDS)
    page = OPENING.format(conclusions=_conclusions(sections.values()), options=options)
    page += "".join(f"\n## {section.title}\n\n{section.text}" for section in sections.values())
    report, tables, runs = (bench.folder / name for name in own_files(study))
    write_atomically(report, page.encode())
    write_atomically(tables, re.sub(r"\n!\[.*\n", "", page).encode())

    measured = [(one.scenario, run, measures(run)) for one in bench.found.values() for run in one.runs]
    heads = list(dict.fromkeys(measure for *_, values in measured for measure in values))
    if measured:
        rows = ([name, run.agent, run.seed, *map(values.get, heads)] for name, run, values in measured)
        write_csv(runs, ["scenario", "agent", "seed", *heads], rows)


def _conclusions(sections: Iterable[Section]) -> str:
    rows = [
        [f"[{title}](#{title.lower().replace(' ', '-')})", claimed, headline, f"{sum(holds)} of {len(holds)}"]
        for title, claimed, headline, holds, _ in sections
    ]
    return TextTable(["study", "what is claimed", "what we measure", "claims that hold"], rows).markdown()
