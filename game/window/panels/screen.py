"""One frame: which panels there are, and where."""

from functools import partial

from pygame import FRect, Surface

from game.session.calls import interventions, opening
from game.window.dialogs.menus import chart_menu
from game.window.frame import DrawPanel, Frame
from game.window.panels.bars import hint_bar, top_bar
from game.window.panels.captions import band_height, caption_band
from game.window.panels.catalogue import STAGE, panels_of
from game.window.panels.curves import outcomes_chart, return_chart, steps_chart
from game.window.panels.scoreboard import scoreboard
from game.window.panels.stage import draw_stages, has_spare_place
from game.window.ui.layout import GAP, cut_bottom, cut_right
from game.window.ui.pointer import Pointer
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
    if frame.screen:
        in_view = frame.screen(ui, frame)
        _messages(ui, frame, ui.area.inflate(-200, -4))
        return in_view
    hall, body = _for_a_hall(frame), ui.area.inflate(-2 * GAP, -2 * GAP)
    if not frame.bare:
        top_bar(ui, frame, FRect(GAP, 0, body.w, 50), panels_of(view) if hall else None)
        body = FRect(GAP, 50, body.w, ui.area.h - 50 - (GAP if hall else 36))
    if not (hall or frame.messages or frame.bare):
        hint_bar(ui, frame, FRect(GAP, body.bottom + 2, body.w, 32))
    body, band = cut_bottom(body, band_height(frame))
    in_view = (_enlarged if frame.enlarged else _hall if hall else _desk)(ui, frame, view, body)
    if band.h:
        caption_band(ui, frame, view, band)
    for in_front in ui.in_front:
        in_front()
    if frame.dialog:
        frame.dialog(ui, frame)
    if not frame.bare:
        # In place of the hints where there are any, so that the world stays in view.
        _messages(ui, frame, body.inflate(0, -12) if hall else ui.area.inflate(-200, -4))
    ui.tooltip()
    return in_view


def _for_a_hall(frame: Frame) -> bool:
    return frame.projector or bool(frame.enlarged)


def _desk(ui: Ui, frame: Frame, view: WorldView, body: FRect) -> object:
    charts: list[DrawPanel] = [partial(_first_chart, view), partial(_second_chart, view)]
    if frame.racing and not frame.editing:
        body, below = cut_bottom(body, max(body.h * 0.28, 176))
        _row(ui, frame, below, charts if has_spare_place(frame, view) else [*charts, scoreboard])
    else:
        body, side = cut_right(body, SIDE)
        body, below = cut_bottom(body, max(body.h * 0.25, 160))
        _row(ui, frame, below, charts)
        _editor(ui, frame, view, side) if frame.editing else view.draw_cards(ui, frame, side)
    return draw_stages(view, ui, frame, body)


def _hall(ui: Ui, frame: Frame, view: WorldView, body: FRect) -> object:
    second, spare = partial(_second_chart, view), has_spare_place(frame, view)
    crowded = len(frame.picture.entrants) > 2
    if frame.tour and (named := panels_of(view).get(frame.tour.panel)):
        if spare:
            return draw_stages(view, ui, frame, body, named.draw)
        body, side = cut_right(body, 380)
        named.draw(ui, frame, side)
    elif not crowded:
        body, side = cut_right(body, 340 if frame.racing else 300)
        above, below = cut_bottom(side, (side.h - GAP) / 2)
        _first_chart(view, ui, frame, above)
        (scoreboard if frame.racing else second)(ui, frame, below)
    elif not (frame.tour and view.spare_stage):  # two rows of stages and a caption leave no room
        body, below = cut_bottom(body, max(body.h * 0.36, 132))
        _row(ui, frame, below, [partial(_first_chart, view), second if spare else scoreboard])
    return draw_stages(view, ui, frame, body)


def _enlarged(ui: Ui, frame: Frame, view: WorldView, body: FRect) -> object:
    _, draw, (width, height) = panels_of(view)[frame.enlarged]
    if frame.enlarged == STAGE:
        return draw(ui, frame, body)
    with ui.magnified(body, min(body.w / width, body.h / height)) as (close_up, rect):
        draw(close_up, frame, rect)
    # A panel may speak of what is in view, so the stages are still laid out, though nothing of them shows.
    return draw_stages(view, Ui(Surface((1, 1)), ui.scale, ui.theme, Pointer()), frame, body)


def _first_chart(view: WorldView, ui: Ui, frame: Frame, rect: FRect) -> None:
    chart = {"outcomes": outcomes_chart, "steps": steps_chart, "return": return_chart}
    chart[view.first_chart(frame.picture)](ui, frame, rect, first=True)


def _second_chart(view: WorldView, ui: Ui, frame: Frame, rect: FRect) -> None:
    panels, names = panels_of(view), [view.second_chart, "steps", "return"]
    # A world's own chart is about one agent.
    titles = {name: panels[name].title for name in names if not (frame.racing and name in view.panels())}
    shown = frame.chart if frame.chart in titles else next(iter(titles))
    panels[shown].draw(ui, frame, rect)
    place = FRect(rect.right - 28, rect.y + 8, 22, 22)
    menu = bound(frame.do.open, chart_menu(frame, titles, shown, place))
    ui.button(place, "Another chart", menu, icon="chevron", turn=90, quiet=True)


def _row(ui: Ui, frame: Frame, rect: FRect, panels: list[DrawPanel]) -> None:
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
