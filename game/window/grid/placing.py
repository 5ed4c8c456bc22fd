"""Where the stage has its cells, for a level in which things are placed on them."""

from pygame import FRect

from game.window.board.camera import Lens
from game.window.grid.look import GridFrame
from game.window.grid.stage import room_for
from game.window.grid.view import GridView


def grid_lens(view: GridView, frame: GridFrame, rect: FRect, scale: float) -> Lens:
    board = frame.picture.entrants[0].scene.board
    return view.look.camera.lens(board, room_for(board, frame, rect), scale, board.start)
