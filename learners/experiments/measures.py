"""What is measured of a run, and its mean over seeds with a confidence interval."""

from collections.abc import Iterable, Sequence
from math import isclose, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from learners.experiments.testing import TRAINING
from learners.experiments.trials import Result, last_episodes
from learners.training.worlds import TASKS

CONFIDENCE = 0.95
ROUNDING = 1e-9
"""Figures that are closer than this differ only by floating-point error."""


class Estimate(NamedTuple):
    mean: float | None
    """None when no run had a value, such as the crossing time of a car that never arrived."""
    margin: float | None
    """Half the width of the 95% confidence interval. None for a single run.

    It is 0 when all runs tie. That gives no measure of their spread, and does not make the mean exact.
    """
    runs: int

    @property
    def differs_from_zero(self) -> bool:
        """By the interval or, when all runs tie, by the sign test, which takes six of them."""
        if self.mean is None or self.margin is None:
            return False
        return abs(self.mean) > self.margin and (self.margin > 0 or 2 * 0.5**self.runs < 1 - CONFIDENCE)


def measures(result: Result) -> dict[str, float | None]:
    """Every measure of one run. Rates are shares of 1, and `steps` counts only episodes that ended well."""
    history, found = result.episodes, dict[str, float | None]()
    whole = history.totals()
    last = (
        history.totals(last_episodes(result.world, len(history)).start) if result.phase == TRAINING else whole
    )
    for measure in TASKS[result.world].measures:
        found[measure.name] = measure.of(whole, last) if measure.of else result.scores.get(measure.name)
        if measure.bound:
            found[measure.bound[0]] = result.scores.get(measure.bound[0])
    return found


def measured(results: Iterable[Result]) -> dict[str, list[float | None]]:
    """Each measure, run by run."""
    columns: dict[str, list[float | None]] = {}
    for result in results:
        for name, value in measures(result).items():
            columns.setdefault(name, []).append(value)
    return columns


def estimate(values: Iterable[float | None]) -> Estimate:
    """The mean of independent runs, with Student's interval."""
    known = [float(value) for value in values if value is not None]
    if len(known) < 2:
        return Estimate(known[0] if known else None, None, len(known))
    if isclose(min(known), max(known), abs_tol=ROUNDING):
        return Estimate(fmean(known) if abs(known[0]) > ROUNDING else 0.0, 0.0, len(known))
    return Estimate(fmean(known), margin_factor(len(known)) * stdev(known), len(known))


def margin_factor(runs: int) -> float:
    """What a sample's standard deviation is multiplied by, to give the margin of its mean."""
    from scipy.special import stdtrit

    return float(stdtrit(runs - 1, (1 + CONFIDENCE) / 2)) / sqrt(runs)


def paired(results: Sequence[Result], baseline: Sequence[Result]) -> dict[str, Estimate]:
    """Each measure less the baseline's, seed by seed, over the seeds that both have."""
    others = {result.seed: result for result in baseline}
    shared = [result for result in results if result.seed in others]
    ours, theirs = measured(shared), measured(others[result.seed] for result in shared)
    return {
        name: estimate(
            a - b for a, b in zip(ours[name], theirs[name], strict=True) if a is not None and b is not None
        )
        for name in ours
    }
