"""The paper's drivers: Q(λ) on the whole state (QRL), and on a reduced one (RLSR)."""

from typing import Annotated, Any

from msgspec import field

from learners.general.one_step import Lambda, QLearning
from learners.general.tabular import Alpha, Epsilon, Gamma, Lesson
from learners.learner import Dial, Value
from learners.roles import Proposal
from learners.trees import Classifier
from sim.coding import Experience, Key
from sim.crossing.observation import State, View
from sim.dice import Dice

PAPER_TREE: dict[str, Value] = {"rigor": "paper", "bad_pairs": "all", "good_pairs": "all", "ties": "mixed"}
"""The settings that make `tree` the supervisor of the paper's experiment."""


class Qrl(QLearning, tag="qrl"):
    """Watkins's Q(λ) with replacing traces, ε-greedy. After a veto it learns the executed action alone."""

    title = "QRL"
    about = "The paper's plain Q-learning, on all five parts of the state"
    told_of_vetoes = False

    epsilon: Epsilon = 0.5
    alpha: Alpha = 0.25
    gamma: Gamma = 0.55
    trace: Lambda = 0.4


class Rlsr(Qrl, tag="rlsr"):
    """The state is reduced to the distance to the target and one bit, which a tree learns."""

    title = "RLSR"
    about = "The paper's Q-learning on distance and a learned danger bit"

    caution: Annotated[float, Dial("Caution", "A state less safe than this sets the danger bit")] = 0.7

    dangers: Classifier = field(default_factory=Classifier)
    visited: list[State] = []

    def key(self, view: Any) -> Key:
        return view.state.to_target, int(self.in_danger(view.state))

    def in_danger(self, state: State) -> bool:
        tree = self.dangers.tree
        return tree is not None and tree.certainty(state[1:]) < self.caution

    def propose(self, view: Any, dice: Dice) -> Proposal:
        chosen = super().propose(view, dice)
        return Proposal(chosen.action, chosen.values, chosen.explored, self.in_danger(view.state))

    def learn(self, experience: Experience[View], dice: Dice) -> Lesson:
        visited = self.visited
        visited.append(experience.view.state)
        lesson = super().learn(experience, dice)
        if experience.outcome:
            # With a delay, a crash is decided in the step before it: hence two states.
            for steps_left, state in enumerate(reversed(visited)):
                self.dangers.add(state[1:], good=not experience.failed or steps_left >= 2)
            self.dangers.end_episode(max_nodes=99)
        return lesson

    def abandon(self) -> None:
        super().abandon()
        self.visited = []
