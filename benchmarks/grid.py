"""The grid beside Gymnasium's own, and its solver."""

from benchmarks.measure import REPEATS, Measure, Row, Rows, afresh, steps_a_second

STEPS = 100_000


def grid_steps(peers: str) -> Rows:
    """The four take turns."""
    jobs = [
        (_plain_q_learning, STEPS),
        (_our_q_learning, STEPS),
        (steps_a_second, "FrozenLake-v1", {"map_name": "8x8"}, STEPS),
        (steps_a_second, "game.gym:Giveway/Grid-v0", {"scenario": "lake"}, STEPS),
    ]
    rounds = [[afresh(*job) for job in jobs] for _ in range(REPEATS)]
    plain, ours, lake, grid = map(max, zip(*rounds, strict=True))
    for what, rate, peer, peer_rate, factor in (
        ("`run grid q`, steps learned a second", ours, "a plain loop on CliffWalking", plain, 1),
        ("`run grid q`, the aim", ours, "that loop", plain, 2),
        ("`Grid-v0` on `lake`, steps a second", grid, "FrozenLake", lake, 3),
    ):
        ratio = rate / peer_rate
        yield Row(what, f"{rate:,.0f}, {ratio:.1f} × {peer}", f"{factor} ×", ratio >= factor)


def _plain_q_learning(steps: int) -> float:
    """With lists and `random`, which is quicker than the usual numpy."""
    import random
    from time import process_time

    import gymnasium

    env, q = gymnasium.make("CliffWalking-v1"), [[0.0] * 4 for _ in range(48)]
    random.seed(0)
    state, _ = env.reset(seed=0)
    started = process_time()
    for _ in range(steps):
        values = q[state]
        action = random.randrange(4) if random.random() < 0.1 else values.index(max(values))
        after, reward, over, _, _ = env.step(action)
        values[action] += 0.5 * (float(reward) + (0 if over else max(q[after])) - values[action])
        state = env.reset()[0] if over else after
    return steps / (process_time() - started)


def _our_q_learning(steps: int) -> float:
    """As the command line runs it, with its history."""
    from time import process_time

    from learners.experiments import Comparison

    comparison = Comparison("grid", "q", episodes=steps // 17)
    started = process_time()
    (result,) = comparison.run(jobs=1, limits=False).runs
    spent = process_time() - started
    return sum(episode.steps for episode in result.episodes) / spent


def grid_solver(peers: str) -> Rows:
    slowest = afresh(_slowest_solve, 100)
    yield Row("`best` of a 100×100 grid, the slowest of 12", f"{slowest:.2f} s", "1 s", slowest <= 1)


def _slowest_solve(side: int) -> float:
    """An open field, or one strewn with walls, holes or cliffs, under three sets of rules."""
    from time import process_time

    from sim.dice import Dice
    from sim.grid.board import Board
    from sim.grid.solver import best

    dice, times = Dice.seeded("strewn", side), []
    for strewn in ".#HC":
        letters = "S" + "".join(strewn if dice.random() < 0.05 else "." for _ in range(side**2 - 2)) + "G"
        rows = tuple(letters[first : first + side] for first in range(0, side**2, side))
        for step, gamma, slip in ((-1.0, 1.0, 0.0), (-0.04, 1.0, 0.2), (0.0, 0.99, 2 / 3)):
            started = process_time()
            best(Board(rows, step=step, gamma=gamma, slip=slip))
            times.append(process_time() - started)
    return max(times)


PARTS: list[Measure] = [grid_steps, grid_solver]
