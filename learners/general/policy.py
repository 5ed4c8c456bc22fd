"""What `reinforce` and `ppo` share: one network for the policy π, and one, the critic, for a state's value V.

Among actions, π is the softmax of the network's outputs (Sutton and Barto, section 13.1). For continuous
controls it is a normal distribution, and the outputs are its means and then its spreads (section 13.7).
"""

from collections.abc import Sequence
from math import exp, log, tanh, tau

from learners.general.networked import Networked, Preference
from learners.memory import Steps
from learners.network import Network
from learners.roles import Appraisal, Proposal, Values
from sim.arrays import Array, np
from sim.coding import Coded
from sim.dice import Dice

LOG_SPREAD = 4
"""The logarithm of a spread stays within so much of 0, so that it can neither vanish nor overflow."""


class PolicyLearner(Networked):
    continuous = True

    policy: Network | None = None
    critic: Network | None = None

    @property
    def networks(self) -> tuple[Network, Network]:
        assert self.policy and self.critic
        return self.policy, self.critic

    def build(self, view: Coded, dice: Dice) -> None:
        self.policy = Network.new(len(view.inputs), view.most_actions or 2 * view.controls, dice)
        self.critic = Network.new(len(view.inputs), 1, dice)

    def choose(self, view: Coded, dice: Dice) -> Proposal:
        if count := view.controls:
            outputs = self.networks[0](view.inputs).tolist()
            spreads = [
                0 if self.frozen else exp(LOG_SPREAD * tanh(one / LOG_SPREAD)) for one in outputs[count:]
            ]
            return Proposal(
                tuple([outputs[at] + spread * dice.normal() for at, spread in enumerate(spreads)])
            )
        return Proposal(view.actions[dice.weighted(self.chances(view))])

    def chances(self, view: Coded) -> Values:
        if self.policy is None or not self.fits(view):
            return super().chances(view)
        preferences = self.policy(view.inputs).tolist()[: len(view.actions)]
        best = max(preferences)
        odds = [float(one == best) if self.frozen else exp(one - best) for one in preferences]
        total = sum(odds)
        return tuple([one / total for one in odds])

    def appraise(self, views: Sequence[Coded]) -> list[Appraisal | None]:
        if not (views and self.latest and self.fits(views[0])):
            return [None] * len(views)
        inputs = np.array([view.inputs for view in views], "f4")
        outputs, values = (network(inputs).tolist() for network in self.networks)
        return [
            Appraisal(
                value,
                tuple(row[: view.controls]) or Appraisal.of(row, view.actions).best,
            )
            for view, row, (value,) in zip(views, outputs, values, strict=True)
        ]

    def rescale(self, steps: Steps, returns: Array) -> tuple[Array, Array]:
        """Let the networks' scales follow these steps. Gives the inputs and the returns on those scales."""
        policy, critic = self.networks
        self.check_value(float(abs(returns).max()))
        policy.inputs.notice(steps.inputs)
        critic.inputs.notice(steps.inputs)
        critic.outputs.notice(returns)
        return policy.inputs.standard(steps.inputs), critic.outputs.standard(returns)

    def log_chances(self, steps: Steps) -> Array:
        return log_chances(self.networks[0](steps.inputs), steps.actions, steps.choices)[0]

    def example(
        self, steps: Steps, returns: Array, values: Array, before: Array, clip: float = 0
    ) -> Preference:
        """After an update: the move on which it gained the most."""
        old, new = np.exp(before), np.exp(self.log_chances(steps))
        at = ((returns - values) * (new - old)).argmax()
        chances = old.item(at), new.item(at)
        return Preference(
            len(values), returns.item(at), values.item(at), *chances, not steps.choices[at, 0], clip
        )


def log_chances(outputs: Array, actions: Array, choices: Array) -> tuple[Array, Array]:
    """For each row, ln π(A | S) and its slope in the outputs."""
    if choices[0, 0]:
        each = np.arange(outputs.shape[1], dtype="f4")
        legal, taken = np.where(each < choices, outputs, np.float32(-1e9)), each == actions
        legal -= legal.max(axis=1, keepdims=True)
        odds = np.exp(legal)
        total = odds.sum(axis=1, keepdims=True)
        return legal[taken][:, None] - np.log(total), taken - odds / total
    means, squashed = outputs[:, : actions.shape[1]], np.tanh(outputs[:, actions.shape[1] :] / LOG_SPREAD)
    spreads = np.exp(LOG_SPREAD * squashed)
    off = (actions - means) / spreads
    logs = (-off * off / 2 - LOG_SPREAD * squashed - log(tau) / 2).sum(axis=1, keepdims=True)
    return logs, np.hstack([off / spreads, (off * off - 1) * (1 - squashed * squashed)])


def discounted(amounts: Array, fades: Array) -> Array:
    """A column: for each step its amount, and the next step's total times its fade."""
    totals, total = [], 0.0
    for amount, fade in zip(amounts[::-1].tolist(), fades[::-1].tolist(), strict=True):
        totals.append(total := amount + fade * total)
    return np.array(totals[::-1], "f4")[:, None]
