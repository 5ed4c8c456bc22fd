"""Tables of means and paired differences, for the terminal and for reports."""

from collections.abc import Sequence
from typing import NamedTuple

from learners.experiments import Estimate, Experiment, estimate, measured, paired
from learners.experiments.trials import last_episodes
from learners.training.task import Measure
from learners.training.worlds import TASKS

NOTHING = "-"


def figure_text(figure: Estimate, share: bool = False, signed: bool = False, whole: bool = False) -> str:
    if figure.mean is None:
        return NOTHING
    scale = 100 if share else 1
    digits = 0 if (whole and figure.runs == 1) or abs(figure.mean * scale) >= 1000 else 1
    text = f"{figure.mean * scale:{'+' if signed else ''}z.{digits}f}"
    if figure.margin:  # never rounded down to zero, which would claim that the mean is exact
        text += f" ± {max(figure.margin * scale, 10**-digits):.{digits}f}"
    return f"{text}%" if share else text


class Table(NamedTuple):
    """The first column names the row, and the others hold figures."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = [self.heads, ["---"] * len(self.heads), *self.rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def last_count(experiment: Experiment) -> int:
    return len(last_episodes(len(experiment.runs[0].episodes)))


def agent_names(experiment: Experiment, pattern: str = "{}") -> list[str]:
    """Each in `pattern`, with a note if it ran on fewer seeds than another."""
    most = len(experiment.fullest)
    return [
        pattern.format(results[0].agent) + f" ({len(results)} of the seeds)" * (len(results) < most)
        for results in experiment.results
    ]


def columns(experiment: Experiment) -> list[Measure]:
    """The world's measures. Its judge's are left out where there was no judging."""
    last = f"last {last_count(experiment)}"
    scores = (value for run in experiment.runs for name, value in run.scores.items() if name != "limit")
    judged = any(value is not None for value in scores)
    return [
        measure._replace(title=measure.title.format(last=last))
        for measure in TASKS[experiment.world].measures
        if measure.of or judged
    ]


def means(experiment: Experiment, pattern: str = "{}") -> Table:
    """A row for each agent, named in `pattern`, and one for the best possible."""
    shown, rows = columns(experiment), []
    for name, results in zip(agent_names(experiment, pattern), experiment.results, strict=True):
        values = measured(results)
        rows.append([name, *(_cell(column, values[column.name]) for column in shown)])

    values = measured(experiment.fullest)
    for bounded in shown:
        if bounded.bound:
            name, title = bounded.bound
            best = estimate(values[name])
            if best.mean is not None or name == "limit":
                text = "no way through" if best.mean is None else figure_text(best)
                rows.append([title, *(text if column is bounded else "" for column in shown)])
    return Table(["agent", *(column.title for column in shown)], rows)


def differences(experiment: Experiment) -> Table:
    """Each later agent less the first, seed by seed. A star marks a significant difference."""
    baseline, *others = experiment.results
    shown, rows = [column for column in columns(experiment) if column.compared], []
    for results in others:
        gaps = paired(results, baseline)
        figures = [(column, gaps.get(column.name, estimate([]))) for column in shown]
        cells = [
            figure_text(gap, column.share, True, column.whole) + " *" * gap.differs_from_zero
            for column, gap in figures
        ]
        rows.append([results[0].agent, *cells])
    return Table([f"less {baseline[0].agent}", *(column.title for column in shown)], rows)


def _cell(column: Measure, values: Sequence[float | None]) -> str:
    figure = estimate(values)
    if column.of is None and column.share and figure.mean is not None:
        return f"{figure.mean:.0%} of {figure.runs}"  # of the runs that could be judged
    return figure_text(figure, column.share, whole=column.whole)
