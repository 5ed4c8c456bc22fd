"""The band of large words under the projector view: the tour's caption, or why the agent did what it did."""

from pygame import FRect

from game.session.picture import MazeScene
from game.window import keys
from game.window.app import App
from game.window.crossing.stage import shown_step
from game.window.crossing.words import why
from game.window.maze.words import way_names, what_happened
from game.window.tour import Tour
from game.window.tour_text import CAPTION_SIZE
from game.window.widgets import Ui, bound
from game.window.words import percent


def caption_band(ui: Ui, app: App, rect: FRect) -> None:
    ui.box(rect, ui.theme.card, 10)
    if app.tour and app.touring:
        _tour(ui, app, app.tour, rect)
    else:
        ui.paragraph(_sentence(app), rect.inflate(-32, -14), CAPTION_SIZE)


def _sentence(app: App) -> str:
    scene = app.playback.known.entrants[0].scene
    if not isinstance(scene, MazeScene):
        step = shown_step(app, 0)[0]
        return why(step) if step else ""
    record = scene.last_choice
    if record is None or (choice := record.choice) is None:
        return "The robot follows corridors by itself, and chooses at junctions."
    name, before, after = (
        way_names(choice.junction)[choice.way],
        choice.before[choice.way],
        choice.after[choice.way],
    )
    change = (
        f"stays {percent(after)}"
        if percent(before) == percent(after)
        else f"goes from {percent(before)} to {percent(after)}"
    )
    return f"{what_happened(scene, record, choice)} Its chance of going {name} there {change}."


def _tour(ui: Ui, app: App, tour: Tour, rect: FRect) -> None:
    theme, chapters = ui.theme, tour.script.chapters
    count = f"{tour.chapter + 1} of {len(chapters)}  ·  "
    left = ui.text(count, (rect.x + 16, rect.y + 19), 13, theme.accent, bold=True).right
    with ui.lettered(tour.faces):
        title, room = chapters[tour.chapter].title, rect.right - 464 - left
        right = ui.text(title, (left, rect.y + 19), 13, theme.accent, bold=True, room=room).right
        ui.paragraph(
            tour.caption(app), FRect(rect.x + 16, rect.y + 36, rect.w - 32, rect.h - 46), CAPTION_SIZE
        )
    flag = "You have taken over. Page Down goes on" if tour.taken_over else "Predict" if tour.beat.ask else ""
    if flag:
        ui.tag(
            flag,
            (right + 10 + ui.tag_rect(flag, (0, 0), 11).w / 2, rect.y + 19),
            theme.warn,
            theme.on_colour,
            11,
        )
    place = FRect(rect.right - 70, rect.y + 7, 60, 24)
    waiting = theme.accent if tour.waits() else None
    ui.button(place, "Next", bound(keys.press, app, "Page Down"), lit=waiting, tip="Page Down")
    ui.button(place.move(-64, 0), "Back", bound(keys.press, app, "Page Up"), tip="Page Up")
    ui.button(
        place.move(-128, 0),
        "Loop",
        tour.toggle_loop,
        lit=theme.good if tour.looping else None,
        tip="Run unattended (L)",
    )
    if not tour.taken_over and not waiting:
        ui.box(
            FRect(rect.x + 16, rect.bottom - 7, max((rect.w - 32) * tour.progress, 3), 3), theme.hover, 1.5
        )
