"""The whole tree, with pan, zoom and folding. It grows from left to right, so that its words stay level."""

from functools import partial

from pygame import FRect, Vector2

from game.window.crossing.knowledge import Knowledge, knowledge_shown, why_no_tree
from game.window.crossing.situation import draw_situation
from game.window.frame import Frame
from game.window.ui.canvas import Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui

NODE = Vector2(86, 32)
PITCH = Vector2(114, 37)
ZOOMS = (0.08, 2.0)
LEGIBLE_ZOOM = 0.75
OPEN_NODES = 21
"""How much of the tree is unfolded at first: as much as can be read without zooming."""

ADVICE = (
    "The outlined path is the one behind this decision. Point at a node to see its situation, and click to "
    "fold it. Drag to pan; the wheel zooms. Distances are in cells, to the collision point."
)

Address = tuple[bool, ...]
"""The answers that lead to a node. Unlike its index, this outlives a refit."""


class TreeView:
    def __init__(self) -> None:
        self.folds: dict[Address, bool] = {}
        """What the user folded or unfolded."""
        self.all_open = False
        self.zoom = 1.0
        self.centre: Vector2 | None = None
        """None until the user moves it: till then it shows as much as can be read, around the lit leaf."""

    def __call__(self, ui: Ui, frame: Frame) -> None:
        room = ui.dialog("What the supervisor has learned", ui.area.size, frame.do.close)
        knowledge, road = knowledge_shown(frame), frame.picture.scenario
        if knowledge is None:
            ui.note(why_no_tree(frame), room)
            return
        footer = FRect(room.x, room.bottom - 112, room.w, 112)
        board = FRect(room.x, room.y, room.w, room.h - 120)
        places = self._layout(knowledge)
        extent = Vector2(max(p.x for p, *_ in places.values()), max(p.y for p, *_ in places.values()))
        fit = min(board.w / (extent.x + NODE.x + 8), board.h / (extent.y + NODE.y + 8), 1.5)
        centre, scale = self.centre, max(fit, LEGIBLE_ZOOM) if self.centre is None else self.zoom
        if centre is None:
            lit = next(
                (places[index][0] for index in reversed(knowledge.path) if index in places), places[0][0]
            )
            reach = (Vector2(board.size) / scale - NODE) / 2
            centre = Vector2(
                [
                    whole / 2 if whole < 2 * half else min(max(at, half), whole - half)
                    for at, half, whole in zip(lit, reach, extent, strict=True)
                ]
            )

        def show_all() -> None:
            self.zoom, self.centre = fit, extent / 2

        def pan(before: Point, now: Point) -> None:
            self.zoom = scale if self.centre is None else self.zoom
            self.centre = (centre if self.centre is None else self.centre) - (
                Vector2(now) - before
            ) / self.zoom

        def zoom(at: Point, notches: float) -> None:
            offset, old = Vector2(at) - board.center, scale if self.centre is None else self.zoom
            self.zoom = min(max(old * 1.2**notches, ZOOMS[0]), ZOOMS[1])
            self.centre = (centre if self.centre is None else self.centre) + offset / old - offset / self.zoom

        ui.pointer.add(Hotspot("tree", board, drag=pan, wheel=zoom))
        boxes = {}
        for index, (place, *_) in places.items():
            boxes[index] = FRect((0, 0), NODE * scale)
            boxes[index].center = (place - centre) * scale + board.center
        pointed = knowledge.leaf or 0
        with ui.clipped(board):
            _branches(ui, knowledge, boxes, scale)
            for index, (_, address, folded) in places.items():
                if boxes[index].colliderect(board):
                    knowledge.draw_node(ui, boxes[index], index, 11 * scale, folded)
                    spot = Hotspot(f"node {index}", boxes[index].clip(board), drag=pan)
                    spot.click = partial(self._fold, address, not folded)
                    pointed = index if ui.pointer.add(spot) else pointed

        draw_situation(ui, FRect(footer.topleft, (400, footer.h)), knowledge, pointed, road)
        side = FRect(footer.x + 420, footer.y + 2, footer.w - 420, footer.h - 40)
        ui.paragraph(ADVICE, side, 13, ui.theme.muted)
        x, y = side.x, footer.bottom - 28
        ui.button(FRect(x, y, 104, 28), "Fold some" if self.all_open else "Unfold all", self._toggle_all)
        ui.button(FRect(x + 110, y, 56, 28), "Fit", show_all)
        ui.button(FRect(x + 172, y, 28, 28), "Zoom in", lambda: zoom(board.center, 1), icon="plus")
        ui.button(FRect(x + 206, y, 28, 28), "Zoom out", lambda: zoom(board.center, -1), icon="minus")

    def _fold(self, address: Address, folded: bool, _: Point) -> None:
        self.folds[address] = folded

    def _toggle_all(self) -> None:
        self.all_open, self.folds, self.centre = not self.all_open, {}, None

    def _layout(self, knowledge: Knowledge) -> dict[int, tuple[Vector2, Address, bool]]:
        """Each shown node's place and address, and whether it is folded."""
        nodes, places, rows = knowledge.tree.nodes, {}, 0
        # The best splits were made first, so low indices are the ones that matter most.
        unfolded = {index for index, node in enumerate(nodes) if node.above < OPEN_NODES} | set(
            knowledge.path
        )

        def place(index: int, address: Address) -> float:
            nonlocal rows
            node = nodes[index]
            folded = not node.is_leaf and self.folds.get(address, not (self.all_open or index in unfolded))
            if node.is_leaf or folded:
                row, rows = float(rows), rows + 1
            else:
                row = (place(node.above, (*address, True)) + place(node.at_most, (*address, False))) / 2
            places[index] = Vector2(len(address) * PITCH.x, row * PITCH.y), address, folded
            return row

        place(0, ())
        return places


def _branches(ui: Ui, knowledge: Knowledge, boxes: dict[int, FRect], zoom: float) -> None:
    for index, box in boxes.items():
        node = knowledge.tree.nodes[index]
        branches = [(node.above, "yes"), (node.at_most, "no")] if node.above in boxes else []
        for child, answer in sorted(branches, key=lambda branch: branch[0] in knowledge.path):
            lit, end, bend = child in knowledge.path, boxes[child].midleft, box.right + 6 * zoom
            colour, width = (ui.theme.warn, 2.5) if lit else (ui.theme.hover, 1.5)
            for start, stop in (
                (box.midright, (bend, box.centery)),
                ((bend, box.centery), (bend, end[1])),
                ((bend, end[1]), end),
            ):
                ui.rule(start, stop, colour, width)
            if zoom > 0.5:
                at = (bend + end[0]) / 2, end[1] - 8 * zoom
                ui.text(answer, at, 10 * zoom, ui.theme.warn if lit else ui.theme.muted, "center")
