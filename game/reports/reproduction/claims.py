"""A claim, the test that we put it to, and what came out."""

from collections.abc import Iterable, Sequence
from math import comb
from statistics import fmean, variance
from typing import NamedTuple

from scipy import stats

from game.reports.tables import TextTable
from learners.experiments import Experiment, measured

SIGNIFICANT = 0.05


class Claim(NamedTuple):
    says: str
    test: str
    """What must be so for it to hold."""
    figure: str
    holds: bool


def verdict(holds: bool) -> str:
    return "holds" if holds else "**does not hold**"


def claims_table(claims: Iterable[Claim]) -> str:
    rows = [[claim.says, claim.test, claim.figure, verdict(claim.holds)] for claim in claims]
    return TextTable(["claim", "it holds if", "measured", "verdict"], rows).markdown()


def p_smaller(sample: Sequence[float], other: Sequence[float]) -> float:
    """The paper's test: one-sided, for independent samples of equal variance."""
    if not variance(sample) and not variance(other):
        # With no spread there is no t. This is how often shuffling the runs would part them as cleanly.
        by_luck = 1 / comb(len(sample) + len(other), len(sample))
        return 0.5 if sample[0] == other[0] else by_luck if sample[0] < other[0] else 1.0
    summaries = [(fmean(values), variance(values) ** 0.5, len(values)) for values in (sample, other)]
    return float(stats.ttest_ind_from_stats(*summaries[0], *summaries[1], alternative="less").pvalue)


def p_same_variance(sample: Sequence[float], other: Sequence[float]) -> float:
    """The two-sample F-test, two-sided."""
    if not variance(sample) or not variance(other):
        return float(variance(sample) == variance(other))
    ratio, f = variance(sample) / variance(other), stats.f(len(sample) - 1, len(other) - 1)
    return 2 * float(min(f.cdf(ratio), f.sf(ratio)))


def p_text(*ps: float) -> str:
    return " and ".join("p < 0.001" if p < 0.001 else f"p = {p:.3f}" for p in ps)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else float("nan")


def values_of(experiment: Experiment, agent: str, measure: str) -> list[float]:
    return [value for value in measured(experiment.of(agent))[measure] if value is not None]


def mean_of(experiment: Experiment, agent: str, measure: str) -> float:
    return fmean(values_of(experiment, agent, measure) or [float("nan")])
