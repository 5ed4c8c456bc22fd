"""The band of large words under the projector view: the tour's caption, or why the agent did what it did."""

from pygame import FRect

from game.window.dialogs.menus import tour_menu
from game.window.frame import Frame, Prediction, TourPage
from game.window.ui.widgets import Ui, bound
from game.window.view import WorldView
from sprites.theme import Colour

CAPTION_SIZE = 19
LEAST_CAPTION_ROOM = FRect(0, 0, 872, 54)
"""In layout units, in a window of any size."""
CHOICES_HEIGHT = 42


def band_height(frame: Frame) -> float:
    if frame.tour and not frame.editing:
        return 100 + CHOICES_HEIGHT * _shows_choices(frame.tour.prediction)
    return 66 if frame.projector and not (frame.racing or frame.enlarged) else 0


def _shows_choices(prediction: Prediction | None) -> bool:
    return prediction is not None and (prediction.open or prediction.answer is not None)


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
        title, room = tour.title, rect.right - 528 - left
        right = ui.text(title, (left, rect.y + 19), 13, theme.accent, bold=True, room=room).right
        ui.paragraph(tour.caption, FRect(rect.x + 16, rect.y + 36, rect.w - 32, 54), CAPTION_SIZE)
        if tour.prediction and _shows_choices(tour.prediction):
            _choices(ui, frame, tour.prediction, FRect(rect.x + 16, rect.y + 95, rect.w - 32, 36))
        flag, colour = _flag(ui, tour)
        if flag:
            at = right + 10 + ui.tag_rect(flag, (0, 0), 11).w / 2, rect.y + 19
            ui.tag(flag, at, colour, theme.on_colour, 11)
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
    tours = place.move(-192, 0)
    ui.button(tours, "Tours", lambda: frame.do.open(tour_menu(frame, tours)), tip="Choose another tour")
    if tour.progress is not None:
        ui.box(
            FRect(rect.x + 16, rect.bottom - 7, max((rect.w - 32) * tour.progress, 3), 3), theme.hover, 1.5
        )


def _flag(ui: Ui, tour: TourPage) -> tuple[str, Colour]:
    theme, prediction = ui.theme, tour.prediction
    if prediction is None or (tour.flag and not prediction.open):
        return tour.flag, theme.warn
    choices, guess, still_open, answer = prediction
    if still_open:
        return tour.flag if guess is None else "Page Down finds out", theme.warn
    if answer and answer.right is None:
        return "The run has not decided it", theme.warn
    if guess is None:
        return "", theme.warn
    if answer:
        return ("You were right", theme.good) if guess == answer.right else ("Not this time", theme.bad)
    said = choices[guess] if ui.width(choices[guess], 11, True) < 170 else str(guess + 1)
    return f"You said: {said}", theme.accent


def _choices(ui: Ui, frame: Frame, prediction: Prediction, row: FRect) -> None:
    theme, (choices, guess, still_open, answer) = ui.theme, prediction
    width = (row.w + 8) / len(choices)
    for index, choice in enumerate(choices):
        place = FRect(row.x + index * width, row.y, width - 8, row.h)
        hovered = still_open and ui.hotspot(choice, place, bound(frame.do.guess, index))
        right = answer is not None and index == answer.right
        wrong = answer is not None and answer.right is not None
        lit = theme.good if right else None if index != guess else theme.bad if wrong else theme.accent
        ui.box(place, lit or (theme.hover if hovered else theme.raised), 8)
        ink = theme.on_colour if lit else theme.text if still_open else theme.muted
        mark = place.x + 20, place.centery
        if answer and lit in (theme.good, theme.bad):
            ui.sprite("tick" if right else "close", mark, 15, ink)
        else:
            ui.text(str(index + 1), mark, 16, ink if lit else theme.accent, "center", bold=True)
        ui.text(choice, (place.x + 38, place.centery), 16, ink, bold=True, room=place.w - 46)
