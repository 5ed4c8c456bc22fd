"""The book's figures, on its own axes."""

from pathlib import Path

import numpy as np

from game.reports.curves import band, moving_average
from game.reports.reproduction.grid.studies import CURIOUS, Mazes
from game.reports.style import FAINT, figure
from learners.experiments import Experiment
from learners.training.task import RETURN

WINDOW = 10


def plot_cliff(cliff: Experiment, path: Path) -> None:
    ends = np.arange(1, len(cliff.runs[0].episodes) + 1)
    with figure(path, f"Cliff walking: the mean of {len(cliff.fullest)} runs", 8, 4.6) as drawn:
        axes = drawn.subplots()
        for number, results in enumerate(cliff.results):
            returns = np.array([moving_average(result, RETURN, ends, WINDOW) for result in results])
            band(axes, ends, returns, number, -np.inf)
        axes.set(
            xlabel=f"episode (mean of the last {WINDOW})",
            ylabel="return",
            xlim=(0, len(ends)),
            ylim=(-100, 0),
        )
        agents = [results[0].agent for results in cliff.results]
        drawn.legend(axes.get_lines(), agents, loc="outside lower center", ncols=len(agents))


def plot_mazes(mazes: Mazes, path: Path) -> None:
    with figure(path, "Mazes that change at the dotted line", 11, 4.4) as drawn:
        for axes, (name, agents) in zip(drawn.subplots(1, len(mazes)), mazes.items(), strict=True):
            change_at, moves = agents[CURIOUS].change_at, agents[CURIOUS].goals.shape[1]
            shown = np.arange(10, moves + 1, 10)
            for number, walks in enumerate(agents.values()):
                band(axes, shown, walks.goals[:, shown - 1].astype(float), number)
            axes.axvline(change_at, color=FAINT, linestyle=":", linewidth=1.2)
            axes.set(
                title=f"The {name} maze", xlabel="move", ylabel="rewards so far", xlim=(0, moves), ylim=0
            )
        names = ["Dyna-Q+" if agent == CURIOUS else "Dyna-Q" for agent in agents]
        drawn.legend(axes.get_lines()[: len(names)], names, loc="outside lower center", ncols=len(names))
