import pytest
from msgspec import structs

from learners.commands import Edit, Supervise
from learners.training.run import Run
from sim.crossing.limit import fewest_steps
from sim.crossing.road import Road
from sim.crossing.world import Crossing
from sim.dice import Dice


def crashes(episodes):
    return sum(episode.outcome == "crash" for episode in episodes)


def practised(agent="quick"):
    """The driver after some crossings of an empty road, and the view from the start."""
    run = Run.on(Road(), "empty", [agent], 0)
    run.train(10)
    loop = run.state.entrants[0].loop
    return loop.actor, loop.view


@pytest.mark.parametrize(
    "road", [Road(), Road(delay=0, max_change=2, max_speed=4), Road(length=200, max_speed=9, max_change=3)]
)
def test_it_learns_the_fastest_way_along_an_empty_road(road):
    run = Run.on(road, "empty", ["quick"], 0)
    run.train(30)
    limit, steps = fewest_steps(Crossing.begin(road, 0, 0)), [episode.steps for episode in run.episodes()]
    assert steps[0] > limit
    assert steps[-5:] == [limit] * 5


def test_it_notices_a_raised_top_speed():
    run, faster = Run.on(Road(), "empty", ["quick"], 0), Road(max_speed=5)
    run.train(10)
    run.issue(Edit(faster))
    run.train(20)
    assert run.episodes()[-1].steps == fewest_steps(Crossing.begin(faster, 0, 0)) == 7


def test_the_safety_comes_from_the_supervisor():
    run = Run.start("crossing", "quick", "quick+foresight")
    run.train(40)
    assert crashes(run.episodes(0)) >= 20
    assert crashes(run.episodes(1)[10:]) <= 1
    assert sum(episode.vetoes for episode in run.episodes(1)) >= 30
    run.issue(Supervise(False, entrant=1))
    run.train(40)
    assert crashes(run.episodes(1)[40:]) >= 20


def test_it_has_no_values_before_it_has_driven():
    loop = Run.start("crossing", "quick").state.entrants[0].loop
    assert loop.actor.values(loop.view) is None


def test_values_are_minus_the_steps_to_go_from_any_position():
    driver, start = practised()
    # 0 + 1 + 2 + 6 × 3 cells is the first sum to reach 20.
    assert driver.values(start) == (-10, -10, -9)
    near = structs.replace(start, position=14, speed=3, state=start.state._replace(to_target=6, speed=3))
    assert driver.values(near) == (-3, -2, -2)


@pytest.mark.parametrize(
    ("agent", "hold_ups", "values", "actions"),
    [
        ("quick", (0, 0, 3), (-10, -10, -12), {-1, 0}),
        ("quick:heed=0", (0, 0, 3), (-10, -10, -9), {1}),
        ("quick", (2, 2, 3), (-12, -12, -12), {1}),
        ("quick", (12, 12, 13), (-22, -22, -22), {-1, 0}),
    ],
    ids=["heeds", "does not heed", "drives up to a short wait", "hangs back from a long one"],
)
def test_hold_ups_count_against_an_action(agent, hold_ups, values, actions):
    driver, start = practised(agent)
    proposal = driver.propose(start, Dice.seeded(0), hold_ups)
    assert proposal.values == values
    assert proposal.action in actions
    assert not proposal.explored


def test_epsilon_makes_it_explore():
    driver, start = practised()
    driver.tune("epsilon", 0.5)
    dice = Dice.seeded(0)
    assert 70 <= sum(driver.propose(start, dice).explored for _ in range(200)) <= 130


@pytest.mark.parametrize("seed", range(4))
def test_slipping_pedals_do_not_mislead_it(seed):
    run = Run.on(Road(slip=0.3, max_change=2, max_speed=4), "wet", ["quick"], seed)
    run.train(100)
    handling = run.state.entrants[0].loop.actor.handling
    assert all(
        move.speed == min(max(speed + action, 0), 4) for (speed, action), move in handling.tried.items()
    )
    assert handling.slip == pytest.approx(0.3, abs=0.08)
    assert sum(episode.steps for episode in run.episodes()[-50:]) <= 50 * 8


def test_a_lowered_top_speed_is_not_taken_for_slips():
    run = Run.on(Road(), "empty", ["quick"], 0)
    run.train(10)
    run.issue(Edit(Road(max_speed=2)))
    run.train(10)
    handling = run.state.entrants[0].loop.actor.handling
    assert (handling.slip, handling.tried[2, 1].speed) == (0, 2)
