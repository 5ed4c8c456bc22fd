"""One frame: which panels there are, and where."""

from pygame import FRect

from game.session import interventions, opening
from game.window.frame import Frame, Panel
from game.window.panels.bars import hint_bar, top_bar
from game.window.panels.captions import caption_band
from game.window.panels.curves import outcomes_chart, steps_chart
from game.window.panels.scoreboard import scoreboard
from game.window.panels.stage import draw_stage
from game.window.ui.layout import GAP, cut_bottom, cut_right
from game.window.ui.widgets import Ui, bound
from game.window.view import WorldView

DESK = (1280, 720)
HALL = (924, 520)
"""The least room in layout units. The projector view has less, so all in it is larger."""
SIDE = 420


def scale_for(size: tuple[int, int], frame: Frame) -> float:
    least = HALL if _for_a_hall(frame) else DESK
    return min(size[0] / least[0], size[1] / least[1])


def draw_screen(ui: Ui, frame: Frame, view: WorldView) -> object:
    """Gives what the first stage had in view."""
    ui.surface.fill(ui.theme.page)
    hall = _for_a_hall(frame)
    top_bar(ui, frame, FRect(GAP, 0, ui.area.w - 2 * GAP, 50), few=hall)
    body = FRect(GAP, 50, ui.area.w - 2 * GAP, ui.area.h - 50 - (GAP if hall else 36))
    stages = (_hall if hall else _desk)(ui, frame, view, body)
    in_view = _stages(ui, frame, view, stages)
    if not (hall or frame.messages):
        hint_bar(ui, frame, FRect(GAP, body.bottom + 2, body.w, 32))
    for in_front in ui.in_front:
        in_front()
    if frame.dialog:
        frame.dialog(ui, frame)
    # In place of the hints where there are any, so that the world stays in view.
    _messages(ui, frame, stages.inflate(0, -12) if hall else ui.area.inflate(-200, -4))
    ui.tooltip()
    return in_view


def _for_a_hall(frame: Frame) -> bool:
    return (frame.projector or frame.tour is not None) and not frame.editing


def _desk(ui: Ui, frame: Frame, view: WorldView, body: FRect) -> FRect:
    """Draws the panels, and gives the room that is left for the stages. So does `_hall`."""
    charts: list[Panel] = [outcomes_chart, steps_chart if frame.racing else view.second_chart()]
    if frame.racing and not frame.editing:
        body, below = cut_bottom(body, max(body.h * 0.28, 176))
        _row(ui, frame, below, charts if _spare_stage(frame, view) else [*charts, scoreboard])
        return body
    body, side = cut_right(body, SIDE)
    body, below = cut_bottom(body, max(body.h * 0.25, 160))
    _row(ui, frame, below, charts)
    _editor(ui, frame, view, side) if frame.editing else view.draw_cards(ui, frame, side)
    return body


def _hall(ui: Ui, frame: Frame, view: WorldView, body: FRect) -> FRect:
    body, band = cut_bottom(body, 100 if frame.tour else 0 if frame.racing else 66)
    if len(frame.picture.entrants) > 2:
        body, below = cut_bottom(body, max(body.h * 0.36, 132))
        _row(ui, frame, below, [outcomes_chart, steps_chart if _spare_stage(frame, view) else scoreboard])
    elif frame.tour and (panel := view.panel(frame.tour.panel)):
        body, side = cut_right(body, 380)
        panel(ui, frame, side)
    else:
        body, side = cut_right(body, 340 if frame.racing else 300)
        above, below = cut_bottom(side, (side.h - GAP) / 2)
        outcomes_chart(ui, frame, above)
        (scoreboard if frame.racing else view.second_chart())(ui, frame, below)
    if band.h:
        caption_band(ui, frame, view, band)
    return body


def _spare_stage(frame: Frame, view: WorldView) -> bool:
    return len(frame.picture.entrants) == 3 and view.spare_stage


def _stages(ui: Ui, frame: Frame, view: WorldView, rect: FRect) -> object:
    count, (wide, high) = len(frame.picture.entrants) + _spare_stage(frame, view), view.shape(frame.picture)
    # One row or two: whichever shows the world larger.
    rows = max(
        (1,) if count % 2 else (1, 2), key=lambda n: min(rect.w * n / count / wide, (rect.h / n - 44) / high)
    )
    columns, in_view = count // rows, []
    width, height = (rect.w + GAP) / columns, (rect.h + GAP) / rows
    for index in range(count):
        place = FRect(
            rect.x + index % columns * width, rect.y + index // columns * height, width - GAP, height - GAP
        )
        if index < len(frame.picture.entrants):
            in_view.append(draw_stage(ui, frame, view, place, index))
        else:
            scoreboard(ui, frame, place)
    return in_view[0]


def _row(ui: Ui, frame: Frame, rect: FRect, panels: list[Panel]) -> None:
    width = (rect.w + GAP) / len(panels)
    for index, panel in enumerate(panels):
        panel(ui, frame, FRect(rect.x + index * width, rect.y, width - GAP, rect.h))


def _editor(ui: Ui, frame: Frame, view: WorldView, rect: FRect) -> None:
    picture, room = frame.picture, ui.card(rect, frame.terms.editor_title, "learning goes on")
    room, foot = cut_bottom(room.move(0, 4).inflate(0, -8), 30)
    view.draw_editor(ui, frame, room)
    ui.button(
        FRect(foot.x, foot.y, 64, 30),
        "Undo",
        bound(frame.do.ask, interventions.undo) if picture.can_undo else None,
    )
    ui.button(
        FRect(foot.x + 68, foot.y, 64, 30),
        "Redo",
        bound(frame.do.ask, interventions.undo, True) if picture.can_redo else None,
    )
    ui.button(
        FRect(foot.x + 136, foot.y, 176, 30),
        "Save as a scenario file",
        bound(frame.do.ask, opening.save_scenario),
    )
    ui.button(FRect(foot.right - 72, foot.y, 72, 30), "Done", bound(frame.do.press, "E"), lit=ui.theme.accent)


def _messages(ui: Ui, frame: Frame, over: FRect) -> None:
    bottom = over.bottom
    for message in reversed(frame.messages):
        width = min(ui.width(message.text, 13.5) + 2, over.w - 60)
        lines = min(len(ui.wrapped(message.text, width, 13.5)), 7)
        box = FRect(0, 0, width + 28, lines * 18.5 + 12).move_to(midbottom=(over.centerx, bottom))
        ui.framed(box, ui.theme.card, ui.theme.bad if message.error else ui.theme.accent, 9, 1.5)
        ui.paragraph(message.text, box.inflate(-28, -12), 13.5)
        ui.hotspot("message", box, frame.do.dismiss_messages)
        bottom = box.top - 6
