"""The card on a learner's latest update: its rule in symbols, in words and in the record's own numbers."""

from collections.abc import Sequence

from pygame import FRect

from game.window.frame import Frame
from game.window.panels.network_update import explained_update
from game.window.ui.formula import ROW_HEIGHT, Equation, Term, draw_equation
from game.window.ui.widgets import Ui
from game.window.ui.words import exact, figure, operand, reward_text, without_exponents
from learners.general.networked import Gathering
from learners.general.tabular import Lesson
from learners.training.records import Step
from sim.words import counted
from sprites.theme import Theme

HEIGHT = 268
FUTURES = {
    "q": ("max Q(S′, a)", "best next move"),
    "sarsa": ("Q(S′, A′)", "the next move"),
    "expected-sarsa": ("𝔼 Q(S′, a)", "mean next move"),
}


def update_card(ui: Ui, frame: Frame, rect: FRect) -> None:
    step = frame.known.entrants[0].decision
    lesson_card(ui, frame, rect, step, what_it_did(step) if step else "")


def what_it_did(step: Step) -> str:
    lived = step.experience
    who = "The supervisor" if step.vetoed else "You" if step.by_hand else "It"
    how = " at random" * (step.proposal.explored and not step.vetoed)
    paid = f"The move {'failed, and ' * lived.failed}paid {reward_text(lived.reward)}"
    return f"{who} chose {lived.view.action_name(lived.action)}{how}. {paid}."


def lesson_card(ui: Ui, frame: Frame, rect: FRect, step: Step | None, said: str, more: str = "") -> None:
    """`said` tells of the step in its world's words, and `more` is what that world adds to an update."""
    learner, equations = frame.known.entrants[0].parts[0], []
    note = f"{learner.title}: {learner.about}."
    if step and isinstance(step.lesson, Lesson):
        equations, note = update_equations(step.lesson, ui.theme), f"{_note(step, step.lesson)} {more}"
        if (told := step.told) and told.failed:
            vetoed = told.view.action_name(told.action).capitalize()
            said = f"{vetoed} was vetoed, so it learns that move as a failure."
    elif step and isinstance(step.lesson, Gathering):
        said, equations, how = explained_update(step.lesson, ui.theme)
        note = how or note
    equations_card(ui, frame, rect, said or "Its next move will show here.", equations, note)


def equations_card(
    ui: Ui, frame: Frame, rect: FRect, said: str, equations: Sequence[Equation], note: str
) -> None:
    room = ui.card(rect, "The update", frame.known.entrants[0].parts[0].title)
    spare = min(max(room.h - (HEIGHT - 46), 0) / 20, 18)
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
        ui.paragraph(note, FRect(room.x, y, room.w, room.bottom - y + 4), 12.5 + spare / 12, ui.theme.muted)
    else:
        ui.note(note, FRect(room.x, y, room.w, room.bottom - y - 30))


def update_equations(lesson: Lesson, theme: Theme) -> list[Equation]:
    """The target, and then the value's move towards it."""
    update, rule, mine, ahead = lesson.update, lesson.rule, theme.warn, theme.entrants[1]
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


def _note(step: Step, lesson: Lesson) -> str:
    if lesson.rule == "monte-carlo":
        ending = "A veto ends its walk, as a failure would. " * bool(step.told and not step.outcome)
        others = counted(len(lesson.replayed), "other state")
        return f"{ending}A is the walk's first move." + f" Then {others} learned." * bool(lesson.replayed)
    taught = step.told or step.experience
    note = f"A is “{taught.view.action_name(taught.action)}”"
    if step.told and step.told.failed:
        note += f". R is what failures have paid{', and nothing follows one' * taught.terminal}."
    elif step.told:
        note += ". It was vetoed before any failure, so it is credited with what followed."
    elif taught.terminal:
        note += ". That was the end, so nothing more is to come."
    elif lesson.next_index is not None:
        note += f", and A′ is “{taught.after.action_name(taught.after.actions[lesson.next_index])}”."
    else:
        note += "."
    note += f" The change is shared among {lesson.tiles} tiles, so states nearby learn too." * bool(
        lesson.tiles
    )
    return note + f" Then it replayed {counted(len(lesson.replayed), 'move')}." * bool(lesson.replayed)
