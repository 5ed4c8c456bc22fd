"""Run agents over many seeds, here, on all cores or on a cluster, and say how they compare."""

from learners.experiments.experiment import Comparison, Experiment, carry_on, compare
from learners.experiments.measures import Estimate, estimate, measured, paired
from learners.experiments.trials import Result

__all__ = [
    "Comparison",
    "Estimate",
    "Experiment",
    "Result",
    "carry_on",
    "compare",
    "estimate",
    "measured",
    "paired",
]
