"""Proximal Policy Optimization (Schulman and others, 2017), with the clipped objective of its equation 7."""

from typing import Annotated

from learners.general.approximate import Gamma
from learners.general.networked import Batch, Preference
from learners.general.one_step import Lambda
from learners.general.policy import PolicyLearner, discounted, log_chances
from learners.learner import Dial
from learners.memory import Memory
from sim.arrays import Array, np
from sim.coding import Experience
from sim.dice import Dice


class Ppo(PolicyLearner, tag="ppo"):
    title = "PPO"
    about = "A network that makes good moves likelier, in small and careful updates"

    gamma: Gamma = 0.995
    trace: Lambda = 0.95
    clip: Annotated[float, Dial("Clip", "How far one update may push a move's chance", 0.01, 1, "ε")] = 0.2
    round: Annotated[int, Dial("Round", "The steps that it gathers for each update", 32, 8192)] = 2048
    epochs: Annotated[int, Dial("Epochs", "How often an update goes through them", 1, 30)] = 8
    batch: Batch = 128

    def steps_left(self, memory: Memory, experience: Experience) -> int:
        return max(min(self.round, memory.room) - memory.added, 0)

    def update(self, memory: Memory, dice: Dice) -> Preference:
        steps, (policy, critic) = memory.drained(), self.networks
        values, ahead = critic(steps.inputs), critic(steps.afters)
        surprises = (
            steps.rewards + self.gamma * steps.has_future * ahead[:, 0] - values[:, 0]
        )  # δ, equation 12
        advantages = discounted(surprises, self.gamma * self.trace * steps.goes_on)  # Â, equation 11
        returns, old = values + advantages, self.log_chances(steps)

        inputs, targets = self.rescale(steps, returns)
        advantages = (advantages - advantages.mean()) / (advantages.std() or 1)
        for _ in range(self.epochs):
            shuffled = dice.randoms(len(inputs)).argsort()
            for start in range(0, len(shuffled), self.batch):
                batch = shuffled[start : start + self.batch]
                passed = policy.forward(inputs[batch])
                new, slopes = log_chances(passed[-1], steps.actions[batch], steps.choices[batch])
                policy.descend(
                    passed, -clipped_slope(new - old[batch], advantages[batch], self.clip) * slopes, self.rate
                )
                critic.fit(passed[0], targets[batch], self.rate)
        return self.example(steps, returns, values, old, self.clip)


def clipped_slope(log_ratios: Array, advantages: Array, clip: float) -> Array:
    """Of min(r Â, clip(r, 1 − ε, 1 + ε) Â) in ln π. It is 0 once r has gone far enough in Â's direction."""
    ratios = np.exp(np.minimum(log_ratios, 10))  # so that it cannot overflow
    return np.where((ratios - 1) * np.sign(advantages) < clip, ratios * advantages, 0)
