"""Did a veto matter? The world itself is asked, so this is for the audience: no learner sees it."""

from functools import cache

from msgspec import Struct

from learners.training.state import Moment
from sim.crossing.observation import Action, Car
from sim.crossing.road import exposed
from sim.crossing.world import Crossing

HORIZON = 6
"""A crash that is more steps away than this is not put down to one move."""


class Escape(Struct, frozen=True):
    """The crash that a vetoed move would have made certain, and that the veto left a way out of."""

    vetoed: Action
    veto: Moment
    crash: Moment
    """Had the car then put it off for as long as it could."""
    position: int
    """Ours, at the veto."""
    car: Car
    """The one that we would have hit, as it is before the step of the crash."""


def escape(world: Crossing, vetoed: Action, instead: Action) -> Escape | None:
    """From the moment before the step. None if the veto made no such difference."""
    road = world.road
    reach = world.position + HORIZON * road.max_speed
    streams = [stream.copy() for stream in world.streams if world.position <= stream.lane.at <= reach]
    entering: dict[int, list[Car]] = {}
    for step in range(world.step, min(world.step + HORIZON, road.step_limit)):
        entering[step] = [car for stream in streams if (car := stream.entering(step))]
        for stream in streams:
            stream.move_to(step + 1)

    @cache
    def certain_crash(step: int, position: int, speed: int, action: Action) -> Escape | None:
        end, speed = road.move(position, speed, 0 if world.slips(step) else action)
        if hit := next((car for car in entering[step] if exposed(position, end, car.lane)), None):
            return Escape(vetoed, (world.episode, world.step), (world.episode, step), world.position, hit)
        if end >= road.length or step + 1 not in entering:
            return None
        crashes = []
        for following in world.actions:
            if (crash := certain_crash(step + 1, end, speed, following)) is None:
                return None
            crashes.append(crash)
        return max(crashes, key=lambda crash: crash.crash)

    now = world.step, world.position, world.speed
    crash = certain_crash(*now, vetoed)
    return crash if crash and not certain_crash(*now, instead) else None
