"""The maze's editor: draw, schedule changes, or generate a new maze. A stroke is one edit."""

from pygame import FRect

from game.session.maze import calls
from game.session.maze.editing import CONTENT_WORDS
from game.window.board.camera import Lens
from game.window.board.mouse import cells_between, panning
from game.window.maze.look import Look, MazeCamera, MazeEditor, MazeFrame
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import percent
from sim.cells import Cell, moved, moved_back
from sim.maze.layout import Content, MazeScenario

TOOLS: tuple[Content | None, ...] = ("wall", "floor", "start", "exit", "dead_end", None)
ROOMS = (4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, 128, 256)
ROW = 24


def brush(ui: Ui, frame: MazeFrame, look: Look, editor: MazeEditor, lens: Lens) -> None:
    scenario = frame.picture.scenario
    camera, tool, origin = look.camera, editor.tool, look.camera.origin
    if tool is None:
        ui.pointer.add(panning("maze", camera, lens))
        return

    def under(point: Point) -> Cell:
        """Counted from the origin. A stroke stops at the edge of the stage, where it can be seen."""
        return moved_back(lens.cell_at(FRect(point, (1, 1)).clamp(lens.rect).topleft), origin)

    def extend(before: Point, now: Point) -> None:
        cells = cells_between(under(before), under(now))
        editor.stroke = (
            list(dict.fromkeys(editor.stroke + cells)) if tool in ("wall", "floor") else cells[-1:]
        )

    def begin(at: Point) -> None:
        camera.hold(lens)
        extend(at, at)

    def finish() -> None:
        cells, editor.stroke = editor.stroke, []
        if cells:
            frame.do.ask(calls.draw, cells, tool, editor.after if editor.later else None)

    spot = panning("maze", camera, lens)
    spot.press, spot.drag, spot.release = begin, extend, finish
    hovered = [under(ui.pointer.at)] if ui.pointer.add(spot) else []
    for cell in editor.stroke or hovered:
        ui.box(lens.square(moved(cell, origin), lens.cell), ui.theme.accent, lens.cell * 0.15, 0.55)
    for change in scenario.changes[:40]:
        if change.after > frame.picture.moment[0] and lens.shows(change.cell) and lens.cell >= 12:
            x, y = lens.centre(change.cell)
            ui.sprite("watched", (x, y), lens.cell * 1.1, ui.theme.warn)


def maze_editor(ui: Ui, frame: MazeFrame, look: Look, editor: MazeEditor, room: FRect) -> None:
    scenario = frame.picture.scenario
    theme, x, y = ui.theme, room.x, room.y
    ui.text("Pick, then click or drag. Draw past the edge to grow the maze.", (x, y + 6), 12.5, theme.muted)
    names = [CONTENT_WORDS[tool] if tool else "pan" for tool in TOOLS]
    ui.choices(
        FRect(x, y + 22, room.w, 30),
        names,
        TOOLS.index(editor.tool),
        lambda n: setattr(editor, "tool", TOOLS[n]),
    )
    ui.choices(
        FRect(x, y + 60, 200, 28),
        ["now", "after try"],
        editor.later,
        lambda n: setattr(editor, "later", bool(n)),
    )
    if editor.later:
        soonest = frame.picture.moment[0] + 1
        earlier = bound(setattr, editor, "after", editor.after - 1) if editor.after > soonest else None
        box = FRect(x + 212, y + 61, room.w - 262, 26)
        ui.stepper(
            "After try", box, f"{editor.after:,}", earlier, bound(setattr, editor, "after", editor.after + 1)
        )
        ui.button(
            FRect(room.right - 44, y + 61, 44, 26), "+10", bound(setattr, editor, "after", editor.after + 10)
        )

    generator = FRect(x, room.bottom - 140, room.w, 140)
    _changes(ui, frame, editor, FRect(x, y + 104, room.w, generator.top - y - 116), scenario)
    y = generator.y
    ui.rule((x, y - 4), (room.right, y - 4), theme.line)
    ui.text("Replace the maze", (x, y + 16), 13, bold=True)
    ui.text("The run goes on. R restarts it", (room.right, y + 16), 12, theme.muted, "midright")
    ui.text(f"{editor.rooms} × {editor.rooms} rooms", (x, y + 46), 13)
    ui.slider(
        "Rooms",
        FRect(x + 130, y + 34, room.w - 130, 24),
        ROOMS.index(editor.rooms) / (len(ROOMS) - 1),
        lambda share: setattr(editor, "rooms", ROOMS[round(share * (len(ROOMS) - 1))]),
    )
    ui.text(f"{percent(editor.loops)} loops", (x, y + 74), 13)
    ui.slider(
        "Loops",
        FRect(x + 130, y + 62, room.w - 130, 24),
        editor.loops,
        lambda share: setattr(editor, "loops", round(share * 20) / 20),
    )

    def generate() -> None:
        look.camera = MazeCamera()
        frame.do.ask(calls.generate, editor.rooms, editor.loops)

    def blank() -> None:
        look.camera, editor.tool, editor.later = MazeCamera(), "floor", False
        frame.do.ask(calls.blank, editor.rooms)

    ui.button(FRect(x, y + 96, 110, 28), "Generate", generate)
    ui.button(FRect(x + 116, y + 96, 110, 28), "Blank", blank, tip="Solid rock, with a start and an exit")


def _changes(ui: Ui, frame: MazeFrame, editor: MazeEditor, rect: FRect, scenario: MazeScenario) -> None:
    ui.rule(rect.topleft, rect.topright, ui.theme.line)
    ui.text("Scheduled changes", (rect.x, rect.y + 20), 13, bold=True)
    changes, rows = scenario.changes, int((rect.h - 36) // ROW)
    if not changes:
        ui.text("None. Choose “after try”, then draw.", (rect.x, rect.y + 46), 12.5, ui.theme.muted)
    first = min(max(editor.scrolled, 0), max(len(changes) - rows, 0))
    if len(changes) > rows:
        shown = f"{first + 1}–{first + rows} of {len(changes)}"
        back, on = (bound(setattr, editor, "scrolled", first + step) for step in (-rows, rows))
        ui.stepper("Changes shown", FRect(rect.right - 160, rect.y + 9, 160, 22), shown, back, on)
    for number, change in enumerate(changes[first : first + rows]):
        y, index = rect.y + 46 + number * ROW, first + number
        text = f"After try {change.after:,}, cell {list(change.cell)}: {CONTENT_WORDS[change.becomes]}"
        ui.text(
            text,
            (rect.x, y),
            12.5,
            ui.theme.text if change.after > frame.picture.moment[0] else ui.theme.muted,
        )
        remove = FRect(rect.right - 21, y - 10.5, 21, 21)
        ui.button(
            remove,
            f"Remove change {index + 1}",
            bound(frame.do.ask, calls.unschedule, change),
            icon="close",
            tip="Remove",
        )
