"""Q-learning, SARSA and Expected SARSA, with traces: Sutton and Barto, chapters 6 and 12."""

from typing import Annotated, ClassVar

from learners import td
from learners.grid.records import Lesson, Proposal
from learners.grid.tabular import UNKNOWN, Tabular
from learners.learner import Dial
from sim.cells import Cell
from sim.dice import Dice
from sim.grid.observation import Action, Experience, View


class QLearning(Tabular, tag="q"):
    title = "Q-learning"
    about = "Learns the best way, as if it would never explore again"
    rule: ClassVar[td.Rule] = "q"

    trace: Annotated[float, Dial("Trace", "How far back a surprise is felt", symbol="λ")] = 0.0

    traces: dict[tuple[Cell, Action], float] = {}
    chosen: td.Choice | None = None
    """SARSA's A′, which it picks before it learns."""

    def learn(self, experience: Experience, dice: Dice) -> Lesson:
        q, cell, action, gamma = self.q, experience.view.cell, experience.proposed, self.discount
        if cell not in q:
            q[cell] = list(UNKNOWN)
        if self.traces:
            self.traces = td.followed(self.rule, self.traces, q[cell], action, self.epsilon)

        future, chosen = 0.0, None
        if not experience.terminal:
            future, chosen = td.outlook(self.rule, q.get(experience.after.cell, UNKNOWN), self.epsilon, dice)
        reward, traces = experience.reward - experience.penalty, self.traces if self.trace else None
        update = td.learn(q, cell, action, reward, future, self.alpha, gamma, traces)

        self.chosen = chosen
        if experience.outcome:
            self.interrupt()
        elif self.traces:
            self.traces = td.faded(self.traces, gamma, self.trace)
        return Lesson(self.rule, cell, action, update, chosen[0] if chosen else None)

    def eligibility(self) -> dict[tuple[Cell, Action], float]:
        return dict(self.traces)

    def interrupt(self) -> None:
        self.traces, self.chosen = {}, None


class Sarsa(QLearning, tag="sarsa"):
    title = "SARSA"
    about = "Learns the best way for a robot that goes on exploring"
    rule = "sarsa"

    def propose(self, view: View, dice: Dice) -> Proposal:
        if self.chosen is None:
            return super().propose(view, dice)
        return Proposal(self.chosen[0], self.values(view.cell) or UNKNOWN, self.chosen[1])


class ExpectedSarsa(QLearning, tag="expected-sarsa"):
    title = "Expected SARSA"
    about = "SARSA with the mean over its next moves, in place of one draw"
    rule = "expected-sarsa"
