"""The claims of the maze paper, and ours."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.reports.reproduction.claims import Claim, mean_of, ratio
from game.reports.reproduction.maze.examples import NESTED_WAYS, Examples, rule_curve, tries_until
from game.reports.reproduction.studies import INCURIOUS_SCOUT, SCOUT
from learners.experiments import Experiment

NEAR = 0.05
"""How far a probability may be from one that the paper reads off a chart."""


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

    learned, reversed_ = (np.median(tries_until(chances, 0.94)) for chances in examples[:2])
    says = "The first example gets to 0.94 within about 9 tries"
    yield Claim(says, "the median is at most 11", f"{learned:g} tries", bool(learned <= 11))
    before, after = examples.switched[:, 3], examples.switched[:, 4]
    jumped = float(np.mean((abs(before - 0.08) <= 0.01) & (abs(after - 0.6) <= 0.01)))
    yield Claim(
        "The fourth try after the switch can jump from 0.08 to 0.6",
        "1% of runs do so, within 0.01",
        f"{jumped:.1%} of runs",
        jumped >= 0.01,
    )
    says = "The switch is reversed in about 9 tries"
    yield Claim(says, "the median to 0.94 is 7 to 11", f"{reversed_:g} tries", bool(7 <= reversed_ <= 11))
    yield Claim(
        "Reversing takes as long as learning did",
        "the medians are within 2 tries",
        f"{reversed_:g} tries against {learned:g}",
        bool(abs(reversed_ - learned) <= 2),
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


def our_claims(benchmarks: Sequence[Experiment]) -> Iterator[Claim]:
    """Each figure is given for each size of maze, and a claim must hold at all of them."""
    for agent, rival, most in (
        (INCURIOUS_SCOUT, "the search limit", 1.1),
        (INCURIOUS_SCOUT, "dyna", 1.0),
        (INCURIOUS_SCOUT, "q", 0.5),
        (INCURIOUS_SCOUT, "adaptive", 0.1),
        (SCOUT, "adaptive", 0.2),
    ):
        shares = [_against(test, agent, rival) for test in benchmarks]
        yield Claim(
            f"`{agent}` against {rival if ' ' in rival else f'`{rival}`'}",
            f"at most {most:g} times the failed tries",
            ", ".join(f"{share:.2f}" for share in shares),
            all(share <= most for share in shares),
        )
    shares = [mean_of(test, SCOUT, "adopted") for test in benchmarks]
    figure = ", ".join(f"{share:.0%}" for share in shares)
    yield Claim(f"`{SCOUT}` adopts a nearer exit", "in 45% of runs", figure, all(s >= 0.45 for s in shares))


def _against(test: Experiment, agent: str, rival: str) -> float:
    """Failed tries as a share of a baseline's on the same seeds, or of the search limit."""
    for results in test.results:
        if results[0].agent.partition(":")[0] == rival:
            shared = test.only(seeds=min(len(results), len(test.of(agent))))
            return ratio(*(mean_of(shared, name, "failed_tries") for name in (agent, results[0].agent)))
    return ratio(mean_of(test, agent, "failed_tries"), mean_of(test, agent, "search_limit"))
