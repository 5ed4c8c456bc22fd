"""REINFORCE with a baseline: Sutton and Barto, section 13.4.

An episode's steps move the weights together, by Adam. As is usual in practice, the factor γᵗ is left out.
"""

from typing import Annotated

from learners.general.networked import Preference, Rate
from learners.general.policy import PolicyLearner, discounted, log_chances
from learners.learner import Dial
from learners.memory import Memory
from sim.coding import Experience
from sim.dice import Dice


class Reinforce(PolicyLearner, tag="reinforce"):
    title = "REINFORCE"
    about = "A network that makes a move likelier if the episode then went better than expected"

    alpha: Rate = 0.003
    round: Annotated[
        int, Dial("Round", "It updates when an episode ends, once it has so many steps", 1, 8192)
    ] = 50

    def steps_left(self, memory: Memory, experience: Experience) -> int | None:
        due = memory.added == memory.room or (experience.outcome and memory.added >= self.round)
        return 0 if due else None

    def update(self, memory: Memory, dice: Dice) -> Preference:
        steps, (policy, critic) = memory.drained(), self.networks
        # Where only the clock has cut an episode off, the critic's value stands in for the rest of it.
        steps.goes_on[-1] = False
        rest = (1 - steps.goes_on) * steps.has_future * critic(steps.afters)[:, 0]
        returns = discounted(steps.rewards + self.gamma * rest, self.gamma * steps.goes_on)  # G
        values, before = critic(steps.inputs), self.log_chances(steps)

        inputs, targets = self.rescale(steps, returns)
        surprises = returns - values  # δ
        surprises /= (surprises * surprises).mean() ** 0.5 or 1  # so that every update counts alike
        passed = policy.forward(inputs)
        _, slopes = log_chances(passed[-1], steps.actions, steps.choices)
        policy.descend(passed, -surprises * slopes, self.rate)  # θ ← θ + α δ ∇ ln π(A | S)
        critic.fit(inputs, targets, self.rate)  # w ← w + α δ ∇ v̂(S)
        return self.example(steps, returns, values, before)
