"""The mouse on a board: panning, zooming and strokes."""

from pygame import FRect

from game.window.board.camera import Camera, Lens
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui
from sim.cells import Cell


def panning(name: str, camera: Camera, lens: Lens) -> Hotspot:
    spot = Hotspot(name, lens.rect, wheel=lambda at, notches: camera.zoom(lens, at, notches))
    spot.press, spot.drag = lambda _: camera.settle(lens), lambda before, now: camera.pan(lens, before, now)
    return spot


def zoom_bar(lens: Lens) -> FRect:
    """The room that the zoom buttons may take."""
    return FRect(0, 0, 26 if lens.whole else 182, 26).move_to(
        bottomright=lens.rect.inflate(-20, -20).bottomright
    )


def zoom_buttons(ui: Ui, camera: Camera, lens: Lens) -> None:
    box = FRect(0, 0, 26, 26).move_to(topright=zoom_bar(lens).topright)
    ui.button(box, "Zoom in", lambda: camera.zoom(lens, None, 1), icon="plus")
    if not lens.whole:
        ui.button(box.move(-30, 0), "Zoom out", lambda: camera.zoom(lens, None, -1), icon="minus")
        ui.button(FRect(box.x - 92, box.y, 58, 26), "Whole", camera.show_whole)
        if camera.centre is not None:
            ui.button(FRect(box.x - 156, box.y, 60, 26), "Follow", lambda: camera.follow(lens))


def cells_between(first: Cell, last: Cell) -> list[Cell]:
    """With both ends. Never diagonally, so that a fast stroke still makes a corridor or a tight wall."""
    (column, row), cells = first, [first]
    while (column, row) != last:
        if abs(last[0] - column) >= abs(last[1] - row):
            column += 1 if last[0] > column else -1
        else:
            row += 1 if last[1] > row else -1
        cells.append((column, row))
    return cells
