"""One frame: which panels there are, and where."""

from collections.abc import Callable

from pygame import FRect, Surface

from game.session import meddling, opening
from game.session.picture import MazeScene, Message
from game.window import actions
from game.window.app import App, Editor
from game.window.bars import hint_bar, top_bar
from game.window.captions import caption_band
from game.window.crossing.decision import decision_card
from game.window.crossing.editor import road_editor
from game.window.crossing.tree_card import tree_card
from game.window.curves import junction_chart, outcomes_chart, steps_chart
from game.window.maze.cards import belief_cards, update_card
from game.window.maze.editor import maze_editor
from game.window.race import scoreboard
from game.window.stage import draw_stage
from game.window.widgets import Ui, bound
from sim.crossing.road import Road

Panel = Callable[[Ui, App, FRect], None]

DESK = (1280, 720)
HALL = (924, 520)
"""The least room in layout units. The projector view has less, so all in it is larger."""
GAP = 10
SIDE = 420


def scale_for(size: tuple[int, int], app: App) -> float:
    least = HALL if _for_a_hall(app) else DESK
    return min(size[0] / least[0], size[1] / least[1])


def draw(surface: Surface, app: App) -> Ui:
    ui = Ui(surface, scale_for(surface.size, app), app.theme, app.pointer)
    app.pointer.begin_frame()
    surface.fill(app.theme.page)
    hall = _for_a_hall(app)
    top_bar(ui, app, FRect(GAP, 0, ui.area.w - 2 * GAP, 50), few=hall)
    body = FRect(GAP, 50, ui.area.w - 2 * GAP, ui.area.h - 50 - (GAP if hall else 36))
    if hall:
        stages = _hall(ui, app, body)
    else:
        stages = _desk(ui, app, body)
        if not (app.messages or app.unkept):
            hint_bar(ui, app, FRect(GAP, body.bottom + 2, body.w, 32))
    for in_front in ui.in_front:
        in_front()
    if app.overlay:
        app.overlay(ui, app)
    # In place of the hints where there are any, so that the world stays in view.
    _messages(ui, app, stages.inflate(0, -12) if hall else ui.area.inflate(-200, -4))
    ui.tooltip()
    app.stale = False
    return ui


def _for_a_hall(app: App) -> bool:
    return (app.projector or app.touring) and not app.editor


def _desk(ui: Ui, app: App, body: FRect) -> FRect:
    maze = app.picture.world == "maze"
    charts: list[Panel] = [outcomes_chart, junction_chart if maze and not app.racing else steps_chart]
    if app.racing and not app.editor:
        body, below = _cut_bottom(body, max(body.h * 0.28, 176))
        _row(ui, app, below, charts if _spare_stage(app) else [*charts, scoreboard])
        return _stages(ui, app, body)
    body, side = _cut_right(body, SIDE)
    body, below = _cut_bottom(body, max(body.h * 0.25, 160))
    _row(ui, app, below, charts)
    if app.editor:
        _editor(ui, app, app.editor, side)
    else:
        rows = 2 * road.max_change + 1 if isinstance(road := app.picture.scenario, Road) else 3
        above, below = _cut_bottom(side, side.h - GAP - (230 if rows == 3 else 268))
        (update_card if maze else decision_card)(ui, app, above)
        (belief_cards if maze else tree_card)(ui, app, below)
    return _stages(ui, app, body)


def _hall(ui: Ui, app: App, body: FRect) -> FRect:
    body, band = _cut_bottom(body, 100 if app.touring else 0 if app.racing else 66)
    maze = app.picture.world == "maze"
    shown = app.tour.panel if app.tour and app.touring else "curves"
    if len(app.picture.entrants) > 2:
        body, below = _cut_bottom(body, max(body.h * 0.36, 132))
        _row(ui, app, below, [outcomes_chart, steps_chart if _spare_stage(app) else scoreboard])
    elif shown == "tree" and not maze:
        body, side = _cut_right(body, 380)
        tree_card(ui, app, side)
    else:
        body, side = _cut_right(body, 340 if app.racing else 300)
        above, below = _cut_bottom(side, (side.h - GAP) / 2)
        outcomes_chart(ui, app, above)
        (scoreboard if app.racing else junction_chart if maze else steps_chart)(ui, app, below)
    if band.h:
        caption_band(ui, app, band)
    return _stages(ui, app, body)


def _spare_stage(app: App) -> bool:
    """Three roads leave a fourth place, which the scoreboard takes."""
    return len(app.picture.entrants) == 3 and app.picture.world == "crossing"


def _stages(ui: Ui, app: App, rect: FRect) -> FRect:
    count = len(app.picture.entrants) + _spare_stage(app)
    scene = app.picture.entrants[0].scene
    wide, high = (scene.maze.grid.width, scene.maze.grid.height) if isinstance(scene, MazeScene) else (24, 9)
    # One row or two: whichever shows the world larger.
    rows = max(
        (1,) if count % 2 else (1, 2), key=lambda n: min(rect.w * n / count / wide, (rect.h / n - 44) / high)
    )
    columns = count // rows
    width, height = (rect.w + GAP) / columns, (rect.h + GAP) / rows
    for index in range(count):
        place = FRect(
            rect.x + index % columns * width, rect.y + index // columns * height, width - GAP, height - GAP
        )
        if index < len(app.picture.entrants):
            draw_stage(ui, app, place, index)
        else:
            scoreboard(ui, app, place)
    return rect


def _row(ui: Ui, app: App, rect: FRect, panels: list[Panel]) -> None:
    width = (rect.w + GAP) / len(panels)
    for index, panel in enumerate(panels):
        panel(ui, app, FRect(rect.x + index * width, rect.y, width - GAP, rect.h))


def _cut_bottom(rect: FRect, height: float) -> tuple[FRect, FRect]:
    rest = FRect(rect.x, rect.y, rect.w, rect.h - height - GAP * bool(height))
    return rest, FRect(rect.x, rect.bottom - height, rect.w, height)


def _cut_right(rect: FRect, width: float) -> tuple[FRect, FRect]:
    return FRect(rect.x, rect.y, rect.w - width - GAP, rect.h), FRect(
        rect.right - width, rect.y, width, rect.h
    )


def _editor(ui: Ui, app: App, editor: Editor, rect: FRect) -> None:
    picture = app.picture
    room = ui.card(
        rect, "Edit the road" if picture.world == "crossing" else "Edit the maze", "learning goes on"
    )
    room, foot = _cut_bottom(room.move(0, 4).inflate(0, -8), 30)
    if isinstance(picture.scenario, Road):
        road_editor(ui, app, editor, room, picture.scenario)
    else:
        maze_editor(ui, app, editor, room, picture.scenario)
    ui.button(
        FRect(foot.x, foot.y, 64, 30), "Undo", bound(app.ask, meddling.undo) if picture.can_undo else None
    )
    ui.button(
        FRect(foot.x + 68, foot.y, 64, 30),
        "Redo",
        bound(app.ask, meddling.undo, True) if picture.can_redo else None,
    )
    ui.button(
        FRect(foot.x + 136, foot.y, 176, 30), "Save as a scenario file", bound(app.ask, opening.save_scenario)
    )
    ui.button(FRect(foot.right - 72, foot.y, 72, 30), "Done", bound(actions.edit, app), lit=ui.theme.accent)


def _messages(ui: Ui, app: App, over: FRect) -> None:
    bottom = over.bottom
    unkept = [Message(f"Closing now would lose a run. {app.unkept}", True)] if app.unkept else []
    for message in [*(message for message, _ in reversed(app.messages)), *unkept]:
        width = min(ui.width(message.text, 13.5) + 2, over.w - 60)
        lines = min(len(ui.wrapped(message.text, width, 13.5)), 7)
        box = FRect(0, 0, width + 28, lines * 18.5 + 12).move_to(midbottom=(over.centerx, bottom))
        ui.framed(box, ui.theme.card, ui.theme.bad if message.error else ui.theme.accent, 9, 1.5)
        ui.paragraph(message.text, box.inflate(-28, -12), 13.5)
        ui.hotspot("message", box, app.messages.clear)
        bottom = box.top - 6
