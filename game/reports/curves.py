"""Learning curves: moving averages over episodes, with a confidence band over the seeds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from game.reports.style import INK, PAPER, figure, legend, line_style
from game.reports.summary import title
from game.reports.tables import agent_name
from learners.experiments import Experiment, Result, estimate
from learners.experiments.measures import margin_factor
from learners.experiments.trials import last_episodes
from learners.training.task import Panel
from learners.training.worlds import TASKS

PAPER_WINDOW = 50
MOST_POINTS = 1000

Floats = NDArray[np.float64]


def plot_curves(experiment: Experiment, path: Path) -> None:
    episodes, steps, task = experiment.episodes, experiment.steps, TASKS[experiment.world]
    window = max(1, min(episodes // 6, max(min(PAPER_WINDOW, task.most_judged), episodes // 100)))
    length, panels = steps or max(episodes, 1), task.panels
    places = np.unique(np.linspace(-(-window // 5), length, MOST_POINTS).astype(int))[: steps or episodes]
    axis = f"{task.episode.one} (mean of the last {window})"
    if steps:
        axis = f"step (mean of the last {window} {task.episode.many})"

    def ends(result: Result) -> NDArray[np.int_]:
        """How many episodes were over at each place."""
        return result.episodes.table()["steps"].cumsum().searchsorted(places, "right") if steps else places

    with figure(path, title(experiment), max(12, 3.7 * len(panels)), 4) as drawn:
        for axes, panel in zip(drawn.subplots(1, len(panels)), panels, strict=True):
            for number, results in enumerate(experiment.results):
                averages = np.array([moving_average(one, panel, ends(one), window) for one in results])
                band(axes, places, averages, number, -np.inf if panel.column == "return" else 0)
            axes.set(title=panel.title, xlabel=axis, xlim=(0, length))
            axes.xaxis.set_major_locator(MaxNLocator(4 if steps else 6, integer=True))
            top = axes.get_ylim()[1]
            if panel.column == "steps":
                _mark_limit(axes, experiment)
                axes.set_ylim(0, max(top * 1.05, 1))
            elif not panel.column:
                top = min(max(top, 0.1), 1)
                axes.set_ylim(-0.03 * top, top)  # so that a line at zero stays clear of the axis
                axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        note = "bands: 95% confidence over the seeds" if len(experiment.fullest) > 1 else None
        legend(drawn, [agent_name(experiment, results) for results in experiment.results], note)


def moving_average(result: Result, panel: Panel, ends: NDArray[np.int_], window: int) -> Floats:
    """Over up to `window` episodes before each of `ends`. NaN where there is nothing to average."""
    rows = result.episodes.table()
    counted = result.episodes.ended_in(rows, *panel.kinds)

    starts = np.maximum(ends - window, 0)

    def sums(values: NDArray[np.generic]) -> Floats:
        totals = np.concatenate([[0.0], np.cumsum(values, dtype=float)])
        return np.where(
            ends > len(rows), np.nan, totals.take(ends, mode="clip") - totals.take(starts, mode="clip")
        )

    with np.errstate(invalid="ignore"):
        return (
            sums(rows[panel.column] * counted) / sums(counted)
            if panel.column
            else sums(counted) / (ends - starts)
        )


def band(
    axes: Axes, x: Sequence[int] | NDArray[np.int_], runs: Floats, number: int, least: float = 0
) -> None:
    """The mean of the runs, one in each row, and its confidence interval."""
    known = np.ma.masked_invalid(runs)
    mean, style = known.mean(axis=0), line_style(number)
    axes.plot(x, mean, marker="o" if len(x) == 1 else "", **style)
    if len(runs) > 1:
        factors = [margin_factor(count) if count > 1 else np.nan for count in known.count(axis=0)]
        margin = known.std(axis=0, ddof=1) * factors
        low = np.ma.maximum(mean - margin, least)
        axes.fill_between(x, low, mean + margin, color=style["color"], alpha=0.16, linewidth=0)


def _mark_limit(axes: Axes, experiment: Experiment) -> None:
    """Drawn over the episodes that it was worked out for."""
    limit = estimate(result.scores.get("limit") for result in experiment.fullest).mean
    if limit is not None:
        last = last_episodes(experiment.world, experiment.episodes)
        if experiment.steps:
            last = range(
                int(experiment.fullest[0].episodes.table(0, last.start)["steps"].sum()), experiment.steps
            )
        axes.hlines(limit, last.start, last.stop, INK, linewidth=1)
        bounds = dict(measure.bound for measure in TASKS[experiment.world].measures if measure.bound)
        name = bounds.get("limit", "the limit")
        text = axes.annotate(f"{name}: {limit:.1f}", (last.stop, limit), (-3, -9), textcoords="offset points")
        text.set(ha="right", va="top", size=9, bbox={"fc": PAPER, "ec": "none", "pad": 1.5})
