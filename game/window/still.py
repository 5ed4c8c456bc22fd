"""A world on its own, in the game's art, for the Gymnasium environments."""

from pygame import FRect, Surface

from game.window.canvas import Canvas
from game.window.crossing.motion import Poses, at_rest
from game.window.crossing.street import Street, draw_cars, draw_scenery
from game.window.maze.camera import Camera
from game.window.maze.floor import draw_floor
from game.window.maze.signs import draw_ends
from sim.crossing.observation import Car
from sim.crossing.world import Crossing
from sim.maze.world import MazeWorld
from sprites.theme import DARK


def crossing_still(world: Crossing, size: tuple[int, int], hit: Car | None = None) -> Surface:
    """With `hit`, the crash of the step just taken: both cars on the crossing cell."""
    canvas, poses = Canvas(Surface(size, depth=32), 1, DARK), at_rest(world.view())
    street = Street.fitted(world.road, canvas.area, 1, world.position)
    draw_scenery(canvas, street)
    if hit:
        overshoot = 1 - hit.distance / hit.speed
        poses = Poses(
            hit.lane,
            tuple((car, at + car.speed * overshoot * (car.lane == hit.lane)) for car, at in poses.cars),
        )
        canvas.sprite("burst", street.ours(hit.lane), street.cell * 2)
    draw_cars(canvas, street, poses, DARK.accent)
    return canvas.surface


def maze_still(world: MazeWorld, size: tuple[int, int]) -> Surface:
    canvas = Canvas(Surface(size, depth=32), 1, DARK)
    # The camera keeps room at the top for counters, and there are none here.
    lens = Camera().lens(world.maze.grid, FRect(0, -34, size[0], size[1] + 34), 1, world.cell)
    draw_floor(canvas, lens, world.maze.grid)
    draw_ends(canvas, lens, world.maze)
    canvas.sprite("robot", lens.centre(world.cell), max(lens.cell * 0.82, 16), DARK.accent)
    return canvas.surface
