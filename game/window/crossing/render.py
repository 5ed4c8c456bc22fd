"""The crossing on its own, for its Gymnasium environment."""

from pygame import Surface

from game.window.crossing.motion import Poses, at_rest
from game.window.crossing.street import Street, draw_cars, draw_scenery
from game.window.ui.canvas import Canvas
from sim.crossing.observation import Car
from sim.crossing.world import Crossing
from sprites.theme import DARK


def render_crossing(world: Crossing, size: tuple[int, int], hit: Car | None = None) -> Surface:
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
