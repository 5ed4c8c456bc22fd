"""A sweep's measures: curves over one name's values, or heat maps over two."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter, MaxNLocator

from game.reports.style import FAINT, INK, PAPER, figure, legend, line_style, wrapped
from game.reports.summary import title
from game.reports.tables import NOTHING, SUPERVISOR_WORDS, columns
from learners.experiments import Estimate, Experiment, Result, estimate, measured
from learners.experiments.sweeps import SweptValues, value_text
from learners.training.task import Measure

PANEL_INCHES = 3.3
MOST_TICKS = 8
MOST_NUMBERED = 7, 12
"""The columns and rows of a heat map whose cells still hold their figures."""
SPAN_FOR_LOGARITHM = 50


class Series(NamedTuple):
    """One agent's figures, by the settings that it ran at."""

    agent: str
    points: list[tuple[SweptValues, dict[str, Estimate]]]

    def at(self, settings: SweptValues, measure: Measure) -> Estimate:
        """An agent that lacks a swept parameter has the same figure at all its values."""
        found = (figures[measure.name] for its, figures in self.points if its.items() <= settings.items())
        return next(found, estimate([]))


class PhaseFigures(NamedTuple):
    title: str
    measures: list[Measure]
    series: list[Series]


def plot_sweep(experiment: Experiment, path: Path) -> None:
    phases = [_phase("Training", experiment)]
    for test in experiment.tests:
        switch = f", supervisor {SUPERVISOR_WORDS[test]}" if len(experiment.tests) > 1 else ""
        phases.append(_phase(f"Test{switch}", experiment.tested(test)))
    (_plot_curves if len(experiment.sweep) == 1 else _plot_maps)(experiment, phases, path)


def _phase(name: str, experiment: Experiment) -> PhaseFigures:
    def point(runs: list[Result]) -> tuple[SweptValues, dict[str, Estimate]]:
        return runs[0].settings, {measure: estimate(values) for measure, values in measured(runs).items()}

    by_agent = groupby(experiment.results, lambda runs: runs[0].agent)
    series = [Series(agent, list(map(point, results))) for agent, results in by_agent]
    return PhaseFigures(name, [measure for measure in columns(experiment) if measure.compared], series)


def _plot_curves(experiment: Experiment, phases: Sequence[PhaseFigures], path: Path) -> None:
    ((name, values),) = experiment.sweep.items()
    agents = list(dict.fromkeys(series.agent for series in phases[0].series))
    across = len(phases[0].measures)
    with figure(path, title(experiment), PANEL_INCHES * max(across, 3), 0.5 + 3 * len(phases)) as drawn:
        for row, phase in zip(drawn.subplots(len(phases), across, squeeze=False), phases, strict=True):
            for axes in row[len(phase.measures) :]:
                axes.set_axis_off()
            for axes, measure in zip(row, phase.measures, strict=False):
                places = _place_values(axes, values)
                for series in phase.series:
                    figures = [series.at({name: value}, measure) for value in values]
                    swept = name in series.points[0][0]
                    _curve(axes, places, figures, agents.index(series.agent), swept, _are_numbers(values))
                axes.set(title=_capital(measure.title), xlabel=name)
                _scale_figures(axes, measure, phase)
            if len(phases) > 1:
                row[0].set_ylabel(phase.title, weight="bold")
        legend(drawn, agents, "bars: 95% confidence over the seeds" if len(experiment.fullest) > 1 else None)


def _place_values(axes: Axes, values: Sequence[Any]) -> Sequence[float]:
    """Numbers stand where they belong, and words one after another."""
    if not _are_numbers(values):
        axes.set_xticks(*_ticks(values))
        axes.set_xlim(-0.4, len(values) - 0.6)
        return range(len(values))
    axes.update_datalim([(min(values), 0), (max(values), 0)], updatey=False)  # also with no figure to draw
    if len(values) > 2 and 0 < min(values) * SPAN_FOR_LOGARITHM <= max(values):
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")  # the usual one needs the math text that names forbid
        axes.minorticks_off()
    elif len(values) <= MOST_TICKS and (np.diff(sorted(values)) >= np.ptp(values) / 7).all():
        axes.set_xticks(values, map(value_text, values))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=all(isinstance(one, int) for one in values)))
    return values


def _curve(
    axes: Axes, places: Sequence[float], figures: Sequence[Estimate], number: int, swept: bool, joined: bool
) -> None:
    order = np.argsort(places)
    x = np.array(places)[order]
    mean, margin = np.array([(one.mean, one.margin) for one in figures], float)[order].T
    style = line_style(number)
    if swept or len(x) == 1:
        style |= {} if joined else {"linestyle": "none"}
        axes.errorbar(x, mean, margin, marker="o", markersize=5, elinewidth=1, capsize=2, **style)
    else:
        axes.plot(x, mean, **style)
        axes.fill_between(x, mean - margin, mean + margin, color=style["color"], alpha=0.12, linewidth=0)


def _scale_figures(axes: Axes, measure: Measure, phase: PhaseFigures) -> None:
    if _span(measure, phase)[0] >= 0:
        top = min(max(axes.get_ylim()[1], 0.1), 1.03) if measure.share else max(axes.get_ylim()[1] * 1.05, 1)
        axes.set_ylim(-0.03 * top, top)  # so that a line at zero stays clear of the axis
    if measure.share:
        axes.yaxis.set_major_formatter(FuncFormatter(_percent))


def _plot_maps(experiment: Experiment, phases: Sequence[PhaseFigures], path: Path) -> None:
    """A row of maps for each agent. A measure's colours mean the same for all agents."""
    (x_name, xs), (y_name, ys) = experiment.sweep.items()
    rows = [(phase, series) for phase in phases for series in phase.series]
    across = len(phases[0].measures)
    width = (PANEL_INCHES + 0.5) * max(across, 3)
    with figure(path, title(experiment), width, 0.5 + 3.2 * len(rows)) as drawn:
        for part, (phase, series) in zip(drawn.subfigures(len(rows), squeeze=False).flat, rows, strict=True):
            heading = f"{series.agent}: {phase.title.lower()}" if len(phases) > 1 else series.agent
            part.suptitle(wrapped(heading, int(8 * width)), x=0.01, ha="left", size=11.5)
            for place, measure in enumerate(phase.measures, 1):
                axes = part.add_subplot(1, across, place)
                means = [[series.at({x_name: x, y_name: y}, measure).mean for x in xs] for y in ys]
                _heat_map(axes, np.array(means, float), measure, _span(measure, phase))
                axes.set(title=_capital(measure.title), xlabel=x_name, ylabel=y_name)
                axes.set_xticks(*_ticks(xs))
                axes.set_yticks(*_ticks(ys, MOST_NUMBERED[1]))


def _heat_map(axes: Axes, means: Any, measure: Measure, span: tuple[float, float]) -> None:
    low, high = span
    scale = Normalize(low, high) if high > low else Normalize(min(low, 0), max(high, 1))
    image = axes.imshow(means, "Blues", scale, aspect="auto", origin="lower", interpolation="nearest")
    axes.grid(False)
    axes.figure.colorbar(image, ax=axes, format=FuncFormatter(_percent) if measure.share else None)
    for (row, column), mean in np.ndenumerate(means):
        if np.isnan(mean):
            axes.text(column, row, NOTHING, ha="center", va="center", color=FAINT)
        elif means.shape[1] <= MOST_NUMBERED[0] and means.shape[0] <= MOST_NUMBERED[1]:
            shown = 100 * mean if measure.share else mean
            text = f"{shown:z.{int(abs(shown) < 100 and means.shape[1] < 6)}f}{'%' * measure.share}"
            ink = PAPER if scale(mean) > 0.6 else INK
            axes.text(column, row, text, ha="center", va="center", size=8, color=ink)


def _span(measure: Measure, phase: PhaseFigures) -> tuple[float, float]:
    means = [figures[measure.name].mean for series in phase.series for _, figures in series.points]
    known = [mean for mean in means if mean is not None] or [0.0]
    return min(known), max(known)


def _ticks(values: Sequence[Any], most: int | None = None) -> tuple[range, list[str]]:
    """So many at most, or as many as have room side by side."""
    texts = [
        f"{value:.4g}" if isinstance(value, float) else wrapped(value_text(value), 10) for value in values
    ]
    longest = max(len(line) for text in texts for line in text.splitlines() or [""])
    most = most or min(MOST_TICKS, 32 // (longest + 1))
    places = range(0, len(values), -(-len(values) // most))
    return places, [texts[place] for place in places]


def _are_numbers(values: Sequence[Any]) -> bool:
    return all(isinstance(value, int | float) and not isinstance(value, bool) for value in values)


def _percent(share: float, tick: int | None) -> str:
    return f"{100 * share:z.3g}%"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
