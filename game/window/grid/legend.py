"""The strip under a grid: what the colours mean, and a button for each layer."""

import math
from collections.abc import Set

from pygame import FRect

from game.session.grid.picture import FAR_BELOW, SHADES, UNKNOWN
from game.window.grid.colours import palette, scenery
from game.window.grid.look import GridFrame
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import exact, short
from sim.grid.board import Board

LEGEND_HEIGHT = 36
BAR_WIDTH = 96
TALL_STAGE = 330
UNPAID_EPISODES = 5
"""Episodes without a reward, before that is pointed out."""
UNREWARDED = "No reward yet, so every value is still 0."
ADVICE = " Fast-forward (F), or drag the flag closer."


def legend_height(board: Board, frame: GridFrame, stage: FRect) -> float:
    """In a race or a tour, a low stage has none if that would make its cells smaller."""
    spare = stage.h - 50 - (stage.w - 20) * board.height / board.width
    return LEGEND_HEIGHT * (
        stage.h >= TALL_STAGE or spare >= LEGEND_HEIGHT or not (frame.racing or frame.tour)
    )


def draw_legend(ui: Ui, frame: GridFrame, layers: Set[str], rect: FRect, index: int) -> None:
    theme, y, right = ui.theme, rect.centery - 2, rect.right - 10
    ui.fill(rect, scenery(theme).sky)
    x, sheet = rect.x + 14, frame.known.overview.sheets[index]
    if _unrewarded(frame, index):
        text = UNREWARDED + ADVICE * (ui.width(UNREWARDED + ADVICE, 12.5, True) < right - x)
        x = ui.text(text, (x, y), 12.5, theme.warn, bold=True).right + 10
    elif "unpainted" not in layers and (sheet.beliefs or any(sheet.shades)):
        x = _colours(ui, frame, "moves" in layers, FRect(x, y, right - x, 0), index)
    buttons = [("Four moves", "Q", "moves" in layers), ("True values", "O", "truth" in layers)]
    if len(frame.picture.entrants[0].parts) > 1:
        buttons.append(("Risk", "W", "unfenced" not in layers))
    if (
        frame.bare
        or frame.tour
        or frame.racing
        or x + sum(ui.button_width(text) + 4 for text, *_ in buttons) > right
    ):
        return
    for text, key, on in reversed(buttons):
        place = FRect(0, y - 12, ui.button_width(text), 24).move_to(right=right)
        tip = f"{frame.keys[key].about} ({key})"
        right = (
            ui.button(place, text, bound(frame.do.press, key), lit=theme.accent if on else None, tip=tip).left
            - 4
        )


def _colours(ui: Ui, frame: GridFrame, moves: bool, line: FRect, index: int) -> float:
    """Gives where it ends."""
    theme, overview, (x, y) = ui.theme, frame.known.overview, line.topleft
    scale, colours, shades = overview.scale, palette(ui.theme), overview.sheets[index].shades
    thing, symbol = ("move", "Q") if moves else ("cell", "V")
    name = f"True value, {symbol}*" if overview.truth else f"A {thing}'s value, {symbol}"
    x = ui.text(name, (x, y), 12.5, bold=True).right + 12
    swatches = [(UNKNOWN, "still 0")]
    if overview.endless:
        swatches = [(SHADES[-1], "∞: a reward can be collected for ever")]
    else:
        x = ui.text("≤ " * moves + short(scale.low), (x, y), 12, theme.muted).right + 6
        pitch = BAR_WIDTH / len(SHADES)
        for number, shade in enumerate(SHADES):
            ui.fill(FRect(x + number * pitch, y - 5, pitch, 10), colours[shade])
        x = ui.text(short(scale.high), (x + BAR_WIDTH + 6, y), 12, theme.muted).right + 14
    if math.isfinite(scale.fall) and (moves or FAR_BELOW in shades or not (frame.racing or frame.tour)):
        swatches.insert(0, (FAR_BELOW, f"{exact(scale.fall)} or worse"))
    elif FAR_BELOW in shades:
        swatches.insert(0, (FAR_BELOW, "−∞"))
    for shade, text in swatches:
        if x + 17 + ui.width(text, 12) < line.right:
            ui.box(FRect(x, y - 6, 12, 12), colours[shade], 3)
            x = ui.text(text, (x + 17, y), 12, theme.muted).right + 10
    return x


def _unrewarded(frame: GridFrame, index: int) -> bool:
    overview, entrant = frame.known.overview, frame.known.entrants[index]
    sheet, paid = overview.sheets[index], any(entrant.curve.total_reward)
    zeros = sheet.beliefs and not any(any(belief.action_values) for belief in sheet.beliefs.values())
    waited = frame.known.moment[0] >= UNPAID_EPISODES and not entrant.tally.episodes.get("goal")
    return bool(waited and zeros and not (paid or overview.truth or any(sheet.shades)))
