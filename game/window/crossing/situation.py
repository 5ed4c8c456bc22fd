"""A node of the tree as a road situation, in the manner of the paper's Figure 7."""

import math

from pygame import FRect

from game.window.crossing.knowledge import Knowledge
from game.window.crossing.words import ACTION, PLAIN_SPLITS, action_name
from game.window.ui.widgets import Ui
from learners.trees import ANY, Range, range_in_words
from sim.crossing.observation import MOVE_NAMES
from sim.crossing.road import Road
from sim.words import counted
from sprites.theme import ON_ASPHALT, TRAFFIC, mixed

OUR_CELLS = 9
THEIR_CELLS = 6


def draw_situation(ui: Ui, rect: FRect, knowledge: Knowledge, index: int, road: Road) -> None:
    node, found = knowledge.tree.nodes[index], knowledge.tree.ranges(index)
    ui.box(rect, ui.theme.page, 8)
    text = rect.inflate(-24, -12)
    if knowledge.features == MOVE_NAMES:
        cell = min((rect.h - 14) / (THEIR_CELLS + 1), rect.w * 0.35 / (OUR_CELLS + 2))
        _sketch(
            ui,
            (rect.x + 8 + (OUR_CELLS + 0.5) * cell, rect.centery - THEIR_CELLS / 2 * cell),
            cell,
            found,
            road,
        )
        text.x, text.w = rect.x + (OUR_CELLS + 2) * cell + 18, rect.w - (OUR_CELLS + 2) * cell - 24
        lines = _paper_lines(found, road)
    else:
        lines = [_statement(knowledge.features[feature], span) for feature, span in sorted(found.items())]
    lines = lines or ["any situation"]
    cases = f"{node.bad:,.0f} bad of {counted(round(node.good + node.bad), 'case')}"
    pitch = min(text.h / (len(lines) + 1), 18)
    top = text.centery - pitch * len(lines) / 2
    ui.text(
        f"This {'leaf' if node.is_leaf else 'branch'}: {cases}", (text.x, top), 12, bold=True, room=text.w
    )
    for number, line in enumerate(lines, start=1):
        size = min(12, pitch * 0.8, 11.5 * text.w / ui.width(line, 12))
        ui.text(line, (text.x, top + number * pitch), size, ui.theme.muted, room=text.w)


def _statement(feature: str, span: Range) -> str:
    for (name, most), (_, above, at_most) in PLAIN_SPLITS.items():
        if name == feature and span in ((most + 1, math.inf), (-math.inf, most)):
            return above if span[0] > most else at_most
    return f"{feature}: {range_in_words(span)}"


def _no_car(found: dict[int, Range]) -> bool:
    return found.get(2, ANY)[1] < 0 or min(found.get(3, ANY)[1], found.get(4, ANY)[1]) < 1


def _narrows(span: Range, least: int) -> bool:
    return span[0] > least or span[1] < math.inf


def _paper_lines(found: dict[int, Range], road: Road) -> list[str]:
    def car(name: str, distance: int, speed: int, least: int) -> list[str]:
        away, fast = found.get(distance, ANY), found.get(speed, ANY)
        parts = (
            [f"{range_in_words(away, least)} away"] if _narrows(away, least) and not _no_car(found) else []
        )
        parts += [f"speed {range_in_words(fast, least)}"] if _narrows(fast, least) else []
        return [f"{name} {', '.join(parts)}"] if parts else []

    lines = car("my car", 2, 1, 0) + (["no car is coming"] if _no_car(found) else car("other car", 3, 4, 1))
    if 0 in found:
        lines.append(f"{range_in_words(found[0], 1)} from the goal")
    if ACTION in found:
        low, high = found[ACTION]
        moves = [action for action in range(-road.max_change, road.max_change + 1) if low <= action <= high]
        lines.append("move: " + " or ".join(map(action_name, moves)))
    return lines


def _sketch(ui: Ui, crossing: tuple[float, float], cell: float, found: dict[int, Range], road: Road) -> None:
    """Bands show where each car may be; one that runs off the sketch goes on."""
    (x, y), ink = crossing, ON_ASPHALT

    def ours(near: float, far: float) -> FRect:
        return FRect(x - (far + 0.5) * cell, y - cell / 2, (far - near + 1) * cell, cell)

    def theirs(near: float, far: float) -> FRect:
        return FRect(x - cell / 2, y + (near - 0.5) * cell, cell, (far - near + 1) * cell)

    def clipped(feature: int, least: int, most: int) -> Range:
        low, high = found.get(feature, ANY)
        return min(max(low, least), most), max(min(high, most), least)

    ui.fill(ours(-1, OUR_CELLS), ink.seam)
    ui.fill(theirs(0, THEIR_CELLS), ink.seam)
    if _no_car(found):
        ui.sprite("car", ours(4, 4).center, cell * 1.3, ink.accent)
        return
    mine, other = clipped(2, 0, OUR_CELLS), clipped(3, 1, THEIR_CELLS)
    ui.fill(ours(*mine), mixed(ink.accent, ink.seam, 0.5))
    ui.fill(theirs(*other), mixed(ink.warn, ink.seam, 0.5))
    ui.sprite("target", crossing, cell, ink.bad)
    ui.sprite("car", ours(*mine).center, cell * 1.3, ink.accent)
    ui.sprite("car", theirs(*other).center, cell * 1.3, TRAFFIC["white"], -90)
