"""The paper's adaptive supervisor: a decision tree on state and action."""

from typing import Annotated, Literal

from msgspec import field

from learners.crossing.base import Supervisor
from learners.crossing.records import LeafEvidence, NoTreeYet, Review
from learners.learner import Dial
from learners.trees import Classifier
from learners.veto import judge
from sim.counts import Count
from sim.crossing.observation import Action, Experience, View
from sim.dice import Dice

FEATURES = ("cells to goal", "my speed", "my distance", "other's distance", "other's speed", "action")
"""The five-part state and the action. The other is the watched car. Distances are to the collision point."""
Pairs = int | Literal["all"]


class TreeSupervisor(Supervisor, tag="tree"):
    title = "Tree"
    about = "The paper's supervisor: a decision tree of moves that ended badly"

    rigor: Annotated[
        float | Literal["paper"],
        Dial("Rigor", "How sure of safety it must be. The paper: 50%, 66%, then 75%", symbol="r"),
    ] = "paper"
    bad_pairs: Annotated[Pairs, Dial("Blame", "How many last moves a crash labels bad", 1, 100)] = "all"
    good_pairs: Annotated[Pairs, Dial("Credit", "How many last moves an arrival labels good", 1, 100)] = "all"
    decay: Annotated[float, Dial("Weight", "What a move weighs beside the one after it", 0.1, 1)] = 1.0
    ties: Annotated[
        Literal["brake", "keep", "mixed"],
        Dial("Ties", "Among the safest moves: brake, keep the driver's, or keep only if all tie"),
    ] = "mixed"
    nodes: Annotated[int, Dial("Tree size", "The most nodes the tree may have", 3, 499)] = 99

    classifier: Classifier = field(default_factory=Classifier)
    pairs: list[tuple[int, ...]] = []
    """This episode's states and actions, waiting for their label."""
    episode: Count = 0

    def current_rigor(self) -> float:
        if self.rigor != "paper":
            return self.rigor
        return 0.5 if self.episode < 10 else 0.66 if self.episode < 200 else 0.75

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        tree, rigor = self.classifier.tree, self.current_rigor()
        if tree is None:
            return Review(proposed, rigor=rigor, evidence=NoTreeYet())
        keep_ties = self.ties == "keep"
        action, leaves, certainties = judge(tree, view.state, view.actions, proposed, rigor, keep_ties)
        if self.ties == "mixed" and min(certainties) == max(certainties):
            action = proposed  # braking here too would park the car for good after one early crash
        return Review(action, certainties, rigor, LeafEvidence(tree, leaves))

    def learn(self, experience: Experience) -> None:
        self.pairs.append((*experience.view.state, experience.action))
        if experience.outcome is None:
            return
        if experience.outcome != "stall":
            good = experience.outcome == "goal"
            count = self.good_pairs if good else self.bad_pairs
            labelled = self.pairs if count == "all" else self.pairs[-count:]
            for steps_left, pair in enumerate(reversed(labelled)):
                # The floor keeps a far-off move from weighing nothing, which no leaf could rate.
                self.classifier.add(pair, good, max(self.decay**steps_left, 1e-6))
            self.classifier.end_episode(self.nodes)
        self.pairs = []
        self.episode += 1

    def abandon(self) -> None:
        self.pairs = []
