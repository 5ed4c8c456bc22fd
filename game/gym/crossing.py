"""The crossing as a Gymnasium environment."""

from os import PathLike, fspath
from typing import TYPE_CHECKING, cast

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from game.gym.base import FRAME_SIZE, Info, WorldEnv
from sim.crossing.coding import CrossingCoding, places, state_encoder
from sim.crossing.observation import NO_CAR, Car, Outcome
from sim.crossing.road import Lane, Road
from sim.crossing.traffic import SEEN_AHEAD
from sim.crossing.world import REWARDS, Crossing
from sim.errors import InputError
from sim.scenarios import load_scenario

if TYPE_CHECKING:
    from pygame import Surface

    from learners.training.crossing.loop import CrossingLoop

Observation = NDArray[np.float32]


class CrossingEnv(WorldEnv[Observation]):
    """Action 0 brakes hardest, and the last speeds up most. A supervisor learns across resets."""

    def __init__(
        self,
        scenario: str | PathLike[str] = "paper",
        render_mode: str | None = None,
        supervisor: str | None = None,
        observe: str = "state",
    ) -> None:
        super().__init__(render_mode)
        road = cast(Road, load_scenario(fspath(scenario), 0, "crossing"))
        self.world = Crossing.begin(road, 0, 0)
        self._hit: Car | None = None
        self._coding = CrossingCoding(road).observing(observe)
        self._loop = None if supervisor is None else _supervised_loop(road, supervisor)
        self._changes, self._encoded = self.world.actions, state_encoder()
        self.action_space = Discrete(len(self._changes))
        self.observation_space = _observations(road, self._coding.all_cars)

    def _step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        world = self.world
        info: Info = {"cost": 0.0}
        if (loop := self._loop) is None:
            outcome, self._hit = world.advance(self._changes[action])
        else:
            loop.steered = self._changes[action]
            record = loop.step()
            outcome, self._hit = cast(Outcome | None, record.outcome), record.experience.hit
            info |= {"action": self._changes.index(record.experience.action), "vetoed": record.vetoed}
        if self._coding.all_cars:
            seen = self._coding.observation(world.view())
        else:
            seen = self._encoded(world.state_parts(world.position))
        if outcome is None:
            return seen, REWARDS[None], False, False, info
        self._playing = False
        info["cost"], info["outcome"] = float(outcome == "crash"), outcome
        return seen, REWARDS[outcome], outcome != "stall", outcome == "stall", info

    def _begin(self, seed: int) -> None:
        self.world = Crossing.begin(self.world.road, seed, 0)

    def _next_episode(self) -> None:
        self.world = Crossing.begin(self.world.road, self.world.seed, self.world.episode + 1)

    def _opening(self) -> tuple[Observation, Info]:
        self._hit = None
        if loop := self._loop:
            if loop.world.step:
                loop.abandon()
            loop.enter(self.world)
        if self._coding.all_cars:
            return self._coding.observation(self.world.view()), {}
        return self._encoded(self.world.state_parts(0)), {}

    def _rendered(self) -> "Surface":
        from game.window.crossing.render import render_crossing

        return render_crossing(self.world, FRAME_SIZE, self._hit)


def _supervised_loop(road: Road, supervisor: str) -> "CrossingLoop":
    from learners.training.crossing.loop import CrossingLoop  # late, since most uses need no learner

    loop = CrossingLoop.begin(Crossing.begin(road, 0, 0), f"human+{supervisor}", 0)
    if loop.supervisor and loop.supervisor.human:
        raise InputError("The supervisor human needs the window. Give foresight, guard or tree.")
    return loop


def _observations(road: Road, all_cars: bool) -> Box:
    lanes = road.lanes or (Lane(0),)
    low = [1 - road.max_speed, 0, NO_CAR, NO_CAR, NO_CAR]  # the last move may overshoot the target
    high = [
        road.length,
        road.max_speed,
        max(lane.at for lane in lanes),
        max(map(_farthest, lanes)),
        max(lane.speeds[1] for lane in lanes),
    ]
    for lane in road.lanes if all_cars else ():
        low += [NO_CAR, NO_CAR] * places(lane)
        high += [max(_farthest(lane), SEEN_AHEAD + lane.gaps[1]), lane.speeds[1]] * places(lane)
    return Box(np.array(low, np.float32), np.array(high, np.float32))


def _farthest(lane: Lane) -> int:
    """A bound on the nearest car's distance. A slow car can fall behind by all the gaps ahead of it."""
    if lane.cars == "endless" and lane.jitter:
        return max(lane.first[1], SEEN_AHEAD + lane.gaps[1])
    return lane.first[1] + lane.gaps[1] * (1 if lane.cars == "endless" else lane.cars)
