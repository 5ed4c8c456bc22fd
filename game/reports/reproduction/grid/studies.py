"""Examples 6.6, 8.2 and 8.3 of Sutton and Barto."""

from typing import NamedTuple, cast

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from learners.commands import Alter
from learners.experiments.workers import mapped
from learners.training.grid.loop import GridLoop
from sim.grid.board import GridScenario
from sim.scenarios import load_scenario

CLIFF_AGENTS = Q, SARSA, EXPECTED_SARSA, GUARDED = "q", "sarsa", "expected-sarsa", "q+guard"
DYNAS = CURIOUS, PLAIN = "dyna", "dyna:kappa=0"
MAZES = {"blocking": (1000, 3000), "shortcut": (3000, 6000)}
"""The move at which the walls change, and the last. The book counts moves, and the scenarios episodes."""


class Walks(NamedTuple):
    """One agent in one changing maze."""

    change_at: int
    goals: NDArray[np.int_]
    """By seed and move: how many there have been."""
    shortest: list[int]
    """By seed: the fewest moves of any episode."""


Mazes = dict[str, dict[str, Walks]]
"""By maze and agent."""


def changing_mazes(seeds: int, jobs: int | None) -> Mazes:
    cases = [(name, agent, seed) for name in MAZES for agent in DYNAS for seed in range(seeds)]
    found = dict(zip(cases, mapped(_walk, cases, jobs), strict=True))

    def walks(name: str, agent: str) -> Walks:
        goals, shortest = zip(*(found[name, agent, seed] for seed in range(seeds)), strict=True)
        return Walks(MAZES[name][0], np.cumsum(goals, axis=1), list(shortest))

    return {name: {agent: walks(name, agent) for agent in DYNAS} for name in MAZES}


def _walk(name: str, agent: str, seed: int) -> tuple[list[bool], int]:
    scenario, (change_at, moves) = cast(GridScenario, load_scenario(name)), MAZES[name]
    loop = GridLoop.begin(structs.replace(scenario, changes=()), agent, seed)
    records = [loop.step() for _ in range(change_at)]
    loop.apply(Alter(tuple((change.cell, change.becomes) for change in scenario.changes)))
    records += [loop.step() for _ in range(moves - change_at)]
    goals = [record.outcome == "goal" for record in records]
    return goals, min((record.steps for record in records if record.outcome == "goal"), default=moves)
