"""Foresight's plan as plain data: the ways on, the threats behind them, and the cars' possible futures."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from learners.crossing.foresight.crashes import encounter_of
from learners.crossing.foresight.evidence import Cause, Explanation, Prospect, Spread, Threat
from learners.crossing.foresight.forecast import Chances
from learners.crossing.foresight.hindsight import cause_of
from learners.crossing.foresight.lookahead import LaneAhead, RoadPlan
from sim.crossing.observation import Car

NEGLIGIBLE = 1e-7
SPREAD_STEPS = 6
SPREAD_LANES, SPREAD_CARS = 12, 16
"""Only the nearest lanes get spreads, and only the first cars in each."""
FAINTEST = 0.001

Route = tuple[int, ...]
"""Our position now, and after each step."""


def explained(plan: RoadPlan, allowed: tuple[bool, ...]) -> Explanation:
    prospects = []
    for action, chance in enumerate(plan.chances):
        threat = _threat(plan, action) if chance < 1 else None
        way = threat.positions if threat and not allowed[action] else _quickest_way(plan, action)
        prospects.append(Prospect(chance, way, threat))
    lanes = plan.lanes.items()
    return Explanation(
        tuple(prospects),
        tuple([spread for _, ahead in list(lanes)[:SPREAD_LANES] for spread in _spreads(ahead)]),
        {lane: _worst(ahead.dangers.sum(axis=0)) for lane, ahead in lanes},
        {lane: _worst(ahead.dangers[-1]) for lane, ahead in lanes},
    )


def _worst(by_exposure: Chances) -> tuple[float, ...]:
    return tuple(by_exposure.max(axis=0).clip(0, 1).round(6).tolist())


def _quickest_way(plan: RoadPlan, action: int) -> tuple[int, ...]:
    model, state, positions = plan.model, plan.state, []
    for step in range(model.horizon):
        if step >= len(plan.times):
            action = _last_least(model.unhindered[model.next[:, state]])
        elif step:
            action = _last_least(plan.times[step, :, state])
        positions.append(int(model.position[state] + model.cells[action, state]))
        state = model.next[action, state]
        if positions[-1] >= model.goal:
            break
    return tuple(positions)


def _last_least(costs: Chances) -> int:
    """The cheapest action, and of equals the fastest."""
    values = costs.tolist()  # A list is quicker than an array at this size.
    least = min(values)
    return max(action for action, cost in enumerate(values) if cost <= least + 1e-10)


def _threat(plan: RoadPlan, action: int) -> Threat | None:
    """Add up the crashes by car and cause, and describe the likeliest of the largest group."""
    totals: dict[tuple[int, Car | None, Cause], float] = defaultdict(float)
    likeliest: dict[tuple[int, Car | None, Cause], tuple[float, Route]] = {}
    for chance, way, slipped in _crashes(plan, action):
        for share, lane, car in _culprits(plan, way):
            key = lane, car, cause_of(car, len(way) - 1, plan.lanes[lane].forecast.stride, slipped)
            totals[key] += chance * share
            likeliest[key] = max(likeliest.get(key, (0.0, ())), (round(chance * share, 12), way))
    if not totals:
        return None
    lane, car, cause = key = max(totals, key=lambda key: round(totals[key], 9))
    way = likeliest[key][1]
    suspected, leaf = _grounds(plan, lane, car, way)
    return Threat(lane, car, cause, round(totals[key], 9), way[1:], suspected, leaf)


def _crashes(plan: RoadPlan, first: int) -> Iterator[tuple[float, Route, bool]]:
    """Follow the safest driving, slips and all: each crash's chance, the way there, and if it slipped."""
    model = plan.model
    branches: dict[tuple[int, bool], tuple[float, Route]] = {
        (plan.state, False): (1.0, (plan.view.position,))
    }
    for step, survivals in enumerate(plan.survivals):
        earlier, branches = branches, {}
        for (state, slipped), (chance, way) in earlier.items():
            if step and survivals[:, state].min() == 1:
                continue
            intended = _last_least(-survivals[:, state]) if step else first
            for action, share in ((intended, 1 - plan.slip), (plan.hold, plan.slip)):
                following = int(model.next[action, state])
                unharmed = float(plan.unharmed[step, action, state])
                key = following, bool(slipped or following != model.next[intended, state])
                onward = (*way, way[-1] + int(model.cells[action, state]))
                if (crash := chance * share * (1 - unharmed)) > NEGLIGIBLE:
                    # With a delay, a slip in the very step of the crash changes nothing.
                    mattered = model.cells[action, state] != model.cells[intended, state]
                    yield crash, onward, bool(slipped or mattered)
                if (left := chance * share * unharmed) > NEGLIGIBLE:
                    merged, other_way = branches.get(key, (0.0, onward))
                    branches[key] = merged + left, onward if left > merged else other_way


def _culprits(plan: RoadPlan, way: Route) -> list[tuple[float, int, Car | None]]:
    """Each car's share in a crash in the last step of this way."""
    (start, end), step, found = way[-2:], len(way) - 2, []
    for lane, ahead in plan.lanes.items():
        positions, exposures = plan.model.exposures.to(lane)
        if positions.start <= start < positions.stop:
            dangers = ahead.dangers[:, exposures[start - positions.start, end - start], step].tolist()
            cars = zip(dangers, [*ahead.cars, None], strict=True)
            found += [(danger, lane, car) for danger, car in cars if danger > 0]
    total = sum(danger for danger, _, _ in found)
    return [(danger / total, lane, car) for danger, lane, car in found]


def _grounds(plan: RoadPlan, lane: int, car: Car | None, way: Route) -> tuple[bool, int]:
    """Whether the crash at the end of this way is only suspected, and the tree's leaf for it."""
    exposures, ahead, (start, end) = plan.model.exposures, plan.lanes[lane], way[-2:]
    positions, numbers = exposures.to(lane)
    chances = exposures.crash[numbers[start - positions.start, end - start]]
    if car:
        crossings = exposures.band_changes(ahead.forecast.within(ahead.cars, exposures.marks))
        chances = chances * crossings[ahead.cars.index(car), :, len(way) - 2]
    before, after = divmod(int(chances.argmax()), len(exposures.bands))
    encounter = encounter_of(lane - start, end - start, exposures.bands[before], exposures.bands[after])
    return not exposures.rule.knows(encounter), exposures.rule.tree.leaf(encounter)


def _spreads(ahead: LaneAhead) -> Iterator[Spread]:
    forecast = ahead.forecast
    reach = SPREAD_STEPS * forecast.stride * (forecast.speeds - 1)
    if not (cars := [car for car in ahead.cars[:SPREAD_CARS] if car.distance <= reach]):
        return
    distances = np.arange(cars[0].distance - reach - 1, cars[-1].distance + 1)
    within = forecast.within(cars, distances)[:, :, 1 : SPREAD_STEPS + 1]
    chances = np.diff(within, axis=1, prepend=0).round(6)
    for car, by_distance in zip(cars, chances, strict=True):
        if car.distance > 0:
            steps = [
                dict(zip(distances[step >= FAINTEST].tolist(), step[step >= FAINTEST].tolist(), strict=True))
                for step in by_distance.T
            ]
            yield Spread(car, tuple(steps))
