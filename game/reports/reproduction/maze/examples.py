"""The maze paper's curves and examples, as probabilities after each update or try."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learners.maze.adaptive import Adaptive, bounds, clamped
from learners.training.maze.loop import MazeLoop
from learners.training.run import Run
from sim.maze.layout import Maze, MazeScenario
from sim.maze.observation import Junction, Reached
from sim.scenarios import load_scenario

EPSILONS = (0.05, 0.1, 0.3, 0.6, 0.9)
SWITCH_AFTER = 9
NESTED_TRIES = 21
NESTED_WAYS: dict[str, tuple[int, Reached, float]] = {
    "junction 1, onward": (0, "junction", 0.94),
    "junction 2, onward": (1, "junction", 0.062),
    "junction 3, its exit": (2, "exit", 0.59),
    "junction 4, its exit": (3, "exit", 0.82),
}
"""The ways of the paper's Figure 9: the junction's depth, where the way leads, and the paper's value."""

ChancesByTry = NDArray[np.float64]
"""A row for each seed, and a column for each number of tries over, from 0."""


class Examples(NamedTuple):
    first: ChancesByTry
    """Of the exit's way."""
    switched: ChancesByTry
    """Of the new exit's way, with tries counted from the switch."""
    nested: dict[str, ChancesByTry]


def rule_curve(epsilon: float, reward: int, updates: int) -> list[float]:
    """One of two ways under gain after gain from the floor, or loss after loss from the ceiling."""
    robot, (floor, ceiling) = Adaptive(epsilon=epsilon), bounds(2)
    curve = [floor if reward > 0 else ceiling]
    for _ in range(updates):
        curve.append(clamped(robot.update(curve[-1], 2, reward, 0)))
    return curve


def examples(seeds: int) -> Examples:
    (first,) = _chances("simple", [(0, "exit")], 20, seeds)
    (switched,) = _chances("switch", [(0, "dead_end")], SWITCH_AFTER + 40, seeds)
    nested = _chances("nested", [way[:2] for way in NESTED_WAYS.values()], NESTED_TRIES, seeds)
    return Examples(first, switched[:, SWITCH_AFTER:], dict(zip(NESTED_WAYS, nested, strict=True)))


def median_tries(chances: ChancesByTry) -> float:
    """Until the chance first rounds to the paper's 0.94. A seed that never gets there counts as infinite."""
    there = chances.round(2) >= 0.94
    return float(np.median(np.where(there.any(axis=1), there.argmax(axis=1), np.inf)))


def _chances(name: str, watched: list[tuple[int, Reached]], tries: int, seeds: int) -> list[ChancesByTry]:
    scenario = load_scenario(name)
    assert isinstance(scenario, MazeScenario)
    ways = [_way(scenario.maze, depth, leads_to) for depth, leads_to in watched]
    chances = np.empty((len(ways), seeds, tries + 1))
    for seed in range(seeds):
        run = Run.on(scenario, name, ["adaptive"], seed)
        loop = run.state.entrants[0].loop
        assert isinstance(loop, MazeLoop)
        for done in range(tries + 1):
            chances[:, seed, done] = [loop.actor.chances(junction)[way] for junction, way in ways]
            run.train(1)
    return list(chances)


def _way(maze: Maze, depth: int, leads_to: Reached) -> tuple[Junction, int]:
    """In a maze where each junction hides at most one more, as it is before any change."""
    corridors = [maze.corridor(maze.start, None, None)]
    for _ in range(depth + 1):
        junction = next(corridor.junction for corridor in corridors if corridor.junction)
        corridors = [maze.corridor(junction.cell, junction.heading, way) for way in junction.ways]
    return junction, [corridor.reached for corridor in corridors].index(leads_to)
