"""Tables of means and paired differences, for the terminal and for reports."""

from collections.abc import Sequence
from typing import NamedTuple

from learners.experiments import Estimate, Experiment, estimate, measured, paired
from learners.experiments.limits import last_episodes

NOTHING = "-"


class Column(NamedTuple):
    measure: str
    title: str
    percent: bool = False

    def text(self, figure: Estimate, signed: bool = False) -> str:
        if figure.mean is None:
            return NOTHING
        scale = 100 if self.percent else 1
        counted = figure.runs == 1 and self.measure in ("crashes", "vetoes", "failed_tries")
        digits = 0 if counted or abs(figure.mean * scale) >= 1000 else 1
        text = f"{figure.mean * scale:{'+' if signed else ''}z.{digits}f}"
        if figure.margin:  # never rounded down to zero, which would claim that the mean is exact
            text += f" ± {max(figure.margin * scale, 10**-digits):.{digits}f}"
        return f"{text}%" if self.percent else text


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


def columns(experiment: Experiment) -> list[Column]:
    """Crashes always come with stalls and crossing time, and a benchmark's failed tries with adoption."""
    last = f"last {last_count(experiment)}"
    if experiment.world == "crossing":
        return [
            Column("crashes", "crashes"),
            Column("crash_rate", f"crash rate, {last}", percent=True),
            Column("stall_rate", "stalls", percent=True),
            Column("steps", f"steps to cross, {last}"),
            Column("vetoes", "vetoes"),
        ]
    shifting = any(result.search_limit or result.adopted is not None for result in experiment.runs)
    return [
        Column("failed_tries", "failed tries"),
        Column("exit_rate", f"exits, {last}", percent=True),
        Column("steps", f"steps to an exit, {last}"),
        *([Column("adopted", "adopts the nearer exit", percent=True)] if shifting else []),
    ]


def means(experiment: Experiment, pattern: str = "{}") -> Table:
    """A row for each agent, named in `pattern`, and one for the best possible."""
    shown, rows = columns(experiment), []
    for name, results in zip(agent_names(experiment, pattern), experiment.results, strict=True):
        values = measured(results)
        rows.append([name, *(_cell(column, values[column.measure]) for column in shown)])

    values = measured(experiment.fullest)
    bounds = {"steps": "limit", "failed_tries": "search_limit"}
    titles = {"steps": "the limit" if experiment.world == "crossing" else "shortest route"}
    for bounded in shown:
        best = estimate(values[bounds[bounded.measure]] if bounded.measure in bounds else [])
        if best.mean is not None or bounded.measure == "steps":
            text = "no way through" if best.mean is None else Column("limit", "").text(best)
            cells = [text if column is bounded else "" for column in shown]
            rows.append([titles.get(bounded.measure, "search limit"), *cells])
    return Table(["agent", *(column.title for column in shown)], rows)


def differences(experiment: Experiment) -> Table:
    """Each later agent less the first, seed by seed. A star marks a significant difference."""
    baseline, *others = experiment.results
    shown, rows = [column for column in columns(experiment) if column.measure != "vetoes"], []
    for results in others:
        gaps = paired(results, baseline)
        figures = [(column, gaps.get(column.measure, estimate([]))) for column in shown]
        cells = [column.text(gap, signed=True) + " *" * gap.differs_from_zero for column, gap in figures]
        rows.append([results[0].agent, *cells])
    return Table([f"less {baseline[0].agent}", *(column.title for column in shown)], rows)


def _cell(column: Column, values: Sequence[float | None]) -> str:
    figure = estimate(values)
    if column.measure == "adopted" and figure.mean is not None:
        return f"{figure.mean:.0%} of {figure.runs}"  # of the runs that had one
    return column.text(figure)
