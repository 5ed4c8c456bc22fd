"""The card on the latest update: its rule in symbols, in words and in the record's own numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.session.grid.picture import Backup
from game.window.grid.look import GridFrame
from game.window.grid.words import ARROWS, exact, figure, operand, place, sweep_sentence, what_happened
from game.window.ui.widgets import Ui
from learners.grid.records import Lesson, Sweep
from learners.training.grid.records import MoveRecord, SweepRecord
from sim.grid.observation import DIRECTIONS
from sim.words import counted
from sprites.theme import Colour, Theme

HEIGHT = 268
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


def update_card(ui: Ui, frame: GridFrame, rect: FRect) -> None:
    entrant, theme = frame.known.entrants[0], ui.theme
    record, backup, robot = entrant.scene.latest, entrant.scene.backup, entrant.parts[0]
    room = ui.card(rect, "The update", robot.title)
    equations: list[Equation] = []
    if isinstance(record, SweepRecord) and backup:
        said, equations = sweep_sentence(record.sweep), _sweep(record.sweep, backup, theme)
        note = f"The example is {place(record.sweep.cell)}, whose value moved most."
    elif isinstance(record, MoveRecord) and record.lesson:
        said, equations = what_happened(record), _lesson(record.lesson, theme)
        note = _note(record, record.lesson)
    else:
        said = what_happened(record) if isinstance(record, MoveRecord) else "Its next step will show here."
        note = f"{robot.title}: {robot.about}."
        if entrant.scene.plans and record:
            note = "It is given the rules, and its plan is finished. Now it only follows the arrows."
    spare = min(max(room.h - (HEIGHT - 46), 0) / 4, 18)
    ui.paragraph(said, FRect(room.x, room.y, room.w, 40 + spare), 14.5 + spare / 8)
    y = room.y + 44 + spare
    for equation in equations:
        _draw_equation(ui, equation, FRect(room.x, y, room.w, ROW_HEIGHT))
        y += ROW_HEIGHT + 4 + spare
    if equations:
        ui.paragraph(note, FRect(room.x, y, room.w, room.bottom - y + 4), 12.5 + spare / 12, theme.muted)
    else:
        ui.note(note, FRect(room.x, y, room.w, room.bottom - y - 30))


def _lesson(lesson: Lesson, theme: Theme) -> list[Equation]:
    update, mine, ahead = lesson.update, theme.warn, theme.entrants[1]
    name, target = (
        "G" if lesson.rule == "monte-carlo" else "target",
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
    if lesson.rule == "monte-carlo":
        return [
            [*aimed, Term("R₁ + γ R₂ + γ² R₃ + …", figure(update.reward), "all the rewards that followed")],
            moved,
        ]
    symbol, words = FUTURES[lesson.rule]
    aimed += [Term("R", exact(update.reward), "reward"), "+", Term("γ", exact(update.gamma), "discount"), "×"]
    return [[*aimed, Term(symbol, figure(update.future), words, ahead)], moved]


def _note(record: MoveRecord, lesson: Lesson) -> str:
    parts = [f"S is {place(lesson.cell)} and A is {DIRECTIONS[lesson.action]}."]
    if lesson.rule == "monte-carlo":
        others = counted(len(lesson.replayed), "other cell")
        return f"{parts[0]} {others} of the episode learned in the same way."
    if record.vetoed:
        penalty = record.experience.penalty
        parts.append(
            f"A was vetoed, and is credited with what followed{f', less {exact(penalty)}' * bool(penalty)}."
        )
    elif record.experience.terminal:
        parts.append("The episode is over, so nothing more is to come.")
    else:
        following = "" if lesson.next_action is None else f" and A′ is {DIRECTIONS[lesson.next_action]}"
        parts.append(f"S′ is {place(record.experience.after.cell)}{following}.")
    if lesson.replayed:
        parts.append(f"Then it replayed {counted(len(lesson.replayed), 'move')} from memory, which twinkle.")
    return " ".join(parts)


def _sweep(sweep: Sweep, backup: Backup, theme: Theme) -> list[Equation]:
    mean, sign = ("mean ", "𝔼 ") if len(backup.landings) > 1 else ("", "")
    best: Equation = [
        Term(
            f"Q(s, {ARROWS[backup.action]})",
            figure(sweep.action_values[backup.action]),
            "best move",
            theme.accent,
        ),
        "=",
        Term(f"{sign}r", figure(backup.reward) if mean else exact(backup.reward), f"{mean}reward"),
        "+",
        Term("γ", exact(sweep.gamma), "discount"),
        "×",
        Term(f"{sign}V(s′)", figure(backup.future), f"{mean}next cell", theme.entrants[1]),
    ]
    moves = [
        Term(
            f"Q(s, {ARROWS[action]})",
            figure(value),
            DIRECTIONS[action],
            theme.accent if action == backup.action else None,
        )
        for action, value in enumerate(sweep.action_values)
    ]
    choice = "← 𝔼π (" if sweep.rule == "evaluation" else "← max ("
    return [best, [Term("V(s)", figure(sweep.after), "new value", theme.warn), choice, *moves, ")"]]


def _draw_equation(ui: Ui, equation: Equation, rect: FRect) -> None:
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
