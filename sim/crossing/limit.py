"""What a driver who knows every draw could do. For reports and charts only: no learner sees this."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from sim.crossing.road import Road, exposed
from sim.crossing.world import Crossing


def fewest_steps(world: Crossing) -> int | None:
    """The fewest further steps to the goal without a crash, or None if there is no such crossing."""
    for steps, reachable in enumerate(_survivors(world), start=1):
        if any(position >= world.road.length for position, _ in reachable):
            return steps
    return None


@lru_cache(maxsize=1024)
def episode_limit(road: Road, seed: int, episode: int) -> int | None:
    """From an episode's start. Cached, since all the agents of a seed meet the same traffic."""
    return fewest_steps(Crossing.begin(road, seed, episode))


def crash_is_avoidable(world: Crossing, through_step: int) -> bool:
    """Whether some actions from here get past `through_step` of the episode unharmed."""
    needed = through_step + 1 - world.step
    layers = list(islice(_survivors(world), needed))
    arrives = any(position >= world.road.length for layer in layers for position, _ in layer)
    return arrives or len(layers) == needed


def _survivors(world: Crossing) -> Iterator[set[tuple[int, int]]]:
    """Step by step, every position and speed that can be reached without a crash."""
    road, streams = world.road, [stream.copy() for stream in world.streams]
    reachable = {(world.position, world.speed)}
    for step in range(world.step, road.step_limit):
        busy = [stream.lane.at for stream in streams if stream.entering(step)]
        actions = (0,) if road.slip and world.slips(step) else world.actions
        moves = {(start, road.move(start, speed, action)) for start, speed in reachable for action in actions}
        for at in busy:
            moves = {(start, end) for start, end in moves if not exposed(start, end[0], at)}
        reachable = {end for _, end in moves}
        if not reachable:
            return
        yield reachable
        for stream in streams:
            stream.move_to(step + 1)
