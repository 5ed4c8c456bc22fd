"""The `shifting-N` benchmark: a maze whose exit changes, unannounced, over nine phases."""

from functools import lru_cache

from msgspec import Struct

from sim.cells import Cell
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.generate import without_exits
from sim.maze.grid import beside
from sim.maze.layout import Change, Content, Maze, MazeScenario

ROOMS = {5: 7, 20: 14, 100: 32}
"""Rooms a side, for each number of junctions."""
PHASES = 9
NEARER_PHASE = 5


class Benchmark(Struct, frozen=True):
    scenario: MazeScenario
    phase_tries: int
    search_limit: float
    """The failed tries that the best search costs on average, when a try tests one end."""
    nearer_exit: Cell | None
    """The second exit of phase 5, if there was a dead end nearer than the first."""

    def phase(self, number: int) -> range:
        """The tries of a phase. Phases count from 1, and tries from 0."""
        return range((number - 1) * self.phase_tries, number * self.phase_tries)


def shifting(junctions: int, seed: int) -> MazeScenario:
    return benchmark(junctions, seed).scenario


@lru_cache(maxsize=4)  # every robot of a seed is judged by the same one
def benchmark(junctions: int, seed: int) -> Benchmark:
    if junctions not in ROOMS:
        sizes = ", ".join(map(str, ROOMS))
        raise InputError(f"There is no shifting maze of {junctions} junctions. Choose from {sizes}.")
    maze = next(without_exits(ROOMS[junctions], 0, seed, junctions))
    dice, ends, tries = Dice.seeded("shifting", seed), maze.dead_ends, 4 * junctions + 20
    phases: dict[int, dict[Cell, Content]] = {}

    first = dice.pick(ends)
    goal = dice.pick([end for end in ends if end != first])
    phases[2] = {first: "dead_end", goal: "exit"}
    # A search among K ends fails (K − 1) / 2 times, and once more if it begins with a lost exit.
    limit = (len(ends) - 1) / 2 + len(ends) / 2

    on_route = _junctions_on_route(maze, goal)[1:]
    if on_route:
        blocked = dice.pick(on_route)
        reachable = [end for end in maze.changed([(blocked, "dead_end")]).dead_ends if end != blocked]
        detour = dice.pick(reachable)
        phases[3] = {blocked: "dead_end", detour: "exit"}
        phases[4] = {blocked: "floor", detour: "dead_end"}
        limit += (len(reachable) + 1) / 2 + 1

    nearer_ends = [end for end in ends if _distance(maze, end) < _distance(maze, goal)]
    nearer = dice.pick(nearer_ends) if nearer_ends else None
    if nearer:
        phases[NEARER_PHASE] = {nearer: "exit"}
        phases[6] = {nearer: "dead_end"}

    if on_route:
        early = dice.pick(on_route)
        phases[7] = {early: "exit"}
        phases[8] = {early: "floor"}

    phases[9] = {goal: "dead_end", dice.pick([end for end in ends if end != goal]): "exit"}
    limit += len(ends) / 2

    changes = tuple(
        Change((phase - 1) * tries, cell, content)
        for phase, contents in phases.items()
        for cell, content in contents.items()
    )
    return Benchmark(
        MazeScenario(maze.changed([(first, "exit")]), changes, episodes=PHASES * tries), tries, limit, nearer
    )


def _distance(maze: Maze, cell: Cell) -> int:
    return maze.distances.to(cell) or 0


def _junctions_on_route(maze: Maze, end: Cell) -> list[Cell]:
    """From the start on."""
    route = [end]
    while route[-1] != maze.start:
        around = (beside(route[-1], way) for way in maze.grid.ways(route[-1]))
        route.append(min(around, key=lambda cell: _distance(maze, cell)))
    return [cell for cell in reversed(route) if maze.kind(cell) == "junction"]
