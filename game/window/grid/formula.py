"""The card on the latest update: its rule in symbols, in words and in the record's own numbers."""

from pygame import FRect

from game.session.grid.picture import BestMove
from game.window.grid.look import GridFrame
from game.window.grid.words import ARROWS, sweep_sentence, what_happened
from game.window.panels.update import equations_card, lesson_card
from game.window.ui.formula import Equation, Term
from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure
from learners.general.tabular import Lesson
from learners.grid.planners import Sweep
from learners.training.grid.loop import MoveRecord, SweepRecord
from sim.grid.observation import DIRECTIONS
from sprites.theme import Theme


def update_card(ui: Ui, frame: GridFrame, rect: FRect) -> None:
    scene = frame.known.entrants[0].scene
    record = scene.latest
    if isinstance(record, SweepRecord) and scene.backup:
        note = "The example is the cell framed in gold, whose value moved most."
        equations = _sweep(record.sweep, scene.backup, ui.theme)
        equations_card(ui, frame, rect, sweep_sentence(record.sweep), equations, note)
    elif not isinstance(record, MoveRecord):
        lesson_card(ui, frame, rect, None, "")
    elif scene.plans:
        note = "It is given the rules, and its plan is finished. Now it only follows the arrows."
        equations_card(ui, frame, rect, what_happened(record), (), note)
    else:
        lesson_card(ui, frame, rect, record, what_happened(record), _frames(record))


def _frames(record: MoveRecord) -> str:
    """Which cells the update is about."""
    taught = record.told or record.experience
    if not isinstance(record.lesson, Lesson):
        return ""
    if taught.terminal or record.lesson.rule == "monte-carlo":
        return "S is framed in gold."
    return f"S is framed in gold, and S′ {'too' if taught.after.cell == record.cell else 'in pink'}."


def _sweep(sweep: Sweep, backup: BestMove, theme: Theme) -> list[Equation]:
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
