"""One entrant's world, with its counters and whatever the mouse can do there."""

from pygame import FRect

from game.session.picture import MazeScene
from game.window.app import App
from game.window.crossing.editor import lane_picker
from game.window.crossing.stage import draw_crossing
from game.window.maze.camera import LEGIBLE_CELL
from game.window.maze.editor import brush
from game.window.maze.minimap import pan_by_minimap
from game.window.maze.picking import change_bar, pick_and_pan, zoom_buttons
from game.window.maze.stage import draw_maze
from game.window.widgets import Ui
from game.window.words import EPISODE, LETTERS, OUTCOMES, counters
from sim.crossing.road import Road
from sprites.theme import DARK


def draw_stage(ui: Ui, app: App, rect: FRect, index: int) -> None:
    scenario, scene = app.picture.scenario, app.picture.entrants[index].scene
    with ui.clipped(rect):
        if isinstance(scenario, Road):
            street = draw_crossing(ui, app, rect, index, scenario)
            if app.editor:
                lane_picker(ui, app, app.editor, street)
        elif isinstance(scene, MazeScene):
            lens = draw_maze(ui, app, rect, index)
            if app.editor:
                brush(ui, app, app.editor, lens, scenario)
            else:
                pick_and_pan(ui, app, lens, scene)
            if not lens.whole:
                pan_by_minimap(ui, app.view.camera, lens, scene.maze.grid)
            if index == 0:
                app.view.area = lens.area(scene.maze.grid) if lens.cell >= LEGIBLE_CELL else None
            if index == len(app.picture.entrants) - 1:
                zoom_buttons(ui, app, lens)
        _counters(ui, app, rect, index)
    ui.round_off(rect)
    if isinstance(scene, MazeScene) and index == 0:
        ui.in_front.append(lambda: change_bar(ui, app, rect, scene.maze))


def _counters(ui: Ui, app: App, rect: FRect, index: int) -> None:
    picture = app.picture
    entrant = app.playback.known.entrants[index]
    record = picture.entrants[index].scene.record
    episode = (
        f"{EPISODE[picture.world][0].capitalize()} {(record.episode if record else picture.moment[0]) + 1:,}"
    )
    title = f"{LETTERS[index]}  {entrant.title}" if app.racing else episode
    state = "fast-forward" if app.hurrying else "paused" if app.playback.paused and not app.touring else ""
    if picture.departed:
        state = "replay, not as recorded"
    room = rect.w - 20
    if state and index == len(picture.entrants) - 1 and rect.w > 420:
        centre = rect.right - 10 - ui.tag_rect(state, (0, 0), 12).w / 2, rect.y + 23
        room -= (
            ui.tag(
                state,
                centre,
                DARK.warn if app.hurrying else DARK.page,
                DARK.on_colour if app.hurrying else DARK.text,
                12,
            ).w
            + 6
        )
    parts, head = counters(picture.world, entrant), min(ui.width(title, 13, True), room - 20)
    # Where room is short, vetoes go first and successes next: failures are what is being compared.
    while parts and head + ui.width("  ·  ".join(parts), 12.5) + 34 > room:
        del parts[0 if len(parts) == len(OUTCOMES[picture.world]) - (picture.world == "maze") else -1]
    text = "  ·  ".join(parts)
    box = FRect(rect.x + 10, rect.y + 10, head + 20 + (ui.width(text, 12.5) + 14 if text else 0), 26)
    ui.box(box, DARK.page, 8)
    colour = DARK.entrants[index] if app.racing else DARK.text
    ui.text(title, (box.x + 10, box.centery), 13, colour, bold=True, room=head)
    ui.text(text, (box.x + head + 24, box.centery), 12.5, DARK.muted)
