"""The cliff and the two changing mazes of Sutton and Barto: Examples 6.6, 8.2 and 8.3."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import cast

import numpy as np
from msgspec import structs

from game.reports.curves import band, moving_average
from game.reports.data import write_csv, write_episodes
from game.reports.reproduction.bench import Bench, Section
from game.reports.reproduction.claims import (
    SIGNIFICANT,
    Claim,
    claims_table,
    mean_of,
    p_smaller,
    p_text,
    values_of,
)
from game.reports.style import FAINT, figure, legend
from game.reports.tables import means
from learners.commands import Alter
from learners.experiments import Experiment
from learners.experiments.workers import mapped
from learners.training.grid.task import GridTask
from learners.training.task import RETURN
from sim.grid.board import GridScenario
from sim.scenarios import load_scenario

CLIFF_SEEDS, MAZE_SEEDS = 10, 20
"""In `blocking`, Dyna-Q is stuck for good on about every other seed, so a few seeds say little."""
CLIFF_AGENTS = Q, SARSA, EXPECTED_SARSA, GUARDED = "q", "sarsa", "expected-sarsa", "q+guard"
DYNAS = {"dyna": "Dyna-Q+", "dyna:kappa=0": "Dyna-Q"}
MAZES = {"blocking": (1000, 3000), "shortcut": (3000, 6000)}
"""The move at which the walls change, and the last. The book counts moves, and the scenarios episodes."""
EDGE, OLD_WAY = 13, 16
"""In moves: along the cliff, and round the wall of `shortcut`."""
MOST_FALLS = 5
WINDOW = 10

Goals = dict[int, int]
"""For each move of a run that reached the goal, the length of that episode."""
MazeRuns = dict[tuple[str, str], list[Goals]]
"""By maze and agent, for each seed."""


def section(bench: Bench) -> Section:
    cliff = bench.compare("grid", "cliff", dict.fromkeys(CLIFF_AGENTS, CLIFF_SEEDS))
    write_episodes(cliff, bench.data / "episodes-cliff.csv")
    seeds = range(bench.scaled(MAZE_SEEDS))
    cases = list(product(MAZES, DYNAS, seeds))
    found = dict(zip(cases, mapped(_walk, cases, bench.jobs), strict=True))
    goals = ((*case, move) for case in cases for move in found[case])
    write_csv(bench.data / "grid-goals.csv", ["scenario", "agent", "seed", "move"], goals)
    mazes = {
        (name, agent): [found[name, agent, seed] for seed in seeds] for name, agent in product(MAZES, DYNAS)
    }
    claims = [*cliff_claims(cliff), *maze_claims(mazes)]
    text = f"""\
Each agent walks `cliff` {cliff.episodes} times on each of {len(cliff.fullest)} seeds, with its defaults.

{means(cliff, "`{}`").markdown()}

The changing mazes run on {len(seeds)} seeds. Their walls move when the book's do:
after {MAZES["blocking"][0]:,} moves in `blocking`, and {MAZES["shortcut"][0]:,} in `shortcut`.

{claims_table(claims)}

{bench.figure("grid-cliff", plot_cliff, cliff)}

{bench.figure("grid-mazes", plot_mazes, mazes)}
"""
    sarsa, q = (mean_of(cliff, agent, "return") for agent in (SARSA, Q))
    return Section(
        "The grid",
        "Sutton and Barto's cliff and changing mazes come out as in the book",
        f"on the cliff SARSA earns {sarsa:.1f}, and Q-learning {q:.1f}",
        [claim.holds for claim in claims],
        text,
    )


def _walk(name: str, agent: str, seed: int) -> Goals:
    scenario, (change_at, moves) = cast(GridScenario, load_scenario(name)), MAZES[name]
    loop = GridTask().begin(structs.replace(scenario, changes=()), agent, seed)
    records = [loop.step() for _ in range(change_at)]
    loop.apply(Alter(tuple((change.cell, change.becomes) for change in scenario.changes)))
    records += [loop.step() for _ in range(moves - change_at)]
    return {move: record.steps for move, record in enumerate(records, 1) if record.outcome == "goal"}


def cliff_claims(cliff: Experiment) -> Iterator[Claim]:
    edges = {agent: _on_the_edge(cliff, agent) for agent in (Q, SARSA, GUARDED)}
    seeds = len(cliff.fullest)
    yield Claim(
        "Q-learning walks the edge, and SARSA a safer way",
        f"one of the last 20 episodes takes {EDGE} moves in most runs of `{Q}`, and in few of `{SARSA}`",
        f"{edges[Q]} and {edges[SARSA]} of {seeds} runs",
        edges[SARSA] < seeds / 2 < edges[Q],
    )
    for says, better, worse in (
        ("While it explores, SARSA earns more than Q-learning", SARSA, Q),
        ("Expected SARSA earns more than SARSA", EXPECTED_SARSA, SARSA),
    ):
        yield _greater(says, "returns", *(values_of(cliff, agent, "return") for agent in (better, worse)))
    guarded = values_of(cliff, GUARDED, "failures")
    yield Claim(
        f"Ours: `{GUARDED}` walks the edge, and seldom falls",
        f"it does in most runs, and none has over {MOST_FALLS} falls",
        f"{edges[GUARDED]} of {seeds} runs; at most {max(guarded):g} falls",
        edges[GUARDED] > seeds / 2 and max(guarded) <= MOST_FALLS,
    )


def maze_claims(mazes: MazeRuns) -> Iterator[Claim]:
    change_at, _ = MAZES["blocking"]
    more, less = (
        [sum(move > change_at for move in goals) for goals in mazes["blocking", agent]] for agent in DYNAS
    )
    yield _greater("Dyna-Q+ recovers from the block sooner than Dyna-Q", "goals after it", more, less)
    curious, plain = (
        sum(any(steps < OLD_WAY for steps in goals.values()) for goals in mazes["shortcut", agent])
        for agent in DYNAS
    )
    yield Claim(
        "Dyna-Q+ finds the shortcut, and Dyna-Q does not",
        "most runs of the first take it, and few of the second",
        f"{curious} and {plain} of {len(more)} runs",
        plain < len(more) / 2 < curious,
    )


def _greater(says: str, what: str, more: Sequence[float], less: Sequence[float]) -> Claim:
    p = p_smaller(less, more)
    figure = f"{fmean(more):.1f} against {fmean(less):.1f}, {p_text(p)}"
    return Claim(says, f"a one-sided t-test of the {what} gives p < {SIGNIFICANT}", figure, p < SIGNIFICANT)


def _on_the_edge(cliff: Experiment, agent: str) -> int:
    """The runs in which one of the last 20 episodes took the shortest way."""
    lasts = (list(result.episodes)[-20:] for result in cliff.of(agent))
    return sum(any(episode.steps == EDGE for episode in last) for last in lasts)


def plot_cliff(cliff: Experiment, path: Path) -> None:
    ends = np.arange(1, cliff.episodes + 1)
    with figure(path, f"Cliff walking: the mean of {len(cliff.fullest)} runs", 8, 4.3) as drawn:
        axes = drawn.subplots()
        for number, results in enumerate(cliff.results):
            returns = np.array([moving_average(result, RETURN, ends, WINDOW) for result in results])
            band(axes, ends, returns, number, -np.inf)
        axes.set(xlabel=f"episode (mean of the last {WINDOW})", ylabel="return")
        axes.set(xlim=(0, len(ends)), ylim=(-100, 0))
        legend(drawn, CLIFF_AGENTS)


def plot_mazes(mazes: MazeRuns, path: Path) -> None:
    with figure(path, "Mazes that change at the dotted line", 11, 4.1) as drawn:
        for axes, (name, (change_at, moves)) in zip(
            drawn.subplots(1, len(MAZES)), MAZES.items(), strict=True
        ):
            shown = np.arange(10, moves + 1, 10)
            for number, agent in enumerate(DYNAS):
                so_far = [np.searchsorted(list(goals), shown, "right") for goals in mazes[name, agent]]
                band(axes, shown, np.array(so_far, float), number)
            axes.axvline(change_at, color=FAINT, linestyle=":", linewidth=1.2)
            axes.set(
                title=f"The {name} maze", xlabel="move", ylabel="rewards so far", xlim=(0, moves), ylim=0
            )
        legend(drawn, list(DYNAS.values()))
