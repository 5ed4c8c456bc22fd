"""The maze paper's rule, examples and claims."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.reports.data import write_csv
from game.reports.reproduction.bench import Bench, Section
from game.reports.reproduction.claims import Claim, claims_table
from game.reports.reproduction.maze.examples import (
    EPSILONS,
    NESTED_WAYS,
    Examples,
    examples,
    median_tries,
    rule_curve,
)
from game.reports.reproduction.maze.figures import UPDATES, plot_examples, plot_rule

SEEDS = 2000
NEAR = 0.05
"""How far a probability may be from one that the paper reads off a chart."""


def section(bench: Bench) -> Section:
    mazes = examples(bench.scaled(SEEDS))
    rule = (
        (reward, epsilon, updates, chance)
        for reward, most in UPDATES.items()
        for epsilon in EPSILONS
        for updates, chance in enumerate(rule_curve(epsilon, reward, most))
    )
    write_csv(bench.data / "maze-rule.csv", ["reward", "epsilon", "updates", "probability"], rule)
    write_csv(bench.data / "maze-examples.csv", ["way", "seed", "tries", "probability"], _example_rows(mazes))
    claims = list(paper_claims(mazes))
    text = f"""\
`adaptive` runs with its defaults on {len(mazes.first):,} seeds. The paper shows one run of each example.

{claims_table(claims)}

{bench.figure("maze-rule", plot_rule)}

{bench.figure("maze-examples", plot_examples, mazes)}
"""
    learned, reversed_ = (median_tries(chances) for chances in mazes[:2])
    return Section(
        "The maze paper",
        "A robot learns the way in about 9 tries, and a switched way as quickly",
        f"{learned:g} tries, and {reversed_:g} after the switch",
        [claim.holds for claim in claims],
        text,
    )


def paper_claims(examples: Examples) -> Iterator[Claim]:
    for epsilon, said in ((0.1, 0.6), (0.3, 0.9)):
        reached = rule_curve(epsilon, 1, 10)[-1]
        says = f"Ten gains at ε = {epsilon} lift 0.05 to about {said}"
        yield Claim(says, f"within {NEAR}", f"{reached:.3f}", abs(reached - said) <= NEAR)
    drop, steepest = max((before - after, before) for before, after in pairwise(rule_curve(0.3, -1, 40)))
    yield Claim(
        "Losses act fastest near 0.5",
        "the largest drop at ε = 0.3 starts between 0.35 and 0.65",
        f"{drop:.2f}, from {steepest:.2f}",
        0.35 <= steepest <= 0.65,
    )

    learned, reversed_ = (median_tries(chances) for chances in examples[:2])
    says = "The first example gets to 0.94 within about 9 tries"
    yield Claim(says, "the median is at most 11", f"{learned:g} tries", learned <= 11)
    before, after = examples.switched[:, 3], examples.switched[:, 4]
    jumped = float(np.mean((abs(before - 0.08) <= 0.01) & (abs(after - 0.6) <= 0.01)))
    yield Claim(
        "The fourth try after the switch can jump from 0.08 to 0.6",
        "1% of runs do so, within 0.01",
        f"{jumped:.1%} of runs",
        jumped >= 0.01,
    )
    says = "The switch is reversed in about 9 tries"
    yield Claim(says, "the median to 0.94 is 7 to 11", f"{reversed_:g} tries", 7 <= reversed_ <= 11)
    yield Claim(
        "Reversing takes as long as learning did",
        "the medians are within 2 tries",
        f"{abs(reversed_ - learned):g} apart",
        abs(reversed_ - learned) <= 2,
    )
    for name, (_, _, said) in NESTED_WAYS.items():
        last = examples.nested[name][:, -1]
        median, near = float(np.median(last)), float(np.mean(abs(last - said) <= NEAR))
        yield Claim(
            f"The second example ends at {said} for {name}",
            f"the median is within {NEAR}",
            f"{median:.2f}; {near:.0%} of runs are that near",
            abs(median - said) <= NEAR,
        )


def _example_rows(mazes: Examples) -> Iterator[tuple[object, ...]]:
    for way, chances in {"first example": mazes.first, "switched": mazes.switched, **mazes.nested}.items():
        for seed, row in enumerate(np.round(chances, 6).tolist()):
            yield from ((way, seed, tries, chance) for tries, chance in enumerate(row))
