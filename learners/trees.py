"""A decision tree that tells good from bad: fitted by scikit-learn, kept as plain data."""

from array import array
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise
from math import floor, inf, isfinite
from typing import Self

from msgspec import Struct

from sim.counts import Count

EVERY_EPISODE_UNTIL = 300
"""The paper's run. Later refits come ever further apart, so that time grows with the episodes."""
ALL_KEPT_UNTIL = 3000
MOST_EXAMPLES, EXAMPLES_KEPT = 20_000, 18_000
"""After that episode, a store that outgrows the first number is cut to the second."""
Range = tuple[float, float]
ANY: Range = (-inf, inf)


class Node(Struct, frozen=True, array_like=True, gc=False):
    """A question, `features[feature] <= threshold`, or a leaf if `feature` is negative."""

    feature: int
    threshold: float
    at_most: int
    above: int
    good: float
    """The weight of the good examples that got here."""
    bad: float

    @property
    def is_leaf(self) -> bool:
        return self.feature < 0

    @property
    def certainty(self) -> float:
        """Of `good`."""
        return self.good / (self.good + self.bad)


class Tree(Struct, frozen=True):
    nodes: tuple[Node, ...]
    """The root comes first, and a node before its children."""

    def __post_init__(self) -> None:
        """A saved tree may be damaged, and a walk through it must end at a leaf."""
        for index, node in enumerate(self.nodes):
            children = () if node.is_leaf else (node.at_most, node.above)
            if not all(index < child < len(self.nodes) for child in children):
                raise ValueError("a branch of a tree leads nowhere")
            if not (node.good >= 0 and node.bad >= 0 and isfinite(node.good + node.bad + node.threshold)):
                raise ValueError("a tree holds an impossible number")
        if not self.nodes:
            raise ValueError("a tree is empty")

    @classmethod
    def fitted(cls, examples: "array[float]", weights: Collection[float], max_nodes: int) -> Self:
        """An entropy tree, standing in for C4.5.

        The examples come end to end: each is its features followed by 1 for good or 0 for bad.
        """
        # Late, because they take a second to import and many runs never fit a tree.
        import numpy as np
        from sklearn import config_context
        from sklearn.tree import DecisionTreeClassifier

        rows = np.array(examples, np.float32).reshape(len(weights), -1)
        features, labels = np.asfortranarray(rows[:, :-1]), rows[:, -1].astype(int)
        model = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=(max_nodes + 1) // 2, random_state=0
        )
        with config_context(skip_parameter_validation=True, assume_finite=True):
            model.fit(features, labels, np.fromiter(weights, float, len(weights)), check_input=False)
        tree = model.tree_
        weight_of = np.zeros((2, tree.node_count))
        weight_of[model.classes_] = np.round(tree.value[:, 0].T * tree.weighted_n_node_samples, 9)
        columns = (tree.feature, tree.threshold, tree.children_left, tree.children_right, *weight_of[::-1])
        return cls(tuple(map(Node, *(column.tolist() for column in columns))))

    def leaf(self, features: Sequence[float]) -> int:
        """The index of the leaf that these features reach."""
        nodes, index = self.nodes, 0
        while (node := nodes[index]).feature >= 0:
            index = node.at_most if features[node.feature] <= node.threshold else node.above
        return index

    def certainty(self, features: Sequence[float]) -> float:
        return self.nodes[self.leaf(features)].certainty

    def path(self, index: int) -> list[int]:
        """The nodes from the root to this one."""
        path = [index]
        for parent in reversed(range(index)):
            if path[-1] in (self.nodes[parent].at_most, self.nodes[parent].above):
                path.append(parent)
        return path[::-1]

    def ranges(self, index: int) -> dict[int, Range]:
        """For each feature that the way to a node asks about, the least and the most whole number there."""
        found: dict[int, Range] = {}
        for parent, child in pairwise(self.path(index)):
            node = self.nodes[parent]
            (low, high), most = found.get(node.feature, ANY), floor(node.threshold)
            found[node.feature] = (
                (max(low, most + 1), high) if child == node.above else (low, min(high, most))
            )
        return found


def range_in_words(span: Range, least: float = -inf) -> str:
    low, high = max(span[0], least), span[1]
    if low == high:
        text = f"{low:g}"
    elif high == inf:
        text = f"{low:g} or more"
    else:
        text = f"{high:g} or less" if low == -inf else f"{low:g} to {high:g}"
    return text.replace("-", "−")


class Classifier(Struct, dict=True):
    """Labelled examples, and the tree that was last fitted to them."""

    examples: dict[tuple[float, ...], float] = {}
    """Each with its weight."""
    tree: Tree | None = None
    episodes: Count = 0
    fitted_at: int = 0

    def __post_init__(self) -> None:
        features = len(next(iter(self.examples), ())) - 1
        if self.tree and self.examples and any(node.feature >= features for node in self.tree.nodes):
            raise ValueError("a tree asks about a feature that there is not")

    def add(self, features: Sequence[float], good: bool, weight: float = 1.0) -> None:
        example = (*features, int(good))
        self.examples[example] = self.examples.get(example, 0.0) + weight

    def refit(self, max_nodes: int) -> None:
        examples, rows = self.examples, self._rows
        rows.extend(chain.from_iterable(islice(examples, len(rows) // len(next(iter(examples))), None)))
        self.tree = Tree.fitted(rows, examples.values(), max_nodes)
        self.fitted_at = self.episodes

    def end_episode(self, max_nodes: int) -> None:
        """Call after labelling an episode: it refits when that is due."""
        self.episodes += 1
        if self.examples and (self.episodes - self.fitted_at) * EVERY_EPISODE_UNTIL >= self.episodes:
            self.refit(max_nodes)
            if self.episodes > ALL_KEPT_UNTIL and len(self.examples) > MOST_EXAMPLES:
                self._forget_rarest()

    def _forget_rarest(self) -> None:
        """A small tree hardly feels the lightest examples. Of equals, the oldest go first."""
        lightest = sorted(self.examples, key=self.examples.__getitem__)
        for example in lightest[:-EXAMPLES_KEPT]:
            del self.examples[example]
        del self._rows[:]

    @cached_property
    def _rows(self) -> "array[float]":
        """The examples as of the last refit, end to end, so that each is converted only once."""
        return array("f")
