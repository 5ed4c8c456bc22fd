from collections import Counter

import pytest

from learners import td
from learners.training.run import Run
from sim.dice import Dice


def test_one_step_moves_one_value_and_gives_its_numbers():
    q = {"here": [0.0, 4.0], "there": [8.0, 1.0]}
    update = td.learn(q, "here", 1, reward=2, future=max(q["there"]), alpha=0.25, gamma=0.5)
    assert update == td.Update(before=4, alpha=0.25, reward=2, gamma=0.5, future=8, after=4.5)
    assert q == {"here": [0, 4.5], "there": [8, 1]}


def test_traces_share_the_error_and_are_replaced_not_added_to():
    q, traces = [[0.0], [0.0]], {(0, 0): 0.5, (1, 0): 0.25}
    assert td.learn(q, 1, 0, reward=8, future=0, alpha=0.5, gamma=1, traces=traces).after == 4
    assert q == [[2], [4]]


def test_traces_fade_by_gamma_times_lambda_and_faint_ones_go():
    assert td.faded({("a", 0): 1.0, ("b", 0): td.FADED}, 0.5, 0.25) == {("a", 0): 0.125}


def test_the_choice_follows_its_chances():
    values, dice = [1.0, -1.0, 1.0, 0.0], Dice.seeded(0)
    chances = td.epsilon_greedy_chances(values, 0.2)
    assert chances == pytest.approx((0.45, 0.05, 0.45, 0.05))
    drawn = Counter(td.epsilon_greedy(values, 0.2, dice)[0] for _ in range(10_000))
    assert [drawn[index] / 10_000 for index in range(4)] == pytest.approx(chances, abs=0.015)


def test_expected_sarsa_is_the_mean_of_sarsas_draws():
    values, dice = [1.0, 4.0, 4.0, -5.0], Dice.seeded("outlook")
    draws = [td.outlook("sarsa", values, 0.4, dice) for _ in range(20_000)]
    assert all(future == values[choice[0]] for future, choice in draws)
    assert td.outlook("expected-sarsa", values, 0.4, dice) == (pytest.approx(2.8), None)
    assert sum(future for future, _ in draws) / len(draws) == pytest.approx(2.8, abs=0.06)
    assert td.outlook("q", values, 0.4, dice) == (4, None)


def test_sarsa_at_the_crossing_counts_on_the_action_that_it_then_proposes():
    run = Run.start("crossing", "sarsa:trace=0,alpha=1")
    run.train(30)
    driver, told_apart = run.state.entrants[0].loop.actor, 0
    for _ in range(300):
        lived = run.step()[0].experience
        learned = driver.q[lived.view.state][lived.action + 1]
        if not lived.outcome and lived.after.state != lived.view.state:
            following = run.fork().step()[0].proposal
            future = following.values[lived.after.actions.index(following.action)]
            assert learned == pytest.approx(lived.reward + driver.gamma * future)
            told_apart += future < max(following.values)
    assert told_apart > 10
