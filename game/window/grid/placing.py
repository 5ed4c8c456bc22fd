"""Where the stage has its cells, for a level in which things are placed on them."""

from pygame import FRect

from game.window.board.camera import Lens
from game.window.grid.legend import LEGEND_HEIGHT
from game.window.grid.look import GridFrame
from game.window.grid.stage import WIND_HEIGHT
from game.window.grid.view import GridView


def grid_lens(view: GridView, frame: GridFrame, rect: FRect, scale: float) -> Lens:
    board = frame.picture.entrants[0].scene.board
    foot = LEGEND_HEIGHT * (not frame.racing) + WIND_HEIGHT * bool(board.wind)
    room = rect.inflate(-8, -8 - foot).move_to(top=rect.y + 4)
    return view.look.camera.lens(board, room, scale, board.start)
