"""The crossing paper's adaptive supervisor: a decision tree on state and action.

Moves wait until it is known whether they were good or bad. The paper labels them when the episode ends.
Where a failure has just one move to blame, each of the others can be called good at once.
"""

from typing import Annotated, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from learners.general.featured import FeaturedSupervisor
from learners.learner import Dial
from learners.roles import Caution, KnowsNothing, Review, Values
from learners.trees import Classifier, Tree
from sim.coding import Coded, Experience, Features
from sim.counts import Count
from sim.dice import Dice

QUICK_FIT, STEPS_PER_EXAMPLE = 500, 0.1
"""A refit takes time in proportion to the examples. Beyond the first so many, so does the wait for one."""
HINT = 0.001
"""The weight of an example that only breaks ties."""


class LeafEvidence(Struct, frozen=True, gc=False):
    tree: Tree
    leaves: tuple[int, ...]
    """The leaf that each action reached."""
    features: tuple[str, ...]
    """The tree's features, in plain words."""


class TreeSupervisor(FeaturedSupervisor, tag="tree"):
    title = "Tree"
    about = "The paper's supervisor: a decision tree of moves that ended badly"

    rigor: Annotated[
        float | Literal["paper"],
        Dial("Rigor", "How sure of safety it must be. The paper: 50%, 66%, then 75%", symbol="r"),
    ] = 0.75
    bad_pairs: Annotated[
        int | Literal["all"], Dial("Blame", "How many last moves a failure labels bad", 1, 100)
    ] = 1
    good_pairs: Annotated[
        int | Literal["all", "each"],
        Dial("Credit", "How many last moves a success labels good, or each that is not blamed", 1, 100),
    ] = "each"
    decay: Annotated[float, Dial("Weight", "What a move weighs beside the one after it", 0.1, 1)] = 1.0
    ties: Annotated[
        Literal["brake", "keep", "mixed", "any"],
        Dial("Ties", "Which of several equally safe moves it takes"),
    ] = "any"
    nodes: Annotated[int, Dial("Tree size", "The most nodes the tree may have", 3, 499)] = 99

    classifier: Classifier = field(default_factory=Classifier)
    pairs: list[tuple[float, ...]] = []
    """The states and actions that are waiting for their label."""
    episode: Count = 0
    surprised: bool = False
    """A label has gone against the tree."""
    steps_since_fit: Count = 0

    @property
    def in_force(self) -> dict[str, float]:
        return {"rigor": self.current_rigor()}

    def current_rigor(self) -> float:
        if self.rigor != "paper":
            return self.rigor
        return 0.5 if self.episode < 10 else 0.66 if self.episode < 200 else 0.75

    def review(self, view: Coded, proposed: int, dice: Dice) -> Review:
        tree, rigor = self.classifier.tree, self.current_rigor()
        if tree is None:
            return Review(proposed, rigor=rigor, evidence=KnowsNothing())
        evidence, certainties = self._rated(tree, view)
        action = proposed
        if self._vetoes(view, proposed, certainties):
            best = max(certainties)
            safest = [
                one for one, certainty in zip(view.actions, certainties, strict=True) if certainty == best
            ]
            action = dice.pick(safest) if self.ties == "any" else safest[0]
        return Review(action, certainties, rigor, evidence)

    def caution(self, view: Coded) -> Caution | None:
        if (tree := self.classifier.tree) is None:
            return None
        _, certainties = self._rated(tree, view)
        vetoed = [action for action in view.actions if self._vetoes(view, action, certainties)]
        return Caution(tuple([1 - certainty for certainty in certainties]), tuple(vetoed))

    def learn(self, experience: Experience) -> None:
        self.take_in(experience)
        self.meet(move := experience.view.move_features(experience.action))
        self.pairs.append(self.row(move))
        if experience.failed:
            self.hint(move)
        if self.good_pairs == "each":
            self._label_as_it_goes(experience)
        elif experience.failed or experience.terminal:  # so a stall labels nothing
            self._label(self.bad_pairs if experience.failed else self.good_pairs, not experience.failed)
            self.classifier.end_episode(self.nodes)
        if experience.outcome or experience.failed:
            self.pairs = []
        self.episode += experience.outcome is not None

    def hint(self, failure: Features) -> None:
        """At first many questions explain a failure equally well. This tips the tree to what the move met."""
        if failure.letters:
            self.classifier.add(self.row(replace(failure, letters=("",) * len(failure.letters))), True, HINT)

    def abandon(self) -> None:
        self.pairs = []

    def counts(self, view: Coded, action: int) -> tuple[float, float]:
        row = self.row(view.move_features(action))
        bad, good = (self.classifier.examples.get((*row, label), 0) for label in (0, 1))
        return bad + good, bad

    def forget(self) -> None:
        self.classifier = Classifier()

    def _rated(self, tree: Tree, view: Coded) -> tuple[LeafEvidence, Values]:
        moves = [view.move_features(action) for action in view.actions]
        leaves = tuple([tree.leaf(self.row(move)) for move in moves])
        certainties = tuple([tree.nodes[leaf].certainty for leaf in leaves])
        return LeafEvidence(tree, leaves, self.names(moves[0])), certainties

    def _vetoes(self, view: Coded, action: int, certainties: Values) -> bool:
        """A move that is no safer than the rigor asks gives way to the safest."""
        index, best = view.actions.index(action), max(certainties)
        if certainties[index] > self.current_rigor() or not self.may_veto(view, action):
            return False
        # Braking where all moves tie would park the car for good after one early crash: hence "mixed".
        first_wins = self.ties == "brake" or (self.ties == "mixed" and min(certainties) < best)
        return index != certainties.index(best) if first_wins else certainties[index] < best

    def _label(self, last: int | Literal["all"], good: bool) -> None:
        for steps_left, pair in enumerate(reversed(self.pairs if last == "all" else self.pairs[-last:])):
            # The floor keeps a far-off move from weighing nothing, which no leaf could rate.
            self._add(pair, good, max(self.decay**steps_left, 1e-6))

    def _label_as_it_goes(self, experience: Experience) -> None:
        """A move is good once no failure can be blamed on it. The tree is refitted when it is surprised."""
        if experience.failed:
            self._label(self.bad_pairs, good=False)
        elif experience.outcome or self.bad_pairs != "all":
            waiting = 0 if experience.outcome or self.bad_pairs == "all" else self.bad_pairs - 1
            while len(self.pairs) > waiting:
                self._add(self.pairs.pop(0), True, 1.0)
        self.steps_since_fit += 1
        wait = (len(self.classifier.examples) - QUICK_FIT) * STEPS_PER_EXAMPLE
        if self.surprised and self.steps_since_fit >= wait:
            self.classifier.refit(self.nodes)
            self.surprised, self.steps_since_fit = False, 0

    def _add(self, pair: tuple[float, ...], good: bool, weight: float) -> None:
        if self.good_pairs == "each":
            tree = self.classifier.tree
            self.surprised |= good != (tree is None or tree.certainty(pair) > self.current_rigor())
        self.classifier.add(pair, good, weight)
