"""The mouse on the grid: pan and zoom, pick a cell for the card, or carry a goal or a hazard elsewhere."""

from game.session.calls import interventions
from game.session.grid.editing import is_bare, is_goal, is_hazard
from game.window.board.camera import Lens
from game.window.board.mouse import panning
from game.window.grid.look import GridFrame, Look
from game.window.grid.marks import frame_cell
from game.window.grid.tiles import Tile, terrain_at, tile_image
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui
from sim.grid.board import Board


def pick_and_carry(ui: Ui, frame: GridFrame, look: Look, lens: Lens, board: Board) -> None:
    camera = look.camera

    def press(at: Point) -> None:
        kind = board.kind(cell := lens.cell_at(at))
        look.carried = cell if is_goal(kind) or is_hazard(kind) else None
        camera.settle(lens)

    def drag(before: Point, now: Point) -> None:
        if look.carried is None:
            camera.pan(lens, before, now)

    def release() -> None:
        source, look.carried, target = look.carried, None, lens.cell_at(ui.pointer.at)
        if source and is_bare(board, target):
            frame.do.ask(interventions.switch, (source, target))
            frame.do.show_latest()

    def click(at: Point) -> None:
        cell = lens.cell_at(at)
        look.picked = cell if board.holds(cell) and cell != look.picked and not frame.racing else None

    spot = panning("grid", camera, lens)
    spot.press, spot.drag, spot.release, spot.click = press, drag, release, click
    hovered, under = ui.pointer.add(spot), lens.cell_at(ui.pointer.at)
    if look.picked:
        ui.sprite("watched", lens.centre(look.picked), max(lens.cell * 1.1, 20), ui.theme.text)
    if hovered and look.carried and look.carried != under:
        if board.holds(under):
            frame_cell(ui, lens, under, ui.theme.good if is_bare(board, under) else ui.theme.bad, 1)
        tile, size = Tile(terrain_at(board, look.carried), edge=True), ui.px(max(lens.cell * 0.7, 20))
        image = tile_image(tile, size, ui.theme, ui.theme.text)
        ui.blit(image, image.get_rect(center=tuple(map(ui.px, ui.pointer.at))))
