"""The maze paper's figures, and the benchmark's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.reports.reproduction.maze.examples import (
    EPSILONS,
    NESTED_TRIES,
    NESTED_WAYS,
    Chances,
    Examples,
    rule_curve,
)
from game.reports.style import COLOURS, INK, figure, line_style
from learners.experiments import Experiment, estimate, measured

UPDATES = {1: 10, -1: 30}
"""How many gains and how many losses are drawn."""


def plot_rule(path: Path) -> None:
    with figure(path, "The maze paper's rule, at a junction of two ways", 11, 4.2) as drawn:
        titles = "Gain after gain", "Loss after loss"
        for axes, title, (reward, updates) in zip(drawn.subplots(1, 2), titles, UPDATES.items(), strict=True):
            for number, epsilon in enumerate(EPSILONS):
                curve = rule_curve(epsilon, reward, updates)
                axes.plot(curve, marker="o", markersize=3, label=f"ε = {epsilon}", **line_style(number))
            _frame(axes, title, "updates")
        _mark_paper(drawn.axes[0], [10, 10], [0.6, 0.9])
        drawn.legend(*drawn.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)


def plot_examples(examples: Examples, path: Path) -> None:
    title = f"The maze paper's examples: the median and the middle 80% of {len(examples.first):,} runs"
    with figure(path, title, 13, 7.6) as drawn:
        rows = drawn.add_gridspec(2)
        upper, lower = (drawn.add_subfigure(rows[row]) for row in range(2))
        first, switch = upper.subplots(1, 2)
        _spread(first, examples.first, "First example: the exit's way")
        _mark_paper(first, [9], [0.94])
        _spread(switch, examples.switched[:, :21], "Exit and dead end switched: the new exit's way")
        _mark_paper(switch, [3, 4, 9], [0.08, 0.6, 0.94])
        switch.set_xlabel("tries since the switch")
        first.legend(loc="lower right")
        nested = lower.subplots(1, len(NESTED_WAYS))
        for axes, (name, (_, _, said)) in zip(nested, NESTED_WAYS.items(), strict=True):
            _spread(axes, examples.nested[name], f"Second example:\n{name}")
            _mark_paper(axes, [NESTED_TRIES], [said])


def plot_benchmark(benchmarks: Sequence[Experiment], path: Path) -> None:
    with figure(path, "Mazes whose exit keeps moving: means with 95% confidence", 13, 7) as drawn:
        grid = drawn.subplots(2, len(benchmarks), squeeze=False)
        for test, failures, adoption in zip(benchmarks, *grid, strict=True):
            values = [measured(results) for results in test.results]
            names = [results[0].agent for results in test.results]
            # Tuned baselines go by their names alone: the report has their settings.
            names = [name if name.startswith("scout") else name.partition(":")[0] for name in names]
            names = [f"{name}\n{len(runs)} seeds" for name, runs in zip(names, test.results, strict=True)]
            _bars(failures, names, [column["failed_tries"] for column in values], "{:,.0f}")
            limit = estimate(run.scores.get("search_limit") for run in test.fullest).mean or 0
            failures.axvline(limit, color=INK, linewidth=1, label=f"search limit: {limit:.0f}")
            failures.legend(loc="upper right", fontsize=9)
            failures.set(title=test.scenario, xlabel="failed tries")
            _bars(adoption, names, [column["adopted"] for column in values], "{:.0%}")
            adoption.set(xlim=(0, 1), xlabel="runs that adopt a nearer exit")
            adoption.xaxis.set_major_formatter(PercentFormatter(1))


def _bars(axes: Axes, names: list[str], values: list[list[float | None]], pattern: str) -> None:
    figures = [estimate(column) for column in values]
    means, margins = [f.mean or 0 for f in figures], [f.margin or 0 for f in figures]
    bars = axes.barh(names, means, 0.65, xerr=margins, color=COLOURS[: len(names)], ecolor=INK)
    axes.bar_label(bars, [pattern.format(mean) for mean in means], padding=4, size=9)
    axes.margins(x=0.18)
    axes.set_xlim(left=0)
    axes.invert_yaxis()
    axes.grid(False)


def _spread(axes: Axes, chances: Chances, title: str) -> None:
    low, median, high = np.percentile(chances, [10, 50, 90], axis=0)
    axes.plot(median, label="our median", **line_style(0))
    axes.fill_between(range(len(median)), low, high, color=COLOURS[0], alpha=0.16, linewidth=0)
    _frame(axes, title, "tries")


def _mark_paper(axes: Axes, x: list[int], y: list[float]) -> None:
    axes.scatter(x, y, s=45, c="white", marker="D", edgecolors=INK, zorder=3, label="the paper's value")


def _frame(axes: Axes, title: str, xlabel: str) -> None:
    axes.set(title=title, xlabel=xlabel, ylabel="probability", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True))
