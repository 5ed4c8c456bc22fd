"""Deep Q-learning with replay (Mnih and others, 2015), and returns of a few steps (Sutton and Barto, 7.1).

The target network Q⁻ is the network as it stands when an update begins. All the update's targets are worked
out from it first, so no copy has to be kept.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated

from learners import td
from learners.general.networked import Batch, Networked, Regression
from learners.learner import Dial
from learners.memory import MOST_STEPS, Memory
from learners.network import Network
from learners.roles import Appraisal, Proposal, Values
from sim.arrays import Array, np
from sim.coding import Coded, Experience
from sim.dice import Dice


class Dqn(Networked, tag="dqn"):
    title = "DQN"
    about = "Q-learning with a network for a table, which it fits to remembered steps"
    off_policy = True

    epsilon: Annotated[float, Dial("Exploration", "How often it acts at random, in the end", symbol="ε")] = (
        0.02
    )
    exploring: Annotated[
        int, Dial("Warm-up", "The steps over which that comes down from always", 1, 100_000)
    ] = 10_000
    repeat: Annotated[float, Dial("Persistence", "How often a random move is the last move again")] = 0.7
    replay: Annotated[int, Dial("Memory", "How many of its latest steps it replays", 32, MOST_STEPS)] = (
        MOST_STEPS
    )
    lookahead: Annotated[int, Dial("Look-ahead", "The real rewards in each target", 1, 10, "n")] = 5
    round: Annotated[
        int, Dial("Round", "The steps between updates, and so between new targets", 16, 2048)
    ] = 256
    batches: Annotated[int, Dial("Batches", "How many of those an update has", 1, 256)] = 64
    batch: Batch = 128

    network: Network | None = None

    @property
    def exploration(self) -> float:
        return 0 if self.frozen else max(self.epsilon, 1 - self.steps / self.exploring)

    def build(self, view: Coded, dice: Dice) -> None:
        self.network = Network.new(len(view.inputs), view.most_actions, dice)

    def choose(self, view: Coded, dice: Dice) -> Proposal:
        values = self._values(view)
        index, explored = td.epsilon_greedy(values, self.exploration, dice)
        # Random moves that keep their direction get further than those that dither.
        if explored and dice.random() < self.repeat and (last := self._last_move(view)) is not None:
            index = last
        return Proposal(view.actions[index], values, explored)

    def steps_left(self, memory: Memory, experience: Experience) -> int:
        return -self.steps % self.round

    def update(self, memory: Memory, dice: Dice) -> Regression:
        assert self.network
        network, table, each = self.network, memory.table, np.arange(self.width, dtype="f4")
        kept = min(memory.added, memory.room, self.replay)
        fresh = memory.place(memory.added - 1 - np.arange(min(self.round, kept)))
        network.inputs.notice(table.inputs[fresh])
        drawn = memory.added - kept + dice.indices(kept - self.lookahead + 1, self.batches * self.batch)
        first, (rewards, discounts, last) = memory.place(drawn), self._looked_ahead(memory, drawn)
        ahead = np.where(each < table.choices_after[last], network(table.afters.take(last, 0)), -np.inf)
        futures = reduce(np.maximum, ahead.T)  # max Q⁻(S′, a)
        targets = (rewards + discounts * futures)[:, None]  # y
        inputs, taken = table.inputs.take(first, 0), each == table.actions[first]
        before = network(inputs[0])[taken[0]].item()

        self.check_value(float(abs(targets).max()))
        network.outputs.notice(targets)
        standard, targets = network.inputs.standard(inputs), network.outputs.standard(targets)
        for start in range(0, len(drawn), self.batch):
            batch = slice(start, start + self.batch)
            network.fit(standard[batch], targets[batch], self.rate, taken[batch])
        aimed = rewards.item(0), discounts.item(0), futures.item(0)
        return Regression(len(drawn), *aimed, before, network(inputs[0])[taken[0]].item())

    def values(self, view: Coded) -> Values | None:
        return self._values(view) if self.latest and self.fits(view) else None

    def chances(self, view: Coded) -> Values:
        count, last = len(view.actions), self._last_move(view)
        chances = td.epsilon_greedy_chances(self.values(view) or (0,) * count, self.exploration)
        share = 0 if last is None else self.exploration * self.repeat
        return tuple([one + share * ((at == last) - 1 / count) for at, one in enumerate(chances)])

    def appraise(self, views: Sequence[Coded]) -> list[Appraisal | None]:
        if not (views and self.network and self.latest and self.fits(views[0])):
            return [None] * len(views)
        rows = self.network([view.inputs for view in views]).tolist()
        return [Appraisal.of(row, view.actions) for view, row in zip(views, rows, strict=True)]

    def _values(self, view: Coded) -> Values:
        assert self.network
        return tuple(self.network(view.inputs).tolist()[: len(view.actions)])

    def _last_move(self, view: Coded) -> int | None:
        """Its index, if that is legal here."""
        if not (self.memory and self.memory.added):
            return None
        index = int(self.memory.table.actions[self.memory.place(self.memory.added - 1), 0])
        return index if index < len(view.actions) else None

    def _looked_ahead(self, memory: Memory, drawn: Array) -> tuple[Array, Array, Array]:
        """From each step: R₁ + γ R₂ + …, the discount on what comes then, and the last step's place."""
        rewards, discounts, table = np.zeros(len(drawn), "f4"), np.ones(len(drawn), "f4"), memory.table
        last, going = drawn - 1, np.ones(len(drawn), bool)
        for _ in range(self.lookahead):
            last = memory.place(last + going)
            rewards += going * discounts * table.rewards[last]
            discounts = np.where(going, discounts * self.gamma * table.has_future[last], discounts)
            going &= table.goes_on[last] > 0
        return rewards, discounts, last
