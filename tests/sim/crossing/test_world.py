from copy import deepcopy
from hashlib import sha256
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learners.training.run import Run
from sim.crossing.limit import crash_is_avoidable, fewest_steps
from sim.crossing.road import Lane, Road
from sim.crossing.world import REWARDS, Crossing
from sim.scenarios import load_scenario
from tests.roads import crossing_with, roads


def outcomes(world, actions):
    world = deepcopy(world)
    return [world.advance(action)[0] for action in actions]


def all_cars(world):
    return sorted(world.view().cars + world.hidden(), key=lambda car: (car.lane, car.number))


def test_braking_acts_a_step_late():
    world = crossing_with(2, 2, [(12, 8, 1)])
    assert world.view().state == (18, 2, 10, 8, 1)
    world.advance(-1)
    assert world.view().state == (16, 1, 8, 7, 1)


def test_without_a_delay_braking_acts_at_once():
    world = crossing_with(2, 2, [(12, 8, 1)], delay=0)
    world.advance(-1)
    assert world.view().state == (17, 1, 9, 7, 1)


@pytest.mark.parametrize("other_speed", [1, 2, 3])
def test_the_papers_leaf_1_is_safe_whatever_is_done(other_speed):
    world = crossing_with(11, 0, [(12, 1, other_speed)])
    assert all(outcomes(world, actions) == [None, None] for actions in product((-1, 0, 1), repeat=2))


@pytest.mark.parametrize("then", [-1, 0, 1])
def test_the_papers_leaf_2_crashes_after_speeding_up(then):
    assert outcomes(crossing_with(11, 0, [(12, 2, 1)]), [1, then]) == [None, "crash"]


@pytest.mark.parametrize(
    ("position", "speed", "distance", "outcome"),
    [
        (10, 3, 2, "crash"),  # passing through
        (12, 0, 2, "crash"),  # standing on it
        (12, 1, 1, None),  # leaving it
        (10, 2, 3, None),  # the other car stops short
        (9, 2, 1, None),  # we stop short
    ],
)
def test_the_crash_rule(position, speed, distance, outcome):
    assert outcomes(crossing_with(position, speed, [(12, distance, 2)]), [0]) == [outcome]


def test_a_crash_on_the_arriving_step_is_a_crash():
    assert outcomes(crossing_with(18, 3, [(19, 1, 1)]), [0]) == ["crash"]
    assert outcomes(crossing_with(18, 3, [(19, 5, 1)]), [0]) == ["goal"]


def test_standing_still_stalls_at_the_limit():
    assert outcomes(crossing_with(0, 0, [], step_limit=3), [-1, 0, -1]) == [None, None, "stall"]
    assert REWARDS == {"goal": 100, "crash": -100, "stall": -2, None: -2}


def test_the_state_shows_the_nearest_lane_that_has_a_car_coming():
    world = crossing_with(10, 0, [(9, 5, 1), (12, 1, 1), (14, 3, 1)])
    assert world.view().state[2:] == (2, 1, 1)
    world.advance(0)
    assert world.view().state[2:] == (4, 2, 1)
    world.advance(0)
    world.advance(0)
    assert world.view().state[2:] == (-1, -1, -1)


def test_the_paper_has_21_cars_within_its_ranges():
    for episode in range(20):
        cars = Crossing.begin(load_scenario("paper"), 0, episode).view().cars
        assert [car.lane for car in cars] == [12] * 7 + [13] * 7 + [14] * 7
        assert all(4 <= car.distance <= 16 for car in cars if car.number == 0)
        assert all(3 <= b.distance - a.distance <= 8 for a, b in pairwise(cars) if a.lane == b.lane)


@given(roads(chance=True), st.integers(0, 99), st.randoms())
def test_cross_cars_never_meet_and_ignore_our_car(road, seed, random):
    idle, busy = Crossing.begin(road, seed, 3), Crossing.begin(road, seed, 3)
    for _ in range(30):
        cars = all_cars(idle)
        assert cars == all_cars(busy)
        lanes = {lane.at: lane.speeds for lane in road.lanes}
        assert all(lanes[car.lane][0] <= car.speed <= lanes[car.lane][1] for car in cars)
        assert all(a.distance < b.distance for a, b in pairwise(cars) if a.lane == b.lane)
        idle.advance(0)
        busy.advance(random.choice(busy.actions))


def test_an_endless_lane_keeps_coming_at_one_speed():
    world = Crossing.begin(load_scenario("rush"), 0, 0)
    for _ in range(99):
        world.advance(0)
        assert world.view().state.to_collision == 12
        assert len({car.speed for car in world.view().cars if car.lane == 12}) == 1


def test_the_limit_on_an_empty_road_and_behind_a_car():
    assert fewest_steps(crossing_with(0, 0, [])) == 9  # 0, 1, 2, then 3 cells a step
    assert fewest_steps(crossing_with(0, 0, [(1, 2, 1)])) == 10
    assert fewest_steps(crossing_with(11, 1, [(12, 1, 1)])) is None


def test_a_crash_is_avoidable_until_the_car_is_committed():
    world = crossing_with(11, 0, [(12, 2, 1)])
    assert crash_is_avoidable(world, 1)
    world.advance(1)
    assert not crash_is_avoidable(world, 1)


@pytest.mark.parametrize(
    ("name", "digest"), [("paper", "5116794df11e"), ("rush", "161560a8a451"), ("boulevard", "82b233e3ee29")]
)
def test_a_road_without_chance_keeps_the_traffic_that_saved_runs_met(name, digest):
    seen = []
    for episode in range(10):
        world = Crossing.begin(load_scenario(name), 1, episode)
        seen += [(world.view(), world.advance(1 if step % 3 else -1)) for step in range(40)]
    assert sha256(repr(seen).encode()).hexdigest()[:12] == digest


def test_a_slip_is_as_if_the_speed_were_held():
    worlds = [Crossing.begin(Road(slip=0.25), 0, episode) for episode in range(1000)]
    for world in worlds:
        world.advance(1)
        assert world.speed == (0 if world.slips(0) else 1)
    assert sum(world.speed == 0 for world in worlds) == pytest.approx(250, abs=40)


def test_jitter_goes_up_and_down_alike_and_counts_from_the_next_step():
    road, changes = Road((Lane(5, cars=1, speeds=(1, 20), first=(50, 50), jitter=0.4),)), []
    for episode in range(1000):
        world = Crossing.begin(road, 0, episode)
        [before] = world.view().cars
        world.advance(0)
        [after] = world.view().cars
        assert after.distance == 50 - before.speed
        changes.append(after.speed - before.speed)
    assert [changes.count(change) for change in (-1, 0, 1)] == pytest.approx([190, 620, 190], abs=40)


def test_a_car_out_of_sight_is_hidden_from_the_state_too():
    world = crossing_with(0, 0, [(12, 6, 1), (13, 5, 2)], sight=5)
    assert ([car.lane for car in world.view().cars], [car.lane for car in world.hidden()]) == ([13], [12])
    assert world.view().state[2:] == (13, 5, 2)
    world.advance(0)
    assert (world.view().state[2:], world.hidden()) == ((12, 5, 1), ())


@settings(max_examples=15)
@given(roads(chance=True), st.integers(0, 99))
def test_the_limit_is_the_best_that_any_actions_really_do(road, seed):
    start = Crossing.begin(road, seed, 0)
    worlds, fewest = [start], None
    while worlds and fewest is None:
        assert crash_is_avoidable(start, worlds[0].step - 1)
        moved = [
            (world := deepcopy(one), world.advance(action)[0]) for one in worlds for action in start.actions
        ]
        fewest = next((world.step for world, outcome in moved if outcome == "goal"), None)
        worlds = list(
            {(world.position, world.speed): world for world, outcome in moved if not outcome}.values()
        )
    assert fewest_steps(start) == fewest


def test_the_record_tells_the_audience_what_the_agent_cannot_see():
    records = []
    Run.start("crossing", "random", scenario="storm").train(10, records.append)
    for record in records:
        view, after, action = record.experience.view, record.experience.after, record.experience.action
        assert record.slipped == (after.speed != min(max(view.speed + action, 0), 3))
        assert all(car.distance <= 10 for car in view.cars + after.cars)
        assert all(car.distance > 10 for car in record.hidden + record.hidden_after)
        assert record.step or len(view.cars + record.hidden) == 21
    assert any(record.slipped for record in records)
    assert {-1, 1} <= {change for record in records for change in record.speed_changes.values()}
