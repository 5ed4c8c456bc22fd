"""The grid on its own, for its Gymnasium environment."""

from pygame import FRect, Surface

from game.session.grid.picture import Scale
from game.window.grid.colours import scenery
from game.window.grid.look import GridCamera
from game.window.grid.robot import Pose, draw_robot
from game.window.grid.stage import WIND_HEIGHT, draw_landmarks
from game.window.grid.tiles import draw_ground
from game.window.ui.canvas import Canvas
from sim.grid.world import GridWorld
from sprites.theme import DARK


def render_grid(world: GridWorld, size: tuple[int, int]) -> Surface:
    canvas, board = Canvas(Surface(size, depth=32), 1, DARK), world.board
    canvas.surface.fill(scenery(DARK).sky)
    # The camera keeps room at the top for counters, and there are none here.
    stage = FRect(0, -32, size[0], size[1] + 30 - WIND_HEIGHT * bool(board.wind))
    lens = GridCamera().lens(board, stage, 1, world.cell)
    draw_ground(canvas, lens, board, None, Scale(), False)
    draw_landmarks(canvas, lens, board, world.cell)
    draw_robot(canvas, lens, Pose(world.cell), DARK.accent)
    return canvas.surface
