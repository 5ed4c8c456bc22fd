"""A formula in symbols, in numbers and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.window.ui.widgets import Ui
from sprites.theme import Colour

ROW_HEIGHT = 68


class Term(NamedTuple):
    symbol: str
    number: str
    words: str = ""
    colour: Colour | None = None


Equation = Sequence[Term | str]
"""Terms, and the signs between them."""


def draw_equation(ui: Ui, equation: Equation, rect: FRect) -> None:
    """Symbols, then numbers, then words, in columns. All shrinks together until it fits."""

    def width(part: Term | str, shrink: float) -> float:
        if isinstance(part, str):
            return ui.width(part, 15 * shrink)
        sizes = ((part.symbol, 14, False), (part.number, 21, True), (part.words, 11.5, False))
        return max(ui.width(text, size * shrink, bold) for text, size, bold in sizes)

    theme, gaps = ui.theme, len(equation) + 1
    shrink = min((rect.w - 8 - 5 * gaps) / sum(width(part, 1) for part in equation), 1)
    widths = [width(part, shrink) for part in equation]
    gap = min((rect.w - sum(widths)) / gaps, 16)
    ui.box(rect, theme.page, 8)
    x = rect.centerx - (sum(widths) + gap * (gaps - 2)) / 2
    for part, wide in zip(equation, widths, strict=True):
        middle, x = x + wide / 2, x + wide + gap
        if isinstance(part, str):
            ui.text(part, (middle, rect.y + 35), 15 * shrink, theme.muted, "center")
        else:
            ui.text(part.symbol, (middle, rect.y + 13), 14 * shrink, part.colour, "center")
            ui.text(part.number, (middle, rect.y + 35), 21 * shrink, part.colour, "center", bold=True)
            ui.text(part.words, (middle, rect.y + 56), 11.5 * shrink, theme.muted, "center")
