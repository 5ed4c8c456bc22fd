"""The maze on its own, for its Gymnasium environment."""

from pygame import FRect, Surface

from game.window.maze.floor import draw_floor
from game.window.maze.look import MazeCamera
from game.window.maze.signs import draw_ends
from game.window.ui.canvas import Canvas
from sim.maze.world import MazeWorld
from sprites.theme import DARK


def render_maze(world: MazeWorld, size: tuple[int, int]) -> Surface:
    canvas = Canvas(Surface(size, depth=32), 1, DARK)
    # The camera keeps room at the top for counters, and there are none here.
    lens = MazeCamera().lens(world.maze.grid, FRect(0, -34, size[0], size[1] + 34), 1, world.cell)
    draw_floor(canvas, lens, world.maze.grid)
    draw_ends(canvas, lens, world.maze)
    canvas.sprite("robot", lens.centre(world.cell), max(lens.cell * 0.82, 16), DARK.accent)
    return canvas.surface
