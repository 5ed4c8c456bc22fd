from copy import deepcopy
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.crossing.limit import crash_is_avoidable, fewest_steps
from sim.crossing.world import REWARDS, Crossing
from sim.scenarios import load_scenario
from tests.roads import crossing_with, roads


def outcomes(world, actions):
    world = deepcopy(world)
    return [world.advance(action)[0] for action in actions]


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


@given(roads(), st.integers(0, 99), st.randoms())
def test_cross_cars_never_meet_and_ignore_our_car(road, seed, random):
    idle, busy = Crossing.begin(road, seed, 3), Crossing.begin(road, seed, 3)
    for _ in range(30):
        cars = idle.view().cars
        assert cars == busy.view().cars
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
