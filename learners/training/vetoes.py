"""What a learner is told of a veto: that it was the failure which it prevented.

The move gets the mean reward of the failures so far, and has no future if failures end the episode. The world
goes on from where the executed move led. The idea is that of SAILR (Wagener, Boots and Cheng, 2021).
"""

from msgspec import Struct

from sim.coding import Experience
from sim.counts import Count


class Failures(Struct):
    """Those that an agent has met."""

    count: Count = 0
    mean_reward: float = 0.0
    endings: Count = 0
    """How many of them ended their episode."""

    def add(self, failure: Experience) -> None:
        self.count += 1
        self.mean_reward += (failure.reward - self.mean_reward) / self.count
        self.endings += failure.terminal

    def told(self, vetoed: int, lived: Experience) -> Experience:
        """Before the first failure, nobody knows what one costs. The move then gets what did follow."""
        failed = self.count > 0
        reward = self.mean_reward if failed else lived.reward
        terminal = lived.terminal or 2 * self.endings > self.count
        outcome = lived.outcome or ("veto" if terminal else None)
        return Experience(lived.view, vetoed, reward, lived.after, outcome, failed, terminal)
