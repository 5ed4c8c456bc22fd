"""Worked values: a supervisor that is handed its counts, and one situation."""

import pytest
from msgspec import structs

from learners.crossing.foresight.habits import Habits, Spell, Traffic
from learners.crossing.motion import chance_has_changed
from learners.training.run import Run
from sim.crossing.observation import NO_CAR, Car, State, View
from sim.dice import Dice

MANY = 1e9
ERRATIC = Habits(
    {(1, 1): 0.9 * MANY, (1, 2): 0.1 * MANY, (2, 1): 0.2 * MANY, (2, 2): 0.8 * MANY},
)


@pytest.fixture(scope="module")
def practised():
    run = Run.start("crossing", "random+foresight:patience=0")
    run.train(40)
    return run


@pytest.fixture
def reviewed(practised):
    def review(position, speed, cars, habits=None, slip=0.0, proposed=1, spell=None, **settings):
        """One lane at 12, with cars as (distance, speed)."""
        supervisor = structs.replace(practised.fork().state.entrants[0].loop.supervisor, **settings)
        supervisor.traffic = Traffic({12: habits or Habits()}, spells={12: spell} if spell else {}, stride=1)
        supervisor.handling.presses, supervisor.handling.slips = 1.0, slip
        state = State(20 - position, speed, NO_CAR, NO_CAR, NO_CAR)
        cars = tuple(Car(12, distance, fast, number) for number, (distance, fast) in enumerate(cars))
        return supervisor.review(View(position, speed, state, cars, (-1, 0, 1)), proposed, Dice(0))

    return review


def threat_of(review, action):
    threat = review.evidence.explanation.prospects[action + 1].threat
    return threat.cause, round(threat.chance, 6), threat.positions


def test_a_car_that_may_speed_up(reviewed):
    review = reviewed(11, 0, [(3, 1)], ERRATIC)
    assert review.certainties == pytest.approx((1, 1, 0.9))
    assert threat_of(review, 1) == ("speeds up", 0.1, (11, 12))
    assert review.action == 0
    [spread] = review.evidence.explanation.spreads
    assert spread.steps[:3] == ({2: 1}, {1: 0.9, 0: 0.1}, {0: 0.81, -1: 0.11, -2: 0.08})


def test_a_car_that_may_slow(reviewed):
    # We are too fast to stop. Braking gets us to the lane a step after the car, if it holds its speed.
    review = reviewed(6, 3, [(4, 2)], ERRATIC)
    assert review.evidence.explanation.dangers[12][:4] == (0, 0.8, 0.2, 0)
    assert threat_of(review, -1) == ("slows", 0.2, (9, 11, 14))
    assert threat_of(review, 0) == ("holds", 0.8, (9, 12))


def test_a_fast_car_is_held_up_by_a_slow_one(reviewed):
    assert reviewed(0, 0, [(4, 2)]).evidence.explanation.dangers[12][:5] == (0, 1, 0, 0, 0)
    assert reviewed(0, 0, [(3, 1), (5, 2)]).evidence.explanation.dangers[12][:5] == (0, 0, 1, 1, 0)


def test_a_brake_that_may_slip(reviewed):
    review = reviewed(10, 1, [(2, 1)], slip=0.25, proposed=-1)
    assert review.certainties == (0.75, 0, 0)
    assert threat_of(review, -1) == ("slip", 0.25, (11, 12))
    assert threat_of(review, 1)[0] == "holds"


def test_a_car_from_out_of_sight_and_a_quiet_spell_that_means_none(reviewed):
    spells = {(2, 0, 0): 0.7 * MANY, (2, 0, 1): 0.3 * MANY} | {(2, quiet, 0): MANY for quiet in range(1, 16)}
    habits = Habits(spells=spells, newcomers={(2, 4, 2): 0.3 * MANY})
    review = reviewed(11, 0, [], habits, spell=Spell(2, 0))
    assert threat_of(review, 1) == ("unseen", 0.3, (11, 12))
    assert review.evidence.explanation.unseen[12][:3] == (0, 0.3, 0.09)
    assert reviewed(11, 0, [], habits, spell=Spell(2, 5)).certainties == pytest.approx((1, 1, 1))


@pytest.mark.parametrize(
    ("settings", "action"),
    [({"risk": 0.02}, 0), ({"risk": 0.1, "waited": 0}, 1), ({"risk": 0.02, "waited": 24}, 1)],
)
def test_a_higher_dial_or_a_long_wait_lets_a_risk_pass(reviewed, settings, action):
    assert reviewed(11, 0, [(3, 1)], ERRATIC, **settings).action == action


@pytest.mark.parametrize(
    ("chance", "events", "trials", "changed"),
    [(0, 0, 500, False), (0, 1, 10, True), (0.1, 15, 100, False), (0.1, 0, 87, False), (0.1, 0, 88, True)],
)
def test_only_what_is_too_unlikely_counts_as_a_change(chance, events, trials, changed):
    assert chance_has_changed(chance, events, trials) == changed


def test_a_few_new_counts_wait_unless_they_show_a_new_speed():
    habits = Habits({(1, 1): 900}, episodes=50)
    assert habits.followed_by(Habits({(1, 1): 20}, episodes=1)) is habits
    assert habits.followed_by(Habits({(4, 4): 20}, episodes=1)).changes.keys() == {(1, 1), (4, 4)}
