"""A file that only the user can say how to open. A world that has such files registers a dialog here."""

from functools import singledispatch

from pygame import FRect

from game.session.calls import opening
from game.session.showing.picture import Question
from game.window.frame import Dialog, Frame
from game.window.ui.widgets import Ui
from learners.training.saves import NamedCode


@singledispatch
def question_dialog(doubt: object, question: Question) -> Dialog:
    def draw(ui: Ui, frame: Frame) -> None:
        room = ui.dialog("This file can be read in several ways", (620, 170), frame.do.close)
        ui.paragraph(f"`giveway check` says how to settle it for {question.path.name}.", room)

    return draw


@question_dialog.register
def _trust(doubt: NamedCode, question: Question) -> Dialog:
    def draw(ui: Ui, frame: Frame) -> None:
        def agree() -> None:
            frame.do.close()
            frame.do.ask(opening.resume, question.path, doubt.code)

        room = ui.dialog("This saved run needs code", (620, 220), frame.do.close)
        text = (
            f"To go on with {question.path.name}, Giveway must run {doubt.code}. "
            "Code can do anything that you can do on this computer, so run it only if you trust it."
        )
        ui.paragraph(text, FRect(room.topleft, (room.w, room.h - 44)), 14.5)
        place = FRect(room.x, room.bottom - 32, 130, 32)
        ui.button(place, "Run the code", agree)
        ui.button(place.move(138, 0), "Leave it", frame.do.close, lit=ui.theme.accent)

    return draw
