"""A formula in symbols, in numbers and in words, and the temporal-difference update as one."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure, operand
from learners.td import Update
from sprites.theme import Colour, Theme

ROW_HEIGHT = 68
FUTURES = {
    "q": ("max Q(S′, a)", "best next move"),
    "sarsa": ("Q(S′, A′)", "the next move"),
    "expected-sarsa": ("𝔼 Q(S′, a)", "mean next move"),
}


class Term(NamedTuple):
    symbol: str
    number: str
    words: str = ""
    colour: Colour | None = None


Equation = Sequence[Term | str]
"""Terms, and the signs between them."""


def update_equations(update: Update, rule: str, theme: Theme) -> list[Equation]:
    """The target, and then the value's move towards it."""
    mine, ahead = theme.warn, theme.entrants[1]
    name, target = (
        "G" if rule == "monte-carlo" else "target",
        update.reward + update.gamma * update.future,
    )
    moved: Equation = [
        Term("Q(S, A)", figure(update.after), "new value", mine),
        "←",
        Term("Q(S, A)", figure(update.before), "old value"),
        "+",
        Term("α", exact(update.alpha), "rate"),
        "× (",
        Term(name, figure(target), "found", theme.accent),
        "−",
        Term("Q(S, A)", operand(update.before), "old value"),
        ")",
    ]
    aimed: list[Term | str] = [Term(name, figure(target), "what it found", theme.accent), "="]
    if rule == "monte-carlo":
        return [
            [*aimed, Term("R₁ + γ R₂ + γ² R₃ + …", figure(update.reward), "all the rewards that followed")],
            moved,
        ]
    symbol, words = FUTURES[rule]
    aimed += [Term("R", exact(update.reward), "reward"), "+", Term("γ", exact(update.gamma), "discount"), "×"]
    return [[*aimed, Term(symbol, figure(update.future), words, ahead)], moved]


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
