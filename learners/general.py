"""The tree supervisor for any world: states are lists of numbers, and it is told of failures.

A veto hides the very evidence that could overturn it, so a doubtful one is sometimes lifted.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from msgspec import field

from learners.learner import Dial, Learner
from learners.trees import Classifier, Node
from learners.veto import judge
from sim.dice import Dice

Pair = tuple[float, ...]
"""A state followed by an action."""

QUICK_FIT = 500
"""A tree on so many examples is refitted at every surprise."""
EXAMPLES_PER_STEP = 10
"""Beyond that, refits wait until they come to this much work a step."""


class GeneralSupervisor(Learner, tag="general"):
    title = "Supervisor"
    about = "A decision tree of moves that failed, which retests its doubtful vetoes"

    rigor: Annotated[float, Dial("Rigor", "How sure of safety it must be", symbol="r")] = 0.9
    blame: Annotated[int, Dial("Blame", "How many last moves a failure labels bad", 1, 100)] = 1
    patience: Annotated[int, Dial("Patience", "How often it vetoes a move it has never seen", 0, 10**6)] = 5
    retest: Annotated[float, Dial("Retest", "The chance of lifting a veto that rests on one failure")] = 0.02
    nodes: Annotated[int, Dial("Tree size", "The most nodes the tree may have", 3, 9999)] = 255

    classifier: Classifier = field(default_factory=Classifier)
    waiting: list[Pair] = []
    """The last moves, which a failure could still be blamed on."""
    refused: dict[Pair, int] = {}
    """How often each move has been vetoed without ever having been seen."""
    spans: dict[int, tuple[Pair, Pair]] = {}
    """For each leaf, the least and the most of every feature among its failures."""
    surprised: bool = False
    steps_since_fit: int = 0

    def review(self, state: Sequence[float], actions: Sequence[int], proposed: int, dice: Dice) -> int:
        """The action to execute."""
        tree = self.classifier.tree
        if tree is None:
            return proposed
        action, leaves, _ = judge(tree, state, actions, proposed, self.rigor, keep_ties=True)
        if action == proposed:
            return proposed
        leaf = leaves[actions.index(proposed)]
        return (
            proposed if self._doubts((*state, proposed), tree.nodes[leaf], self.spans[leaf], dice) else action
        )

    def learn(self, state: Sequence[float], executed: int, failed: bool) -> None:
        self.waiting.append((*state, executed))
        self._label(len(self.waiting) if failed else len(self.waiting) + 1 - self.blame, good=not failed)
        self.steps_since_fit += 1
        due = QUICK_FIT + EXAMPLES_PER_STEP * self.steps_since_fit >= len(self.classifier.examples)
        if self.surprised and due:
            self._refit()

    def end_episode(self, finished: bool) -> None:
        """If it was only cut short, nobody knows where its last moves would have led."""
        if finished:
            self._label(len(self.waiting), good=True)
        self.waiting = []

    def _doubts(self, pair: Pair, leaf: Node, span: tuple[Pair, Pair], dice: Dice) -> bool:
        examples = self.classifier.examples
        if (*pair, 0) not in examples and (*pair, 1) not in examples:
            # Only its likeness to other moves speaks against this one, and the agent keeps asking.
            self.refused[pair] = self.refused.get(pair, 0) + 1
            if self.refused[pair] > self.patience:
                return True
        if not all(least <= value <= most for value, least, most in zip(pair, *span, strict=True)):
            # The leaf reaches beyond its failures. This is what frees states that never repeat.
            return dice.random() < self.retest
        failures = max(leaf.bad / self.blame, 1)
        return dice.random() < self.retest / failures**3

    def _refit(self) -> None:
        self.classifier.refit(self.nodes)
        self.surprised, self.steps_since_fit = False, 0
        tree, failures = self.classifier.tree, defaultdict(list)
        assert tree
        for *pair, good in self.classifier.examples:
            if not good:
                failures[tree.leaf(pair)].append(pair)
        self.spans = {}
        for leaf, pairs in failures.items():
            columns = list(zip(*pairs, strict=True))
            self.spans[leaf] = tuple(map(min, columns)), tuple(map(max, columns))

    def _label(self, count: int, good: bool) -> None:
        """Label the oldest of the waiting moves."""
        tree = self.classifier.tree
        for _ in range(count):
            pair = self.waiting.pop(0)
            self.classifier.add(pair, good)
            if not good or (tree and tree.certainty(pair) <= self.rigor):
                self.surprised = True
