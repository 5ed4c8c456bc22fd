"""A file that can be read in several ways. Each world that reads such files registers a dialog here."""

from functools import singledispatch

from game.session.showing.picture import Question
from game.window.frame import Dialog, Frame
from game.window.ui.widgets import Ui


@singledispatch
def question_dialog(doubt: object, question: Question) -> Dialog:
    def draw(ui: Ui, frame: Frame) -> None:
        room = ui.dialog("This file can be read in several ways", (620, 170), frame.do.close)
        ui.paragraph(f"`giveway check` says how to settle it for {question.path.name}.", room)

    return draw
