"""The card on the latest update: its rule in symbols, in words and in the record's own numbers."""

from pygame import FRect

from game.session.grid.picture import Backup
from game.window.grid.look import GridFrame
from game.window.grid.words import ARROWS, sweep_sentence, what_happened, without_exponents
from game.window.ui.formula import ROW_HEIGHT, Equation, Term, draw_equation, update_equations
from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure
from learners.grid.records import Lesson, Sweep
from learners.training.grid.records import MoveRecord, SweepRecord
from sim.grid.observation import DIRECTIONS
from sim.words import counted
from sprites.theme import Theme

HEIGHT = 268


def update_card(ui: Ui, frame: GridFrame, rect: FRect) -> None:
    entrant, theme = frame.known.entrants[0], ui.theme
    record, backup, robot = entrant.scene.latest, entrant.scene.backup, entrant.parts[0]
    room = ui.card(rect, "The update", robot.title)
    equations: list[Equation] = []
    if isinstance(record, SweepRecord) and backup:
        said, equations = sweep_sentence(record.sweep), _sweep(record.sweep, backup, theme)
        note = "The example is the cell framed in gold, whose value moved most."
    elif isinstance(record, MoveRecord) and record.lesson:
        said, equations = (
            what_happened(record),
            update_equations(record.lesson.update, record.lesson.rule, theme),
        )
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
        plain = [
            part if isinstance(part, str) else part._replace(number=without_exponents(part.number))
            for part in equation
        ]
        draw_equation(ui, plain, FRect(room.x, y, room.w, ROW_HEIGHT))
        y += ROW_HEIGHT + 4 + spare
    if equations:
        ui.paragraph(note, FRect(room.x, y, room.w, room.bottom - y + 4), 12.5 + spare / 12, theme.muted)
    else:
        ui.note(note, FRect(room.x, y, room.w, room.bottom - y - 30))


def _note(record: MoveRecord, lesson: Lesson) -> str:
    parts = [f"S is framed in gold, and A is {DIRECTIONS[lesson.action]}."]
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
        where = "the same cell" if record.experience.after.cell == lesson.cell else "in pink"
        parts.append(f"S′ is {where}{following}.")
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
