"""A learner whose values come from weights that many states share. Unlike a table's, they can diverge."""

from typing import Annotated

from learners.learner import Dial
from learners.roles import Actor
from sim.counts import Count, Weight

Gamma = Annotated[float, Dial("Discount", "How much later rewards count", symbol="γ")]
BEYOND_BELIEF = 3
"""Values have diverged once they are so many times what the rewards could add up to."""


class Approximate(Actor):
    told_of_vetoes = generalises = True

    gamma: Gamma = 0.99

    steps: Count = 0
    ceiling: Weight = 0.0
    """The most that rewards like those so far could add up to."""
    diverged: bool = False
    """It then stops learning, before its numbers overflow."""

    @property
    def trouble(self) -> str:
        return self.diverged * (
            f"The values of {self.title} have diverged: they are far beyond what its rewards could add up "
            "to, so it has stopped learning. Lower its learning rate α (alpha), and restart."
        )

    def count(self, reward: float) -> None:
        self.steps += 1
        self.ceiling = max(self.ceiling, abs(reward) / (1 - self.gamma or 1 / self.steps))

    def check_value(self, value: float) -> None:
        self.diverged |= not abs(value) <= BEYOND_BELIEF * self.ceiling
