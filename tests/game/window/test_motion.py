"""The picture tells the truth: cars overlap in a crash and at no other time."""

from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pygame import FRect

from game.window.crossing.motion import CAR_LENGTH, CAR_WIDTH, in_motion
from game.window.crossing.street import Street
from learners.training.run import Run
from sim.scenarios import load_scenario
from sprites.loader import sprite
from tests.roads import roads

TIMES = [n / 24 for n in range(25)]


def drawn(size, centre, turn=0):
    """The car's solid pixels, where the stage puts them."""
    image = sprite("car", size, "#ffffff", turn)
    return image.get_bounding_rect(128).move(
        image.get_rect(center=(round(centre[0]), round(centre[1]))).topleft
    )


def rectangles(street, poses):
    size = round(street.cell)
    near = [(car, distance) for car, distance in poses.cars if abs(distance) < 4]
    theirs = {car: drawn(size, street.theirs(car.lane, at), street.heading(car.lane)) for car, at in near}
    return drawn(size, street.ours(poses.position)), theirs


def test_the_sprite_is_no_larger_than_the_timing_assumes():
    solid = sprite("car", 200).get_bounding_rect(1)
    assert solid.w <= 200 * CAR_LENGTH + 1
    assert solid.h <= 200 * CAR_WIDTH + 1


@settings(max_examples=30)
@given(roads(), st.integers(0, 999))
@example(load_scenario("paper"), 0)
@example(load_scenario("boulevard"), 1)
def test_cars_overlap_only_in_a_crash_which_shows_both_on_its_cell(road, seed):
    street, records = Street.fitted(road, FRect(0, 0, 1600, 900), 1), []
    Run.on(road, "road", ["random"], seed).train(6, records.append)
    for record in records:
        experience, hit = record.experience, record.experience.hit
        for time in TIMES:
            ours, theirs = rectangles(street, in_motion(experience, time))
            assert {car for car, rect in theirs.items() if rect.colliderect(ours)} <= {hit}
            assert not any(one.colliderect(other) for one, other in combinations(theirs.values(), 2))
        if hit:
            cell = FRect(0, 0, street.cell, street.cell).move_to(center=street.ours(hit.lane))
            assert ours.colliderect(theirs[hit])
            assert cell.collidepoint(ours.center)
            assert cell.collidepoint(theirs[hit].center)


@given(roads(), st.integers(0, 999))
def test_a_step_runs_forward_from_one_state_to_the_next(road, seed):
    records = []
    Run.on(road, "road", ["random"], seed).train(2, records.append)
    for experience in (record.experience for record in records if not record.experience.hit):
        poses = [in_motion(experience, time) for time in TIMES[::3]]
        positions = [pose.position for pose in poses]
        assert positions == sorted(positions)
        assert (positions[0], positions[-1]) == pytest.approx(
            (experience.view.position, experience.after.position)
        )
        assert all(at == pytest.approx(car.distance - car.speed) for car, at in poses[-1].cars)
