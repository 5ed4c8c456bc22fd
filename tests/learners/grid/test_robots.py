from statistics import fmean

import numpy as np
import pytest

from learners import td
from learners.commands import Alter, Edit, Steer, TakeOver, Tune
from learners.training.grid.beliefs import beliefs, greedy_route
from learners.training.grid.loop import SweepRecord
from learners.training.run import Run
from sim.errors import InputError
from sim.grid.solver import solved
from tests.grids import grid, loop_of, run_on

UP, RIGHT, DOWN, LEFT = range(4)


def steered(run, *actions):
    records = []
    for action in actions:
        run.issue(Steer(action))
        records += run.step()
    return records


def trained(agent, scenario, episodes, seed=0):
    run = Run.start("grid", agent, scenario=scenario, seed=seed)
    run.train(episodes)
    return run


@pytest.mark.parametrize(
    ("agent", "wanted", "within"), [("q", -52, 8), ("sarsa", -28, 5), ("expected-sarsa", -21, 2)]
)
def test_the_books_returns_on_the_cliff(agent, wanted, within):
    runs = [trained(agent, "cliff", 500, seed) for seed in range(6)]
    assert fmean(run.histories[0].totals(400).total_reward for run in runs) == pytest.approx(
        wanted, abs=within
    )
    routes = [greedy_route(loop_of(run)) for run in runs]
    assert all(((5, 2) in route) == (agent == "q") for route in routes)


@pytest.mark.parametrize(
    ("agent", "future"), [("q", 8), ("expected-sarsa", 0.6 * 8 + 0.4 * 3), ("sarsa", None)]
)
def test_one_update_by_hand(agent, future):
    run = run_on(grid("S..G", "step = -1\ngamma = 0.5"), f"{agent}:epsilon=0.4")
    loop_of(run).actor.q = {(0, 0): [0, 2, 0, 0], (1, 0): [1, 8, 5, -2]}
    lesson = steered(run, RIGHT)[0].lesson
    future = future or [1, 8, 5, -2][lesson.next_index]
    assert (lesson.rule, lesson.key, lesson.index) == (agent, (0, 0), RIGHT)
    assert lesson.update == td.Update(2, 0.5, -1, 0.5, future, 2 + 0.5 * (-1 + 0.5 * future - 2))


def test_sarsa_makes_the_move_that_it_counted_on():
    run = Run.start("grid", "sarsa:epsilon=0.5")
    records = [run.step()[0] for _ in range(200)]
    assert [one.lesson.next_index for one in records[:-1]] == [one.proposal.action for one in records[1:]]


def test_a_stall_keeps_its_future_and_an_end_has_none():
    run = run_on(grid("HS.", "step_limit = 1"))
    loop_of(run).actor.q = {(0, 0): [9.0] * 4, (2, 0): [9.0] * 4}
    assert [record.lesson.update.future for record in steered(run, LEFT, RIGHT)] == [0, 9]


@pytest.mark.parametrize("agent", ["q", "sarsa"])
def test_a_trace_carries_the_goal_further_back(agent):
    run = run_on(grid("S..G", "gamma = 0.5"), f"{agent}:trace=0.5")
    steered(run, RIGHT, RIGHT)
    assert loop_of(run).actor.traces == {((0, 0), RIGHT): 1 / 16, ((1, 0), RIGHT): 1 / 4}
    steered(run, RIGHT)
    assert [belief.value for belief in beliefs(loop_of(run)).values()] == [1 / 32, 1 / 8, 1 / 2]
    assert not loop_of(run).actor.traces


@pytest.mark.parametrize(("agent", "share"), [("q", 0), ("sarsa", 1), ("expected-sarsa", 0.1 / 4)])
def test_earlier_steps_share_in_an_exploring_move_as_far_as_they_counted_on_it(agent, share):
    run = run_on(grid("S.G"), f"{agent}:trace=1")
    loop_of(run).actor.q = {(1, 0): [0.0, -1.0, 0.0, 0.0]}
    before = steered(run, RIGHT, RIGHT)[0].lesson.update.after
    assert loop_of(run).actor.q[0, 0][RIGHT] - before == pytest.approx(share)


def test_monte_carlo_learns_the_return_of_the_first_visit():
    run = run_on(grid("S.G", "step = -1\ngamma = 0.5"), "monte-carlo:alpha=1")
    *before, last = steered(run, RIGHT, LEFT, RIGHT, RIGHT)
    assert not any(record.lesson for record in before)
    assert loop_of(run).actor.q[0, 0][RIGHT] == last.lesson.update.reward == -1 - 0.5 - 0.25 + 0.125
    assert last.lesson.replayed == ((1, 0),)


def test_only_dyna_q_plus_finds_the_shortcut():
    for agent, fewest in (("dyna", 10), ("dyna:kappa=0", 16)):
        episodes = trained(agent, "shortcut", 200, seed=1).episodes()
        assert min(episode.steps for episode in episodes[:100]) == 16
        assert min(episode.steps for episode in episodes) == fewest


def test_dyna_q_plus_gets_round_the_block_sooner():
    curious, plain = (
        sum(
            episode.steps
            for seed in range(4)
            for episode in trained(agent, "blocking", 33, seed).episodes()[30:]
        )
        for agent in ("dyna", "dyna:kappa=0")
    )
    assert curious < 0.7 * plain


@pytest.mark.parametrize(("kappa", "untried"), [(0, 0), (0.1, 0.1)])
def test_dyna_replays_an_untried_move_only_if_curious(kappa, untried):
    run = run_on(grid("S.G", "gamma = 0"), f"dyna:kappa={kappa},alpha=1,planning=50")
    assert len(steered(run, RIGHT)[0].lesson.replayed) == 50
    assert loop_of(run).actor.q[0, 0] == [untried, 0, untried, untried]


@pytest.mark.parametrize("planner", ["value-iteration", "policy-iteration"])
@pytest.mark.parametrize("scenario", ["cliff", "windy", "four-by-three", "lake"])
def test_a_planner_finds_the_true_values_before_it_moves(planner, scenario):
    loop = loop_of(trained(planner, scenario, 1))
    truth = solved(loop.world.board)
    for cell, belief in beliefs(loop).items():
        assert belief.value == pytest.approx(truth.value(cell), abs=1e-4)
        assert set(belief.policy) <= set(truth.best_actions(cell))


def test_value_spreads_by_one_cell_in_each_sweep():
    run = run_on(grid("S..G", "gamma = 0.5"), "value-iteration")
    for values in ([0, 0, 1], [0, 0.5, 1], [0.25, 0.5, 1], [0.25, 0.5, 1]):
        assert isinstance(run.step()[0], SweepRecord)
        assert [belief.value for belief in beliefs(loop_of(run)).values()] == values
    assert run.step()[0].move.landed == (1, 0)
    run.issue(Alter((((3, 0), "."), ((2, 0), "G"))))
    assert run.step()[0].sweep.number == 1


def test_policy_iteration_begins_with_the_random_policys_values():
    run = Run.start("grid", "policy-iteration", scenario="corners")
    while run.step()[0].sweep.rule == "evaluation":
        values = [[loop_of(run).actor.value((column, row)) for column in range(4)] for row in range(2)]
    np.testing.assert_allclose(values, [[0, -14, -20, -22], [-14, -18, -20, -20]], atol=0.005)


def test_by_hand_it_waits_for_the_player_and_still_learns():
    run = Run.start("grid", "q")
    run.issue(TakeOver(True))
    assert loop_of(run).needs_player
    run.issue(Steer(RIGHT))
    assert not loop_of(run).needs_player
    assert run.step()[0].lesson.update.after == -50
    assert loop_of(run).needs_player
    with pytest.raises(InputError):
        run.issue(Steer(4))


def test_it_relearns_when_the_goal_is_moved():
    run = run_on(grid("..S.G", "step = -1"))
    run.train(30)
    run.issue(Alter((((4, 0), "."), ((0, 0), "G"))))
    assert greedy_route(loop_of(run))[1] == (3, 0)
    run.train(30)
    assert greedy_route(loop_of(run)) == [(2, 0), (1, 0), (0, 0)]


def test_an_edit_changes_the_rules_and_keeps_what_was_altered():
    run = run_on(grid("... S.."))
    run.issue(Alter((((0, 0), "C"),)))
    run.issue(
        Edit(grid(".x. S..", "wind = [1, 0, 0]\ngamma = 0.5", "[cell.x]\nreward = 4"), (((1, 0), "x"),))
    )
    (record,) = steered(run, RIGHT)
    assert (record.move.landed, record.move.blown, record.lesson.update.gamma) == ((1, 0), 1, 0.5)
    assert (record.total_reward, loop_of(run).world.board.rows) == (4, ("Cx.", "S.."))
    run.issue(Tune("robot", "gamma", 0.9))
    assert steered(run, DOWN)[0].lesson.update.gamma == 0.9


def test_a_robot_that_is_painted_over_goes_on_from_the_start():
    run = run_on(grid("S..G"), "q:trace=1")
    steered(run, RIGHT)
    run.issue(Alter((((1, 0), "#"),)))
    assert (loop_of(run).world.cell, loop_of(run).actor.traces) == ((0, 0), {})


def test_your_own_robot(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Wary:\n"
        "    fell = False\n"
        "    def act(self, view):\n"
        "        if not self.fell or view.around[1] in '.G':\n"
        "            return 1\n"
        "        return 0 if view.around[1] == 'C' else 2\n"
        "    def learn(self, experience):\n"
        "        self.fell |= experience.failed\n"
    )
    run = trained(f"{tmp_path}/mine.py:Wary", "cliff", 2)
    assert [(one.total_reward, one.failures) for one in run.episodes()] == [(-113, 1), (-13, 0)]


@pytest.mark.parametrize("planner", ["value-iteration", "policy-iteration"])
@pytest.mark.parametrize(
    ("rows", "keys", "moves"),
    [
        ("S......... #########. .......... .######### .........G", "", 31),
        ("S.H.G .....", "", 6),
        ("SIIIG .###. .....", "", 8),  # over the ice it would take 10 on average
        ("HS..G", "[cell.G]\nreward = 0", 3),
    ],
)
def test_with_free_moves_and_no_discount_a_planner_takes_the_shortest_of_the_best_routes(
    planner, rows, keys, moves
):
    run = run_on(grid(rows, tail=keys), planner)
    run.train(5)
    assert {(one.outcome, one.steps) for one in run.episodes()} == {("goal", moves)}
