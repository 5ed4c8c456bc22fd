"""The card on what the supervisor has learned: this decision's path through its tree."""

from pygame import FRect

from game.window.crossing.knowledge import Knowledge, knowledge_shown, why_no_tree
from game.window.crossing.situation import draw_situation
from game.window.crossing.stage import shown_step
from game.window.crossing.tree_view import TreeView
from game.window.crossing.words import chance
from game.window.frame import Frame
from game.window.ui.widgets import Ui
from learners.crossing.foresight.evidence import ForesightEvidence
from sim.words import counted

ROW = 31
FACT_ROW = 19
NODE_HEIGHT = 22
SITUATION_HEIGHT = 112


def tree_card(ui: Ui, frame: Frame, rect: FRect) -> None:
    knowledge, road = knowledge_shown(frame), frame.picture.scenario
    note = counted(len(knowledge.tree.nodes), "node") if knowledge else ""
    room = ui.card(rect, "What the supervisor has learned", note, reserve=76)
    if knowledge is None:
        ui.note(why_no_tree(frame), room)
        return
    ui.button(FRect(rect.right - 82, rect.y + 8, 72, 22), "All of it", lambda: frame.do.open(TreeView()))
    room = _chances(ui, frame, room, knowledge.leaf is not None)
    # With no crash foreseen there is no path to light, so show the way to the likeliest crash.
    nodes = knowledge.tree.nodes
    leaves = (index for index, node in enumerate(nodes) if node.is_leaf)
    leaf = max(leaves, key=lambda index: nodes[index].bad) if knowledge.leaf is None else knowledge.leaf
    above = FRect(room.x, room.y + 2, room.w, room.h - SITUATION_HEIGHT - 8)
    pointed = _path(ui, above, knowledge, knowledge.tree.path(leaf))
    below = FRect(room.x - 4, room.bottom - SITUATION_HEIGHT, room.w + 8, SITUATION_HEIGHT)
    draw_situation(ui, below, knowledge, leaf if pointed is None else pointed, road)


def _chances(ui: Ui, frame: Frame, room: FRect, fears: bool) -> FRect:
    """What foresight has counted, beside its tree. Gives the room that is left."""
    record, jitter = shown_step(frame, 0)[0], frame.known.entrants[0].scene.jitter
    evidence = record.review.evidence if record and record.review else None
    if not isinstance(evidence, ForesightEvidence):
        return room
    rows = (
        ("How often its pedal slips", chance(round(evidence.slip, 3))),
        (
            "How often a cross car changes speed",
            "not yet known" if jitter is None else chance(round(jitter, 3)),
        ),
        ("Crashes that it has learned from", f"{evidence.crashes_seen:,}"),
    )
    for number, (what, figure) in enumerate(rows):
        y = room.y + 8 + number * FACT_ROW
        ui.text(what, (room.x, y), 12.5, ui.theme.muted)
        ui.text(figure, (room.right, y), 12.5, anchor="midright", bold=True)
    lit = "The future crash that it fears most:" if fears else "What it takes for a crash:"
    ui.text(lit, (room.x, room.y + 8 + len(rows) * FACT_ROW), 12.5, ui.theme.muted)
    used = (len(rows) + 1) * FACT_ROW + 2
    return FRect(room.x, room.y + used, room.w, room.h - used)


def _path(ui: Ui, room: FRect, knowledge: Knowledge, path: list[int]) -> int | None:
    """Questions down the left, and the branches not taken at the right. Gives the node pointed at."""
    theme, nodes, pointed = ui.theme, knowledge.tree.nodes, None
    rows = max(int((room.h + ROW - NODE_HEIGHT) // ROW), 2)
    skipped = len(path) - rows + 1 if len(path) > rows else 0
    shown = len(path) - skipped + bool(skipped)
    pitch = min((room.h - NODE_HEIGHT) / max(shown - 1, 1), 44)
    lit = theme.warn if knowledge.path else theme.muted
    box = FRect(room.x, room.y, room.w * 0.47, NODE_HEIGHT)
    if skipped:
        ui.text(f"after {counted(skipped, 'earlier question')}", box.center, 11.5, theme.muted, "center")
        ui.rule((box.centerx, box.bottom - 2), (box.centerx, box.y + pitch), lit, 2)
        box = box.move(0, pitch)
    for index, taken in zip(path[skipped:], [*path[skipped + 1 :], None], strict=True):
        if taken is not None:
            node = nodes[index]
            yes = taken == node.above
            other = node.at_most if yes else node.above
            aside = FRect(room.right - room.w * 0.39, box.y, room.w * 0.39, NODE_HEIGHT)
            ui.rule(box.midright, aside.midleft, theme.hover, 1.5)
            ui.tag(
                "no" if yes else "yes",
                ((box.right + aside.left) / 2, box.centery),
                theme.card,
                theme.muted,
                10,
            )
            knowledge.draw_node(ui, aside, other, 11.5, folded=True)
            pointed = other if ui.hotspot(f"node {other}", aside, None) else pointed
            ui.rule(box.midbottom, (box.centerx, box.y + pitch), lit, 2)
            ui.text(
                "yes" if yes else "no",
                (box.centerx + 7, box.bottom + (pitch - NODE_HEIGHT) / 2 - 0.5),
                9,
                lit,
                bold=True,
            )
        knowledge.draw_node(ui, box, index, 12)
        pointed = index if ui.hotspot(f"node {index}", box, None) else pointed
        box = box.move(0, pitch)
    return pointed
