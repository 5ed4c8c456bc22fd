"""The readable result of `giveway run`."""

from typing import TextIO

import rich.box
import rich.console
import rich.table
from rich.text import Text

from game.reports.tables import CUT_OFF_NOTE, TextTable, differences, means, tests
from learners.experiments import Experiment
from learners.training.worlds import TASKS
from sim.words import counted

WIDTH_IN_A_FILE = 1000


def write_summary(experiment: Experiment, out: TextIO) -> None:
    # Names are the user's, so nothing in them is markup.
    console = rich.console.Console(file=out, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = WIDTH_IN_A_FILE
    several_seeds = len(experiment.fullest) > 1
    parts: list[Text | str | TextTable] = [Text(title(experiment), style="bold")]
    if several_seeds:
        parts.append("Means over the seeds, ± the 95% confidence interval. Seeds that all tie give none.")
    parts.append(means(experiment))
    if len(experiment.results) > 1:
        star = " * marks one that is significant at 5%." if several_seeds else ""
        parts += [f"Differences on the same seeds.{star}", differences(experiment)]
    if experiment.tests:
        count = experiment.tested(experiment.tests[0]).episodes
        episodes = TASKS[experiment.world].episode.agreeing(count)
        heading = f"Test: {count} more {episodes}, with no learning and no exploring"
        parts += [Text(heading, style="bold"), tests(experiment)]
    if any(isinstance(part, TextTable) and part.is_cut_off for part in parts):
        parts.append(CUT_OFF_NOTE)
    drawn = rich.console.Group(
        *(_drawn(one, console) if isinstance(one, TextTable) else one for one in parts)
    )
    lines = [
        Text.assemble(*((segment.text, segment.style or "") for segment in line))
        for line in console.render_lines(drawn, pad=False)
    ]
    for line in lines:
        line.rstrip()
    whole = Text("\n").join(lines)
    whole.rstrip()
    console.print(whole)  # and not as captured text, since Windows' old console knows no escape codes


def title(experiment: Experiment) -> str:
    seeds = sorted({result.seed for result in experiment.runs})
    if len(seeds) == 1:
        span = f"seed {seeds[0]}"
    else:
        span = (
            f"seeds {seeds[0]} to {seeds[-1]}" if seeds[-1] - seeds[0] < len(seeds) else f"{len(seeds)} seeds"
        )
    episodes = TASKS[experiment.world].episode.agreeing(count := experiment.episodes)
    length = counted(experiment.steps, "step") if experiment.steps else f"{count} {episodes}"
    return f"{experiment.world.title()}, {experiment.scenario}: {length}, {span}"


def _drawn(table: TextTable, console: rich.console.Console) -> rich.table.Table:
    drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, pad_edge=False, collapse_padding=console.width < 100)
    for number, head in enumerate(table.heads):
        drawn.add_column(
            head.replace(", last", ",\nlast"), justify="right" if number else "left", overflow="fold"
        )
    for row in table.rows:
        drawn.add_row(*row)
    return drawn
