"""Which agents are run where, and on how many seeds."""

from collections.abc import Sequence

from learners.crossing.tree import TreeSupervisor
from learners.experiments import Comparison
from learners.shifting_score import TUNED
from sim.crossing.road import Lane, Road
from sim.dice import Dice

QRL, RLSR, RLS, RLS_AS_DESCRIBED = "qrl", "rlsr", "rls", "rls:bad_pairs=all"
LABELLINGS = (RLS,) if TreeSupervisor().bad_pairs == "all" else (RLS, RLS_AS_DESCRIBED)
"""Our default, and the paper's labelling of all stored pairs if that is another."""
OURS, OURS_ONE_CAR, OUR_DRIVER = "quick+foresight", "quick+foresight:sight=nearest", "quick"
RLSR_ONE_CAR = "rlsr+foresight:sight=nearest"
OTHER_DRIVERS = ("qrl+foresight", "rlsr+foresight", "random+foresight")
SCOUT, INCURIOUS_SCOUT = "scout", "scout:curiosity=0"

PAPER_REPEATS = 3
MAZE_SEEDS_PER_SEED = {5: 10, 20: 2, 100: 1}
"""Small mazes are noisier and cheaper, so they get more."""


def studies(
    seeds: int, episodes: int | None = None, sizes: Sequence[int] = tuple(TUNED)
) -> dict[str, Comparison]:
    """By the name of the scenario. `episodes` shortens the crossings."""
    on_paper = QRL, RLSR, *LABELLINGS, OURS, OUR_DRIVER, *OTHER_DRIVERS, OURS_ONE_CAR, RLSR_ONE_CAR
    span = range(seeds)
    comparisons = [
        Comparison("crossing", *on_paper, scenario="paper", seeds=span, episodes=episodes),
        Comparison("crossing", RLS, OURS, scenario="rush", seeds=span, episodes=episodes),
        Comparison(
            "crossing", OURS, scenario="generated", seeds=span, episodes=episodes, make=generated_road
        ),
    ]
    for size in sizes:
        robots = INCURIOUS_SCOUT, SCOUT, *(TUNED[size][name] for name in ("dyna", "q", "adaptive"))
        span = range(seeds * MAZE_SEEDS_PER_SEED[size])
        # In the largest maze, Dyna alone would take three times as long as all the others.
        fewer = {TUNED[size]["dyna"]: max(seeds // 2, 2)} if size == max(TUNED) else None
        comparisons.append(
            Comparison("maze", *robots, scenario=f"shifting-{size}", seeds=span, fewer_seeds=fewer)
        )
    return {comparison.name: comparison for comparison in comparisons}


def generated_road(seed: int) -> Road:
    """1 to 7 lanes, endless or not, gaps of 3 or more, top speeds 2 to 4, and either delay and change."""
    dice = Dice.seeded("generated road", seed)
    at, lanes = dice.between(6, 12), []
    for _ in range(dice.between(1, 7)):
        gap = dice.between(3, 5)
        lanes.append(
            Lane(
                at,
                "top" if dice.random() < 0.5 else "bottom",
                "endless" if dice.random() < 0.25 else dice.between(3, 9),
                speeds=(1, dice.between(2, 4)),
                gaps=(gap, gap + dice.between(3, 6)),
            )
        )
        at += dice.pick((1, 1, 2))
    return Road(
        tuple(lanes),
        length=at + dice.between(2, 6),
        max_speed=dice.between(2, 4),
        max_change=dice.between(1, 2),
        delay=1 if dice.random() < 0.5 else 0,
    )
