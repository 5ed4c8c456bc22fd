"""The band of large words under the projector view: the tour's caption, or why the agent did what it did."""

from pygame import FRect

from game.window.frame import Frame, TourPage
from game.window.ui.widgets import Ui, bound
from game.window.view import WorldView

CAPTION_SIZE = 19
LEAST_CAPTION_ROOM = FRect(0, 0, 872, 54)
"""In layout units, in a window of any size."""


def band_height(frame: Frame) -> float:
    if frame.tour and not frame.editing:
        return 100
    return 66 if frame.projector and not (frame.racing or frame.enlarged) else 0


def caption_band(ui: Ui, frame: Frame, view: WorldView, rect: FRect) -> None:
    ui.box(rect, ui.theme.card, 10)
    if frame.tour:
        _tour(ui, frame, frame.tour, rect)
    else:
        ui.paragraph(view.sentence(frame), rect.inflate(-32, -14), CAPTION_SIZE)


def _tour(ui: Ui, frame: Frame, tour: TourPage, rect: FRect) -> None:
    theme = ui.theme
    count = f"{tour.number} of {tour.chapters}  ·  "
    left = ui.text(count, (rect.x + 16, rect.y + 19), 13, theme.accent, bold=True).right
    with ui.lettered(tour.faces):
        title, room = tour.title, rect.right - 464 - left
        right = ui.text(title, (left, rect.y + 19), 13, theme.accent, bold=True, room=room).right
        ui.paragraph(tour.caption, FRect(rect.x + 16, rect.y + 36, rect.w - 32, rect.h - 46), CAPTION_SIZE)
    if flag := tour.flag:
        ui.tag(
            flag,
            (right + 10 + ui.tag_rect(flag, (0, 0), 11).w / 2, rect.y + 19),
            theme.warn,
            theme.on_colour,
            11,
        )
    place = FRect(rect.right - 70, rect.y + 7, 60, 24)
    waiting = theme.accent if tour.waits else None
    ui.button(place, "Next", bound(frame.do.press, "Page Down"), lit=waiting, tip="Page Down")
    ui.button(place.move(-64, 0), "Back", bound(frame.do.press, "Page Up"), tip="Page Up")
    ui.button(
        place.move(-128, 0),
        "Loop",
        bound(frame.do.press, "L"),
        lit=theme.good if tour.looping else None,
        tip="Run unattended (L)",
    )
    if tour.progress is not None:
        ui.box(
            FRect(rect.x + 16, rect.bottom - 7, max((rect.w - 32) * tour.progress, 3), 3), theme.hover, 1.5
        )
