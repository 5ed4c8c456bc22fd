"""Before a tour starts: some of its text will not show."""

from dataclasses import dataclass

from pygame import FRect

from game.window.frame import ForAnyWorld, Frame
from game.window.ui.canvas import LINE_HEIGHT
from game.window.ui.widgets import Ui


@dataclass(frozen=True)
class TourWarning(ForAnyWorld):
    problems: list[str]

    def __call__(self, ui: Ui, frame: Frame) -> None:
        lines = sum(len(ui.wrapped(problem, 572)) + 1 for problem in self.problems)
        size = 620, 112 + lines * 14 * LINE_HEIGHT
        room = ui.dialog("Some of this tour's text will not show", size, frame.do.close)
        top = room.y
        for problem in self.problems:
            top = ui.paragraph(problem, FRect(room.x, top, room.w, 100), 14) + 10
        start = FRect(room.right - 130, room.bottom - 30, 130, 30)
        ui.button(start, "Start anyway", frame.do.close, lit=ui.theme.accent, tip="Page Down")
