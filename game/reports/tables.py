"""Tables of means and paired differences, for the terminal and for reports."""

from collections.abc import Sequence
from math import floor, inf, log10
from typing import NamedTuple

from learners.experiments import Estimate, Experiment, Result, estimate, measured, paired
from learners.experiments.sweeps import SweptValues, value_text
from learners.experiments.testing import SUPERVISED, TESTS, TRAINING, UNSUPERVISED
from learners.experiments.trials import last_episodes
from learners.training.task import Measure
from learners.training.worlds import TASKS

NOTHING = "-"
CUT_OFF_NOTE = "An interval in brackets is cut off at what is possible."
SUPERVISOR_WORDS = {SUPERVISED: "on", UNSUPERVISED: "off"}


class CutOff(str):
    """A figure whose interval reached past what is possible. It is cut there, and written from end to end."""


def figure_text(
    figure: Estimate,
    share: bool = False,
    signed: bool = False,
    whole: bool = False,
    possible: tuple[float, float] = (-inf, inf),
) -> str:
    """A `signed` figure is a difference, and gets a star if it is significant."""
    if figure.mean is None:
        return NOTHING
    scale, unit, margin = 100 if share else 1, "%" * share, figure.margin or 0
    digits = 0 if (whole and figure.runs == 1) or abs(figure.mean * scale) >= 1000 else 1
    if not share and 0 < (size := max(abs(figure.mean), margin)) < 0.05:  # a reward in a large unit
        digits = min(1 - floor(log10(size)), 9)
    form = f"{'+' if signed else ''}z.{digits}f"
    text, low, high = format(figure.mean * scale, form), figure.mean - margin, figure.mean + margin
    star = " *" * (signed and figure.differs_from_zero)
    if margin and (low < possible[0] or high > possible[1]):
        low, high = max(low, possible[0]) * scale, min(high, possible[1]) * scale
        return CutOff(f"{text}{unit} ({low:{form}} to {high:{form}}){star}")
    if margin:  # never rounded down to zero, which would claim that the mean is exact
        text += f" ± {max(margin * scale, 10**-digits):.{digits}f}"
    return text + unit + star


class TextTable(NamedTuple):
    """The first column names the row, and the others hold figures."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def is_cut_off(self) -> bool:
        return any(isinstance(cell, CutOff) for row in self.rows for cell in row)

    def markdown(self) -> str:
        lines = [self.heads, ["---"] * len(self.heads), *self.rows]
        note = f"\n\n{CUT_OFF_NOTE}" if self.is_cut_off else ""
        return "\n".join(f"| {' | '.join(line)} |" for line in lines) + note


def last_count(experiment: Experiment) -> int:
    return len(last_episodes(experiment.world, experiment.episodes))


def columns(experiment: Experiment) -> list[Measure]:
    """The world's measures, without its judge's if nothing was judged, or vetoes if nobody had one."""
    fewest = len(last_episodes(experiment.world, min(len(run.episodes) for run in experiment.runs)))
    last = "last " + " to ".join(map(str, sorted({fewest, last_count(experiment)})))
    scores = (value for run in experiment.runs for name, value in run.scores.items() if name != "limit")
    judged = any(value is not None for value in scores)
    shown = [measure for measure in TASKS[experiment.world].measures if measure.of or judged]
    if not any(run.has_supervisor for run in experiment.runs):
        shown = [measure for measure in shown if measure.name != "vetoes"]
    if experiment.runs[0].phase != TRAINING:  # all of a test's episodes count
        return [one._replace(title=one.title.replace(", {last}", ""), bound=None) for one in shown]
    return [one._replace(title=one.title.format(last=last)) for one in shown]


def means(experiment: Experiment, pattern: str = "{}") -> TextTable:
    """A row for each agent, named in `pattern`, and one for the best possible."""
    shown = columns(experiment)
    bounds = [(column, *column.bound) for column in shown if column.bound]
    if experiment.sweep:  # the best possible may differ from row to row
        known = measured(experiment.runs)
        shown += [
            Measure(name, title, signed=True) for _, name, title in bounds if estimate(known[name]).runs
        ]
    rows = [
        [
            agent_name(experiment, results, pattern),
            *_swept(experiment, results[0].settings),
            *measure_cells(shown, results),
        ]
        for results in experiment.results
    ]
    values = measured(experiment.fullest)
    for bounded, name, title in () if experiment.sweep else bounds:
        best = estimate(values[name])
        if best.mean is not None or name == "limit":
            text = "no way through" if best.mean is None else figure_text(best)
            rows.append([title, *(text if column is bounded else "" for column in shown)])
    return TextTable(["agent", *experiment.sweep, *(column.title for column in shown)], rows)


def tests(experiment: Experiment) -> TextTable:
    """A row for each agent's test with its supervisor on, and one with it off."""
    shown, rows = columns(experiment.tested(experiment.tests[0])), []
    switched = SUPERVISED in experiment.tests
    for results in experiment.results:
        named = [agent_name(experiment, results), *_swept(experiment, results[0].settings)]
        for test in TESTS:
            if tested := [run.tested(test) for run in results if test in run.tests]:
                word = SUPERVISOR_WORDS[test] if results[0].has_supervisor else "none"
                rows.append([*named, *[word] * switched, *measure_cells(shown, tested)])
    return TextTable(
        ["agent", *experiment.sweep, *["supervisor"] * switched, *(one.title for one in shown)], rows
    )


def differences(experiment: Experiment) -> TextTable:
    """Each later agent less the first, at the same settings and seed by seed. A star marks a significant one.

    A lone agent's later settings are taken less its first.
    """
    first = experiment.runs[0]
    ours = [results for results in experiment.results if results[0].agent == first.agent]
    others = [results for results in experiment.results if results[0].agent != first.agent]
    if experiment.sweep and others:
        head = first.agent
        pairs = [(one, base) for one in others for base in ours if _agree(one[0].settings, base[0].settings)]
    else:
        head, pairs = first.label, [(one, experiment.results[0]) for one in experiment.results[1:]]
    shown, rows = [column for column in columns(experiment) if column.compared], []
    for results, baseline in pairs:
        gaps = paired(results, baseline)
        figures = [(column, gaps.get(column.name, estimate([]))) for column in shown]
        cells = [
            figure_text(gap, column.share, True, column.whole, (-1, 1) if column.share else (-inf, inf))
            for column, gap in figures
        ]
        rows.append(
            [results[0].agent, *_swept(experiment, baseline[0].settings | results[0].settings), *cells]
        )
    return TextTable([f"less {head}", *experiment.sweep, *(column.title for column in shown)], rows)


def agent_name(experiment: Experiment, results: Sequence[Result], pattern: str = "{}") -> str:
    """In `pattern`, with a note if it ran on fewer seeds than another."""
    fewer = len(results) < len(experiment.fullest)
    return pattern.format(results[0].agent) + f" ({len(results)} of the seeds)" * fewer


def _swept(experiment: Experiment, settings: SweptValues) -> list[str]:
    return [value_text(settings[name]) if name in settings else NOTHING for name in experiment.sweep]


def _agree(one: SweptValues, other: SweptValues) -> bool:
    return all(one[name] == other[name] for name in one.keys() & other.keys())


def measure_cells(shown: Sequence[Measure], results: Sequence[Result]) -> list[str]:
    values = measured(results)
    return [_cell(column, values[column.name]) for column in shown]


def _cell(column: Measure, values: Sequence[float | None]) -> str:
    figure = estimate(values)
    if column.of is None and column.share and figure.mean is not None:
        return f"{figure.mean:.0%} of {figure.runs}"  # of the runs that could be judged
    possible = -inf if column.signed else 0, 1 if column.share else inf
    return figure_text(figure, column.share, whole=column.whole, possible=possible)
