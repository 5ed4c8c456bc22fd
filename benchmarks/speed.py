"""Measure Giveway beside its peers, and print a Markdown table.

uv run --group peers python -m benchmarks.speed [PART...]
"""

import argparse
import platform
import sys

from benchmarks import grid, guard, gym, window
from benchmarks.measure import (
    FEW_BYTES,
    MINIGRID,
    REPEATS,
    Measure,
    Row,
    Rows,
    afresh,
    output,
    seconds,
    steps_a_second,
)
from benchmarks.release import beside_the_release

HEAVY = {"gymnasium", "joblib", "matplotlib", "numpy", "pygame", "scipy", "sklearn"}


def gym_steps(peers: str) -> Rows:
    """Random actions through `gym.make`, resets included. The four take turns."""
    ours = sys.executable
    jobs = [
        ("FrozenLake-v1", {"map_name": "8x8"}, 100_000, ours),
        (MINIGRID, {}, 3_000, peers),
        ("game.gym:Giveway/Maze-v0", {}, 100_000, ours),
        ("game.gym:Giveway/Crossing-v0", {}, 100_000, ours),
    ]
    rounds = [[afresh(steps_a_second, *job, python=python) for *job, python in jobs] for _ in range(REPEATS)]
    lake, minigrid, maze, crossing = map(max, zip(*rounds, strict=True))
    yield Row("FrozenLake 8x8, steps a second", f"{lake:,.0f}")
    yield Row("Minigrid Dynamic Obstacles 8x8, steps a second", f"{minigrid:,.0f}")
    for what, rate, peer, peer_rate, factor in (
        ("maze, steps a second", maze, "FrozenLake", lake, 2),
        ("crossing, steps a second", crossing, "Minigrid", minigrid, 20),
        ("crossing, the moonshot", crossing, "FrozenLake", lake, 2),
    ):
        ratio = rate / peer_rate
        yield Row(what, f"{rate:,.0f}, {ratio:.1f} × {peer}", f"{factor} × {peer}", ratio >= factor)


def help_text(peers: str) -> Rows:
    log = output("-X", "importtime", "main.py", "--help").stderr
    heavy = sorted(HEAVY & {line.rpartition("|")[2].strip() for line in log.splitlines()})
    measured = (
        f"{seconds(lambda: output('main.py', '--help')):.2f} s, heavy imports: {', '.join(heavy) or 'none'}"
    )
    yield Row("`giveway --help`", measured, "no heavy import", not heavy)


def experiment(peers: str) -> Rows:
    """Three repeats of 300 crossings, from the command line, with the launch included."""

    def timed(*options: str) -> float:
        return seconds(lambda: output("main.py", "run", "crossing", *options, "--seeds", "3", "--json"), 2)

    paper, rls, foresight = timed("qrl", "rlsr", "rls"), timed("rls"), timed("quick+foresight")
    yield Row("the paper's experiment", f"{paper:.1f} s", "about 10 s", paper <= 11)
    yield Row("`quick+foresight`", f"{foresight:.1f} s", f"at most `rls`, {rls:.1f} s", foresight <= rls)
    storm = timed("quick+foresight", "--scenario", "storm")
    yield Row("the same in `storm`", f"{storm:.1f} s", f"twice `rls`, {2 * rls:.1f} s", storm <= 2 * rls)


def long_runs(peers: str) -> Rows:
    drivers = ["qrl", "rlsr", "rls", "quick+foresight", "q+guard"]
    for world, scenario, agents, seeds in (
        ("crossing", "paper", drivers, 1),
        ("maze", "shifting-20", ["adaptive", "scout", "q", "dyna"], 5),
    ):
        for agent in agents:
            (short, few), (long, many) = afresh(_seconds_and_steps, world, scenario, agent, seeds)
            measured = f"{long:.2f} s, {long / short:.1f} ×, for {many / few:.1f} × the steps"
            what = f"3,000 episodes against 300: `{agent}`, `{scenario}`"
            yield Row(what, measured, "at most 12 ×", long <= 12 * short)


def _seconds_and_steps(world: str, scenario: str, agent: str, seeds: int) -> list[list[float]]:
    """At 300 episodes and at 3,000. A learner that gets further takes more steps an episode."""
    from time import process_time

    from learners.training.run import Run

    def timed(seed: int, episodes: int) -> tuple[float, int]:
        run = Run.start(world, agent, scenario=scenario, seed=seed)  # type: ignore[arg-type]
        started = process_time()
        run.train(episodes)
        return process_time() - started, sum(run.state.entrants[0].tally.steps.values())

    timed(0, 30)  # late imports would flatter the ratio
    runs = [[timed(seed, episodes) for seed in range(seeds)] for episodes in (300, 3000)]
    return [[sum(column) / seeds for column in zip(*rows, strict=True)] for rows in runs]


def memory(peers: str) -> Rows:
    """Python's allocations, which hold the history and whatever is still being learned."""
    for world, agent in (("crossing", "rls"), ("crossing", "quick+foresight"), ("maze", "scout")):
        growth = afresh(_bytes_an_episode, world, agent, 3000)
        what = f"memory growth, episodes 3,000 to 6,000: `{agent}`"
        yield Row(what, f"{growth:.0f} bytes an episode", f"a few: at most {FEW_BYTES}", growth <= FEW_BYTES)


def _bytes_an_episode(world: str, agent: str, episodes: int) -> float:
    import gc
    import tracemalloc

    from learners.training.run import Run

    Run.start(world, agent).train(30)
    tracemalloc.start()
    run, held = Run.start(world, agent), []
    run.snapshots.due = float("inf")  # they have a bound of their own
    for _ in range(2):
        run.train(episodes)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    return (held[1] - held[0]) / episodes


def large_maps(peers: str) -> Rows:
    """`scout` from corner to corner of a room: three tries, three after a new wall, three after a move."""
    for cluttered in False, True:
        per_cell = []
        for side in 100, 300, 513:
            first, wall, moved, megabytes, encode, decode = afresh(_scout_in_a_room, side, cluttered)
            per_cell.append(first / side**2)
            room = f"`scout`, {side}×{side}, {'with blocks' if cluttered else 'open'}"
            measured = (
                f"{first:.2f} s, after a wall {wall:.2f} s, after a move {moved:.2f} s; {megabytes:.0f} MB; "
                f"a snapshot {encode * 1000:.0f} ms, and {decode * 1000:.0f} ms to restore"
            )
            yield Row(room, measured)
        growth = per_cell[-1] / per_cell[0]
        yield Row("time for a cell, 513 against 100", f"{growth:.2f} ×", "about 1 ×", growth <= 1.25)


def _scout_in_a_room(side: int, cluttered: bool) -> list[float]:
    """Seconds for each three tries, resident megabytes after the first, and seconds to save and restore."""
    from collections.abc import Callable
    from itertools import product
    from time import process_time

    import psutil

    from learners.commands import Alter
    from learners.training.run import Run
    from learners.training.state import RunState
    from sim.dice import Dice
    from sim.maze.grid import Grid
    from sim.maze.layout import Maze, MazeScenario

    def timed(job: Callable[[], object]) -> float:
        started = process_time()
        job()
        return process_time() - started

    dice, corner = Dice.seeded("blocks", side), (side - 1, side - 1)
    blocks = {
        block for block in product(range(1, side // 5 - 1), repeat=2) if cluttered and dice.random() < 0.2
    }
    floor = [(x, y) for x, y in product(range(side), repeat=2) if (x // 5, y // 5) not in blocks]
    maze = Maze(Grid.of(side, side, floor), (0, 0), {corner: "exit"})
    del floor
    run, cells = Run.on(MazeScenario(maze), "room", ["scout"], 0), []
    first = timed(lambda: run.train(3))
    megabytes = psutil.Process().memory_info().rss / 1e6
    encode, snapshot = timed(run.state.encoded), run.state.encoded()
    decode = timed(lambda: RunState.decoded(snapshot))
    run.train(1, lambda record: cells.append(record.cells[-1]))
    run.issue(Alter(((cells[len(cells) // 2], "wall"),)))
    wall = timed(lambda: run.train(3))
    run.issue(Alter(((corner, "floor"), ((side // 2, side - 2), "exit"))))
    return [first, wall, timed(lambda: run.train(3)), megabytes, encode, decode]


PARTS: list[Measure] = [
    gym_steps,
    *guard.PARTS,
    *grid.PARTS,
    *gym.PARTS,
    beside_the_release,
    *window.PARTS,
    help_text,
    experiment,
    long_runs,
    memory,
    large_maps,
]


def main() -> None:
    known = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description="Measure Giveway beside its peers.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(known)}; default: all")
    parser.add_argument("--peers", default=sys.executable, metavar="PYTHON", help="a Python with the peers")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in known]:
        parser.error(f"there is no part called {unknown[0]}. Choose from {', '.join(known)}.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| what | measured | target | met |\n|---|---|---|---|")
    for name in options.parts or known:
        for row in known[name](options.peers):
            met = "" if row.met is None else "yes" if row.met else "no"
            print(f"| {row.what} | {row.measured} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    main()
