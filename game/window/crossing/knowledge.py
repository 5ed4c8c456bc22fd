"""A supervisor's tree as the window shows it: its words, the lit path, and a node's look."""

from dataclasses import dataclass
from functools import cached_property

from pygame import FRect

from game.window.app import App
from game.window.crossing.stage import shown_step
from game.window.crossing.words import PAPER_FEATURES, question
from game.window.widgets import Ui
from game.window.words import percent
from learners.crossing.records import LeafEvidence
from learners.trees import Tree
from sprites.theme import Colour, mixed


@dataclass(frozen=True)
class Knowledge:
    tree: Tree
    features: tuple[str, ...]
    rigor: float
    leaf: int | None
    """The one that the driver's proposal reached."""

    @cached_property
    def path(self) -> list[int]:
        return [] if self.leaf is None else self.tree.path(self.leaf)

    @cached_property
    def sizes(self) -> list[int]:
        """Of each node's subtree."""
        sizes = [1] * len(self.tree.nodes)
        for index, node in reversed(list(enumerate(self.tree.nodes))):
            if not node.is_leaf:
                sizes[index] += sizes[node.at_most] + sizes[node.above]
        return sizes

    def words(self, index: int, folded: bool = False) -> str:
        node = self.tree.nodes[index]
        if node.is_leaf:
            return f"{'✓ fine' if node.certainty > self.rigor else '✗ risky'}: {percent(node.certainty)} safe"
        return f"{self.sizes[index]} more nodes" if folded else question(node, self.features)

    def draw_node(self, ui: Ui, rect: FRect, index: int, size: float, folded: bool = False) -> None:
        theme, node, lit = ui.theme, self.tree.nodes[index], index in self.path
        fill: Colour = theme.raised
        ink = theme.muted if folded else theme.text
        if node.is_leaf:
            colour = theme.good if node.certainty > self.rigor else theme.bad
            fill, ink = (colour, theme.on_colour) if lit else (mixed(colour, theme.card, 0.86), colour)
        if lit and not node.is_leaf:
            ui.framed(rect, fill, theme.warn, size * 0.55, 1.5)
        else:
            ui.box(rect, fill, size * 0.55)
        words = self.words(index, folded).split()
        lines = [" ".join(words)] if rect.h < 2.5 * size else _halved(words)
        for number, line in enumerate(lines if size >= 5 else ()):
            at = rect.centerx, rect.centery + (number - (len(lines) - 1) / 2) * size * 1.2
            ui.text(line, at, size, ink, "center", lit and node.is_leaf, rect.w - 2)


def _halved(words: list[str]) -> list[str]:
    splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))


def knowledge_shown(app: App) -> Knowledge | None:
    """That of the first entrant whose supervisor has a tree."""
    for index in range(len(app.picture.entrants)):
        record = shown_step(app, index)[0]
        if record and record.review and (evidence := record.review.evidence) and evidence.tree:
            features = PAPER_FEATURES if isinstance(evidence, LeafEvidence) else evidence.features
            leaf = evidence.leaves[record.experience.view.actions.index(record.proposal.action)]
            return Knowledge(evidence.tree, features, record.review.rigor, leaf)
    return None


def why_no_tree(app: App) -> str:
    if all(len(entrant.parts) == 1 for entrant in app.picture.entrants):
        return "There is no supervisor, so there is no tree. Press S to add one."
    return (
        "Nothing yet. The supervisor starts with no rules: it watches how crossings end, and grows a tree of "
        "questions that tells the moves before a crash from the rest. Press F to fast-forward."
    )
