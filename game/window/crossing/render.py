"""The crossing on its own, for its Gymnasium environment."""

from pygame import Surface

from game.window.crossing import weather
from game.window.crossing.motion import Poses, at_rest
from game.window.crossing.scenery import draw_scenery
from game.window.crossing.street import Street, draw_cars
from game.window.ui.canvas import Canvas
from sim.crossing.observation import Car
from sim.crossing.traffic import Stream
from sim.crossing.world import Crossing
from sprites.theme import DARK

STEP_SECONDS = 0.3


def render_crossing(world: Crossing, size: tuple[int, int], hit: Car | None = None) -> Surface:
    """With `hit`, the crash of the step just taken: both cars on the crossing cell."""
    canvas = Canvas(Surface(size, depth=32), 1, DARK)
    poses = at_rest(world.position, world.view().cars + world.hidden())
    street = Street.fitted(world.road, canvas.area, 1, world.position)
    draw_scenery(canvas, street)
    if hit:
        overshoot = 1 - hit.distance / hit.speed
        poses = Poses(
            hit.lane,
            tuple((car, at + car.speed * overshoot * (car.lane == hit.lane)) for car, at in poses.cars),
        )
        canvas.sprite("burst", street.ours(hit.lane), street.cell * 2)
    if world.step and world.slips(world.step - 1):
        # The action did nothing, so the car has moved at the speed that it still has.
        weather.draw_skids(canvas, street, [(world.position - world.speed, world.position)], poses.position)
    draw_cars(canvas, street, poses, DARK.accent)
    weather.draw_signals(canvas, street, poses, _signals(world))
    weather.draw_rain(canvas, street, world.step * STEP_SECONDS)
    return canvas.surface


def _signals(world: Crossing) -> weather.Signals:
    """The environment keeps no past, so that its steps stay quick. The traffic is drawn again instead."""
    changes: dict[tuple[int, int] | None, int] = {None: 0}
    for stream in world.streams:
        if stream.lane.jitter:
            before = Stream.drawn(stream.lane, world.seed, world.episode)
            for step in range(1, world.step):
                before.move_to(step)
            for number, (old, new) in enumerate(zip(before.speeds, stream.speeds, strict=False)):
                changes[stream.lane.at, number] = new - old
    return changes
