"""A supervisor's tree as the window shows it: its words, the lit path, and a node's look."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, singledispatch

from pygame import FRect

from game.window.crossing.stage import shown_step
from game.window.crossing.words import question
from game.window.frame import Frame
from game.window.ui.widgets import Ui
from game.window.ui.words import percent
from learners.crossing.foresight.evidence import ForesightEvidence
from learners.general.tree import LeafEvidence
from learners.roles import Review
from learners.trees import Tree
from sprites.theme import Colour, mixed


@dataclass(frozen=True)
class Knowledge:
    tree: Tree
    features: tuple[str, ...]
    accepts: Callable[[float], bool]
    """The supervisor's own test of a leaf's certainty."""
    leaf: int | None
    """The one that the driver's proposal reached."""
    of_crashes: bool = False
    """Its leaves say whether a meeting of two cars is a crash, and not how safe a move is."""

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
        if node.is_leaf and self.of_crashes:
            return "✓ no crash" if self.accepts(node.certainty) else "✗ a crash"
        if node.is_leaf:
            return (
                f"{'✓ fine' if self.accepts(node.certainty) else '✗ risky'}: {percent(node.certainty)} safe"
            )
        return f"{self.sizes[index]} more nodes" if folded else question(node, self.features)

    def draw_node(self, ui: Ui, rect: FRect, index: int, size: float, folded: bool = False) -> None:
        theme, node, lit = ui.theme, self.tree.nodes[index], index in self.path
        fill: Colour = theme.raised
        ink = theme.muted if folded else theme.text
        if node.is_leaf:
            colour = theme.good if self.accepts(node.certainty) else theme.bad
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


@singledispatch
def knowledge_in(evidence: object, review: Review, proposed: int) -> Knowledge | None:
    """None for evidence that holds no tree. `proposed` is the index of the driver's action."""
    return None


@knowledge_in.register
def _(evidence: LeafEvidence, review: Review, proposed: int) -> Knowledge | None:
    return Knowledge(evidence.tree, evidence.features, review.accepts, evidence.leaves[proposed])


@knowledge_in.register
def _(evidence: ForesightEvidence, review: Review, proposed: int) -> Knowledge | None:
    return Knowledge(evidence.tree, evidence.features, _harmless, evidence.leaves[proposed], of_crashes=True)


def _harmless(certainty: float) -> bool:
    return certainty > 0.5


def knowledge_shown(frame: Frame) -> Knowledge | None:
    """That of the first entrant whose supervisor has a tree."""
    found = (knowledge_in(review.evidence, review, proposed) for review, proposed in _reviews(frame))
    return next(filter(None, found), None)


def why_no_tree(frame: Frame) -> str:
    supervisors = [part for entrant in frame.picture.entrants for part in entrant.parts[1:]]
    if not supervisors:
        return "There is no supervisor, so there is no tree. Press S to add one."
    if any(entrant.scene.grows_tree and not entrant.holds_veto for entrant in frame.picture.entrants):
        if any(entrant.scene.foresees for entrant in frame.picture.entrants):
            return (
                "Nothing yet. The supervisor starts with no rules, and has to see a crash to know what one "
                "is. From then on it looks ahead, and vetoes the moves that lead to another."
            )
        return (
            "Nothing yet. The supervisor starts with no rules: it watches how crossings end, and grows a "
            "tree of questions that tells the moves before a crash from the rest. Press F to fast-forward."
        )
    return f"{supervisors[0].title}: {supervisors[0].about}."


def _reviews(frame: Frame) -> list[tuple[Review, int]]:
    records = (shown_step(frame, index)[0] for index in range(len(frame.picture.entrants)))
    return [(record.review, record.proposed_index) for record in records if record and record.review]
