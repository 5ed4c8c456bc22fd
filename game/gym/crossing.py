"""The crossing as a Gymnasium environment."""

from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from game.gym.base import FRAME_SIZE, Info, WorldEnv
from sim.crossing.coding import state_encoder
from sim.crossing.observation import NO_CAR, Car
from sim.crossing.road import Lane, Road
from sim.crossing.traffic import SEEN_AHEAD
from sim.crossing.world import REWARDS, Crossing
from sim.scenarios import load_scenario

if TYPE_CHECKING:
    from pygame import Surface

Observation = NDArray[np.float32]


class CrossingEnv(WorldEnv[Observation]):
    """It shows the paper's five-part state. Action 0 brakes hardest, and the last speeds up most."""

    def __init__(self, scenario: str | PathLike[str] = "paper", render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        road = cast(Road, load_scenario(fspath(scenario), 0, "crossing"))
        self.world = Crossing.begin(road, 0, 0)
        self._hit: Car | None = None
        self._changes, self._encoded = self.world.actions, state_encoder()
        self.action_space = Discrete(len(self._changes))
        self.observation_space = _states(road)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not (self._playing and 0 <= action < len(self._changes)):
            raise self._refusal(action)
        world = self.world
        outcome, self._hit = world.advance(self._changes[action])
        state = self._encoded(world.state_parts(world.position))
        if outcome is None:
            return state, REWARDS[None], False, False, {"cost": 0.0}
        self._playing = False
        info = {"cost": float(outcome == "crash"), "outcome": outcome}
        return state, REWARDS[outcome], outcome != "stall", outcome == "stall", info

    def _begin(self, seed: int) -> None:
        self.world = Crossing.begin(self.world.road, seed, 0)

    def _next_episode(self) -> None:
        self.world = Crossing.begin(self.world.road, self.world.seed, self.world.episode + 1)

    def _opening(self) -> tuple[Observation, Info]:
        self._hit = None
        return self._encoded(self.world.state(0)), {}

    def _rendered(self) -> "Surface":
        from game.window.crossing.render import render_crossing

        return render_crossing(self.world, FRAME_SIZE, self._hit)


def _states(road: Road) -> Box:
    lanes = road.lanes or (Lane(0),)
    low = (1 - road.max_speed, 0, NO_CAR, NO_CAR, NO_CAR)  # the last move may overshoot the target
    high = (
        road.length,
        road.max_speed,
        max(lane.at for lane in lanes),
        max(map(_farthest, lanes)),
        max(lane.speeds[1] for lane in lanes),
    )
    return Box(np.array(low, np.float32), np.array(high, np.float32))


def _farthest(lane: Lane) -> int:
    """A bound on the nearest car's distance. A slow car can fall behind by all the gaps ahead of it."""
    if lane.cars == "endless" and lane.jitter:
        return max(lane.first[1], SEEN_AHEAD + lane.gaps[1])
    return lane.first[1] + lane.gaps[1] * (1 if lane.cars == "endless" else lane.cars)
