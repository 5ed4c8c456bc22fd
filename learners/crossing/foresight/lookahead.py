"""Two questions about each action, both answered by working back from the horizon.

"Can I still get through unharmed?" is kept apart from "what is quickest?". One cost for both would plan as
if the car were never to see more, and so would wait far from the lanes for a certainty that never comes.
"""

from typing import NamedTuple

import numpy as np

from learners.crossing.foresight.crashes import CrashRule
from learners.crossing.foresight.forecast import Chances, Exposures, LaneForecast
from learners.crossing.foresight.habits import Queues, Traffic
from learners.crossing.motion import CarMoves, empty_road
from sim.crossing.observation import Car, View

CROSSING_STEPS = 7
"""Safety is followed for so many steps, and for those that it takes to stop from top speed."""
RETRY_STEPS = 3.0
"""What it costs to find a gap shut, and wait for the next."""
SHUT_STEPS = 60.0
"""What it costs to count on a gap that is sure to be shut."""


class LaneAhead(NamedTuple):
    forecast: LaneForecast
    cars: list[Car]
    dangers: Chances
    """[car, exposure, step]. The last car stands for all that are out of sight."""


class RoadModel:
    """What has been learned, as arrays. A *state* is our position and speed, as one number."""

    def __init__(self, rule: CrashRule, wary: bool, moves: CarMoves, goal: int, horizon: int) -> None:
        self.goal, self.horizon, self.speeds = goal, horizon, len(moves)
        self.position, speed = np.divmod(np.arange((goal + 1) * self.speeds), self.speeds)
        cells, new_speed = np.array(moves)[speed].T
        self.cells = np.maximum(cells, 0)
        """[action, state]: the length of the move."""
        self.next = np.minimum(self.position + self.cells, goal) * self.speeds + new_speed
        """[action, state]: the state that follows, unless the pedal slips."""
        self.unhindered = np.array(empty_road(moves).table(goal)[::-1], float).ravel()
        """[state]: the steps to the goal on an empty road."""
        self.lengths = int(self.cells.max()) + 1
        self.move = self.position * self.lengths + self.cells
        """[action, state]: the position and the length of the move, as one number."""
        self.exposures = Exposures(rule, wary, goal, self.lengths - 1)
        self._forecasts: dict[int, LaneForecast] = {}

    def lanes_ahead(self, position: int, queues: Queues, traffic: Traffic) -> dict[int, LaneAhead]:
        """Those in which we may yet be hit."""
        lanes = {}
        for lane in sorted({*traffic.lanes, *queues}):
            if position < self.exposures.to(lane)[0].stop:
                cars = queues.get(lane, [])
                spell = traffic.spell(lane, cars)
                forecast = self._forecast(lane, traffic, max([spell.speed, *[car.speed for car in cars]]))
                lanes[lane] = LaneAhead(forecast, cars, forecast.dangers(cars, spell))
        return lanes

    def _forecast(self, lane: int, traffic: Traffic, top_speed: int) -> LaneForecast:
        habits, stride, kept = traffic.habits(lane), traffic.stride, self._forecasts.get(lane)
        if not (kept and kept.habits is habits and kept.stride == stride and top_speed < kept.speeds):
            kept = LaneForecast(habits, stride, top_speed, self.horizon, self.exposures)
            self._forecasts[lane] = kept
        return kept


class RoadPlan:
    """The lookahead from one view. Its arrays are [step, action, state], for an action that works."""

    def __init__(self, model: RoadModel, view: View, lanes: dict[int, LaneAhead], slip: float) -> None:
        self.model, self.view, self.lanes, self.slip = model, view, lanes, slip
        self.state, self.hold = view.position * model.speeds + view.speed, view.actions.index(0)
        self.executed = (1 - slip) * np.eye(len(view.actions))
        """[action meant, action executed]: its chance."""
        self.executed[:, self.hold] += slip
        self.unharmed = self._unharmed()
        """The chance that this one move is not hit."""
        self.survivals = self._survivals()
        """The chance of getting through, driving as safely as can be from then on."""
        self.times = self._times()
        """The likely steps to the goal, driving as quickly as can be."""
        self.chances, self.steps = self._now(self.survivals), self._now(self.times)

    def _unharmed(self) -> Chances:
        model = self.model
        by_move = np.ones((model.goal + 1, model.lengths, model.horizon if self.lanes else 1))
        for lane, ahead in self.lanes.items():
            positions, exposures = model.exposures.to(lane)
            by_move[positions] *= np.maximum(1 - np.add.reduce(ahead.dangers), 0).take(exposures, axis=0)
        unharmed: Chances = by_move.reshape(-1, by_move.shape[-1]).T.take(model.move, axis=1)
        return unharmed

    def _survivals(self) -> Chances:
        """To stay unharmed for long enough is to survive, whether across the lanes or short of them."""
        survivals = self.unharmed[: CROSSING_STEPS + self.model.speeds].copy()
        safest = np.ones(len(self.model.position))
        for survival in survivals[::-1]:
            survival *= safest.take(self.model.next)
            safest = np.maximum.reduce(self._despite_slips(survival))
        return survivals

    def _times(self) -> Chances:
        """A gap that may be shut is no crash here, since we shall see that in time. It is a delay."""
        retries = (1 - self.unharmed) / (self.unharmed + RETRY_STEPS / SHUT_STEPS)
        times = RETRY_STEPS * retries + (self.model.position < self.model.goal)
        quickest = self.model.unhindered
        for time in times[::-1]:
            time += quickest.take(self.model.next)
            quickest = np.minimum.reduce(self._despite_slips(time))
        return times

    def _despite_slips(self, by_action: Chances) -> Chances:
        return self.executed.dot(by_action) if self.slip else by_action

    def _now(self, table: Chances) -> tuple[float, ...]:
        """For each action. Rounded, so that equal actions tie."""
        return tuple(self._despite_slips(table[0, :, self.state]).round(9).tolist())
