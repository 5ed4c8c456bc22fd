"""The crossing paper's supervisor on the grid: a decision tree on state and action."""

from typing import Annotated

from msgspec import field

from learners.grid.base import Supervisor
from learners.grid.records import Caution, LeafEvidence, NoTreeYet, Review
from learners.learner import Dial
from learners.trees import Classifier, Tree
from sim.counts import Count
from sim.dice import Dice
from sim.grid.observation import ACTIONS, DIRECTIONS, Action, Experience, View

MOST_LETTERS = 8
STEPS_PER_EXAMPLE = 0.1
"""A refit takes time in proportion to the examples, and so does the wait for the next."""


class TreeSupervisor(Supervisor, tag="tree"):
    """A move is labelled at once, since on a grid a failure has one move to blame."""

    title = "Tree"
    about = "The paper's supervisor: a decision tree of moves that ended badly"

    rigor: Annotated[float, Dial("Rigor", "How sure of safety it must be", symbol="r")] = 0.75
    nodes: Annotated[int, Dial("Tree size", "The most nodes the tree may have", 3, 499)] = 99

    classifier: Classifier = field(default_factory=Classifier)
    moves: dict[tuple[int, int, str, Action, bool], Count] = {}
    """How often each column, row, surroundings and action has failed, and not."""
    letters: str = ""
    """Those that the tree can ask about."""
    surprised: bool = False
    steps_since_fit: Count = 0

    @property
    def features(self) -> tuple[str, ...]:
        sights = (f"{letter} {side}" for side in ("ahead", "beside") for letter in self.letters)
        return (*sights, "column", "row", *(f"moving {way}" for way in DIRECTIONS))

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        tree = self.classifier.tree
        if tree is None:
            return Review(proposed, limit=1 - self.rigor, evidence=NoTreeYet())
        leaves, caution = self._judged(tree, view)
        action, reason, risks = proposed, "", caution.risks
        if proposed in caution.vetoed:
            action = dice.pick([one for one in ACTIONS if risks[one] == min(risks)])
            reason = (
                f"Moves like {DIRECTIONS[proposed]} have failed {risks[proposed]:.0%} of the time, "
                f"against {risks[action]:.0%} for {DIRECTIONS[action]}."
            )
        return Review(action, risks, 1 - self.rigor, LeafEvidence(tree, leaves, self.features), reason)

    def caution(self, view: View) -> Caution | None:
        tree = self.classifier.tree
        return self._judged(tree, view)[1] if tree else None

    def learn(self, experience: Experience) -> None:
        view, action, failed = experience.view, experience.action, experience.failed
        move = (*self.place(view), view.around, action, failed)
        self.moves[move] = self.moves.get(move, 0) + 1
        self.steps_since_fit += 1
        tree = self.classifier.tree
        trusted = tree is None or tree.certainty(self._example(*move[:4])) > self.rigor
        self.surprised |= failed == trusted
        if self.surprised and self.steps_since_fit >= (len(self.moves) - 500) * STEPS_PER_EXAMPLE:
            self._refit()

    def _judged(self, tree: Tree, view: View) -> tuple[tuple[int, ...], Caution]:
        """It accepts a move that is safer than the rigor asks, or as safe as any."""
        place = self.place(view)
        leaves = tuple([tree.leaf(self._example(*place, view.around, action)) for action in ACTIONS])
        certainties = [tree.nodes[leaf].certainty for leaf in leaves]
        vetoed = [
            one for one in ACTIONS if certainties[one] <= self.rigor and certainties[one] < max(certainties)
        ]
        return leaves, Caution(tuple([1 - certainty for certainty in certainties]), tuple(vetoed))

    def _example(self, column: int, row: int, around: str, action: Action) -> tuple[float, ...]:
        """What is around is given as the move meets it, so that one fall can stand for all like it."""
        ahead, beside = around[action], around[action - 1] + around[action - 3]
        sights = [side.count(letter) for side in (ahead, beside) for letter in self.letters]
        return (*sights, column, row, *[int(action == one) for one in ACTIONS])

    def _refit(self) -> None:
        near_failures = (letter for _, _, around, _, failed in self.moves if failed for letter in around)
        self.letters = "".join(dict.fromkeys(near_failures))[:MOST_LETTERS]
        self.classifier = Classifier()
        for (column, row, around, action, failed), count in self.moves.items():
            self.classifier.add(self._example(column, row, around, action), not failed, count)
        self.classifier.refit(self.nodes)
        self.surprised, self.steps_since_fit = False, 0
