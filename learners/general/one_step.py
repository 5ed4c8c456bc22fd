"""Q-learning, SARSA and Expected SARSA, with traces: Sutton and Barto, chapters 6 and 12."""

from typing import Annotated, ClassVar

from learners import td
from learners.general.tabular import Lesson, Tabular
from learners.learner import Dial
from learners.roles import Proposal
from sim.coding import Coded, Experience, Key
from sim.dice import Dice

Lambda = Annotated[float, Dial("Trace", "How far back a surprise is felt", symbol="λ")]


class QLearning(Tabular, tag="q"):
    title = "Q-learning"
    about = "Learns the best way, as if it would never explore again"
    rule: ClassVar[td.Rule] = "q"
    off_policy = True

    trace: Lambda = 0.0

    traces: dict[tuple[Key, int], float] = {}
    chosen: td.Pick | None = None
    """SARSA's A′, which it picks before it learns."""

    def learn(self, experience: Experience, dice: Dice) -> Lesson:
        q, view, gamma = self.q, experience.view, self.discount
        key, index = self.key(view), view.actions.index(experience.action)
        if key not in q:
            q[key] = self._untried(view)
        if self.traces:
            self.traces = td.followed(self.rule, self.traces, q[key], index, self.epsilon)
        future, chosen = 0.0, None
        if not experience.terminal:
            ahead = q.get(self.key(experience.after)) or self._untried(experience.after)
            future, chosen = td.outlook(self.rule, ahead, self.epsilon, dice)
        traces = self.traces if self.trace else None
        update = td.learn(q, key, index, experience.reward, future, self.alpha, gamma, traces)
        self.chosen = chosen
        if experience.outcome:
            self.abandon()
        elif self.traces:
            self.traces = td.faded(self.traces, gamma, self.trace)
        return Lesson(self.rule, update, key, index, chosen[0] if chosen else None)

    def abandon(self) -> None:
        self.traces, self.chosen = {}, None


class Sarsa(QLearning, tag="sarsa"):
    title = "SARSA"
    about = "Learns the best way for one that goes on exploring"
    rule = "sarsa"
    off_policy = False

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        if self.chosen is None:
            return super().propose(view, dice)
        index, explored = self.chosen
        return Proposal(view.actions[index], tuple(self.q.get(view.key) or self._untried(view)), explored)


class ExpectedSarsa(QLearning, tag="expected-sarsa"):
    title = "Expected SARSA"
    about = "SARSA with the mean over its next moves, in place of one draw"
    rule = "expected-sarsa"
