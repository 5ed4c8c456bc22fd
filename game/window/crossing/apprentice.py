"""The supervisor `human` on screen: the tree that a player's vetoes teach, and who has vetoed what."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.session.calls import interventions
from game.window.crossing.knowledge import Knowledge, knowledge_in
from game.window.crossing.stage import shown_step
from game.window.crossing.street import Street
from game.window.crossing.words import action_name, explained
from game.window.frame import Frame
from game.window.ui.widgets import Ui, bound
from learners.agents import SUPERVISOR
from learners.commands import Tune
from learners.crossing.human import ApprenticeEvidence
from learners.roles import Review
from learners.training.crossing.loop import CrossingRecord
from learners.trees import Tree
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK

INDENT = 14
LEAST_PITCH = 22
"""Of the outline's rows. Any closer, and they cannot be read."""


class OutlineRow(NamedTuple):
    node: int
    depth: int
    answer: str
    folded: bool


@knowledge_in.register
def _(evidence: ApprenticeEvidence, review: Review, proposed: int) -> Knowledge | None:
    tree = evidence.tree
    return Knowledge(tree, evidence.features, evidence.allows, evidence.leaf) if tree else None


@explained.register
def _(evidence: ApprenticeEvidence, record: CrossingRecord, review: Review) -> str:
    wish = f"the driver wants to {action_name(record.proposal.action)}"
    vetoes = review.action != record.proposal.action
    if not record.supervising:
        return f"{wish}, and the supervisor is off"
    if evidence.by_player:
        return f"{wish}, but you veto that" if vetoes else f"{wish}, and does so unless you veto it"
    if evidence.tree is None or evidence.leaf is None:
        return f"{wish}, and your apprentice has seen no veto, so it allows everything"
    leaf = evidence.tree.nodes[evidence.leaf]
    cases = f"you vetoed {leaf.bad:,.0f} of {counted(round(leaf.good + leaf.bad), 'similar move')}"
    return f"{wish}. Since {cases}, your apprentice {'vetoes' if vetoes else 'allows'} it"


def apprentice_of(frame: Frame) -> ApprenticeEvidence | None:
    record = shown_step(frame, 0)[0]
    evidence = record and record.review and record.review.evidence
    return evidence if isinstance(evidence, ApprenticeEvidence) else None


def draw_reach(ui: Ui, frame: Frame, street: Street, index: int) -> None:
    """How far the move can go that a veto would now stop."""
    record, time = shown_step(frame, index)
    if record is None or (record.outcome and time is not None):
        return
    view, road = record.experience.view if time is None else record.experience.after, street.road
    reach = road.move(view.position, view.speed, road.max_change)[0]
    if reach > view.position:
        (left, y), right = street.ours(view.position + 0.5), street.ours(reach + 0.5)[0]
        box = FRect(left, y - street.cell * 0.4, right - left, street.cell * 0.8)
        ui.box(box, INK.warn if frame.veto_armed else INK.accent, street.cell * 0.2, 0.25)
        ui.text(
            "next move", (box.centerx, box.bottom + street.cell * 0.24), 12, INK.text, "center", bold=True
        )


def apprentice_card(ui: Ui, frame: Frame, rect: FRect) -> None:
    """The tree as an outline, to be seen growing. Branches that do not fit are folded."""
    theme, evidence = ui.theme, apprentice_of(frame)
    note = f"from {counted(evidence.vetoes_seen, 'veto', 'vetoes')}" if evidence else ""
    room = ui.card(rect, "Your apprentice", note)
    if evidence and not frame.screen:
        yours = frame.picture.entrants[0].holds_veto
        words, holder = ("Let it take over", "apprentice") if yours else ("Take it back", "you")
        hand_over = bound(frame.do.ask, interventions.issue, Tune(SUPERVISOR, "holder", holder))
        ui.button(FRect(rect.right - 130, rect.y + 8, 120, 22), words, hand_over)
    if evidence is None or evidence.tree is None:
        untaught = "It has no rule yet. Veto a move, and at the end of that crossing a tree grows here."
        ui.note(untaught if evidence else "Choose the supervisor You, and your vetoes teach a tree.", room)
        return
    nodes = evidence.tree.nodes
    path = evidence.tree.path(evidence.leaf or 0)
    rows = _outline(evidence.tree, path, max(int(room.h // LEAST_PITCH), 1))
    pitch, top = min(room.h / len(rows), 30), min(depth for _, depth, _, _ in rows)
    size = min(pitch * 0.6, 13.5)
    for number, (index, depth, answer, folded) in enumerate(rows):
        node, lit, y = nodes[index], index in path, room.y + (number + 0.5) * pitch
        x = room.x + min((depth - top) * INDENT, room.w / 3)
        if answer:
            ui.text(answer, (x, y), size - 1, theme.warn if lit else theme.muted)
            x += size * 2.2
        if node.is_leaf:
            allows = evidence.allows(node.certainty)
            colour = theme.good if allows else theme.bad
            cases = f"you vetoed {node.bad:,.0f} of {node.good + node.bad:,.0f}"
            words = f"{'allow' if allows else 'veto'}: {cases}{', a tie' * (node.good == node.bad)}"
            fill, ink = (colour, theme.on_colour) if lit else (theme.card, colour)
        elif folded:
            words, fill, ink = "more questions", theme.card, theme.muted
        else:
            words = _question(evidence.features[node.feature], int(node.threshold))
            fill, ink = theme.hover if lit else theme.raised, theme.text
        box = FRect(x, y - pitch * 0.43, min(ui.width(words, size) + 14, room.right - x), pitch * 0.86)
        ui.box(box, fill, 6)
        ui.text(words, (x + 7, y), size, ink, room=box.w - 8)


def _outline(tree: Tree, path: Sequence[int], most: int) -> list[OutlineRow]:
    """The way to the leaf in use, and then the questions nearest the root, as far as there are rows."""
    nodes = tree.nodes
    opened = {index for index in path if not nodes[index].is_leaf}
    queue = [0]
    for index in queue:
        if not nodes[index].is_leaf and (index in opened or 2 * len(opened) + 3 <= most):
            opened.add(index)
            queue += [nodes[index].at_most, nodes[index].above]

    def rows_from(index: int, depth: int, answer: str) -> Iterator[OutlineRow]:
        yield OutlineRow(index, depth, answer, folded=not nodes[index].is_leaf and index not in opened)
        if index in opened:
            yield from rows_from(nodes[index].at_most, depth + 1, "yes")
            yield from rows_from(nodes[index].above, depth + 1, "no")

    rows = list(rows_from(0, 0, ""))
    return rows if len(rows) <= most else [row for row in rows if row.node in path][-most:]


def _question(feature: str, most: int) -> str:
    """A lane with no car to come is given a speed and a count of 0."""
    if most == 0 and feature == "my speed":
        return "am I standing still?"
    if most == 0 and feature.endswith((": speed", ": cars")):
        return f"{feature.partition(':')[0]}: no car to come?"
    return f"{feature.replace(': speed', ': car speed')} ≤ {most}?"
