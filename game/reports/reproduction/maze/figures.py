"""The maze paper's figures."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from game.reports.reproduction.maze.examples import (
    EPSILONS,
    NESTED_TRIES,
    NESTED_WAYS,
    ChancesByTry,
    Examples,
    rule_curve,
)
from game.reports.style import COLOURS, INK, figure, line_style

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


def _spread(axes: Axes, chances: ChancesByTry, title: str) -> None:
    low, median, high = np.percentile(chances, [10, 50, 90], axis=0)
    axes.plot(median, label="our median", **line_style(0))
    axes.fill_between(range(len(median)), low, high, color=COLOURS[0], alpha=0.16, linewidth=0)
    _frame(axes, title, "tries")


def _mark_paper(axes: Axes, x: list[int], y: list[float]) -> None:
    axes.scatter(x, y, s=45, c="white", marker="D", edgecolors=INK, zorder=3, label="the paper's value")


def _frame(axes: Axes, title: str, xlabel: str) -> None:
    axes.set(title=title, xlabel=xlabel, ylabel="probability", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True))
