import pytest

from learners.maze.agents import AGENTS
from learners.td import Update
from sim.dice import Dice
from sim.maze.generate import generated
from sim.maze.observation import Junction
from tests.mazes import passage

FIRST = Junction((1, 5), "up", ("left", "up"))
SECOND = Junction((1, 2), "up", ("left", "up", "right"))
ONWARD = passage(FIRST, 1, "junction", SECOND)
OUT = passage(SECOND, 2, "exit")
STUCK = passage(FIRST, 0, "dead_end")


def test_q_learnings_worked_values():
    robot, dice = AGENTS.made("q:alpha=0.5,gamma=0.5,optimism=0.5", 0)[0], Dice(0)
    assert robot.learn(OUT, dice).update == Update(0.5, 0.5, 1, 0.5, 0, 0.75)
    assert robot.learn(ONWARD, dice).update == Update(0.5, 0.5, 0, 0.5, 0.75, 0.4375)
    assert robot.learn(STUCK, dice).update == Update(0.5, 0.5, 0, 0.5, 0, 0.25)
    assert robot.values(FIRST) == (0.25, 0.4375)
    assert robot.chances(FIRST) == (0, 1)


def test_ties_are_shared_and_exploration_is_spread_over_all_ways():
    robot = AGENTS.made("q:epsilon=0.3", 0)[0]
    robot.learn(passage(SECOND, 0, "dead_end"), Dice(0))
    assert robot.chances(SECOND) == pytest.approx((0.1, 0.45, 0.45))


def test_being_lost_within_a_corridor_is_not_taken_for_a_dead_end():
    (q, _), (scout, _) = AGENTS.made("q", 0), AGENTS.made("scout", 0)
    lost = passage(FIRST, 1, "junction", outcome="lost")
    assert q.learn(lost, Dice(0)).update.future == 1
    assert (scout.learn(lost, Dice(0)), scout.chances(FIRST)) == (None, (0.5, 0.5))


def test_dyna_carries_a_reward_back_without_walking_again():
    robot, dice = AGENTS.made("dyna:gamma=0.5,kappa=0,backups=20", 0)[0], Dice(1)
    robot.learn(ONWARD, dice)
    assert len(robot.learn(OUT, dice).replayed) == 20
    assert robot.values(FIRST)[1] == 0.5


def test_dynas_bonus_grows_with_the_root_of_the_time_away():
    robot, dice = AGENTS.made("dyna:kappa=0.01,backups=20", 0)[0], Dice(1)
    for lived in [STUCK] + [OUT] * 9:
        robot.learn(lived, dice)
    assert robot.values(FIRST)[0] == pytest.approx(0.03)


def test_dyna_plans_over_untried_ways_as_leading_back_with_only_the_bonus():
    robot, dice = AGENTS.made("dyna:gamma=0.5,kappa=0.01,optimism=0,backups=50", 0)[0], Dice(1)
    for _ in range(9):
        robot.learn(OUT, dice)
    assert robot.values(SECOND) == pytest.approx((0.01 * 3 + 0.5 * 1, 0.01 * 3 + 0.5 * 1, 1))


def test_the_bonus_alone_draws_dyna_to_a_way_that_it_never_tried():
    robot, dice = AGENTS.made("dyna:gamma=0.93,kappa=0.01,optimism=0", 0)[0], Dice(1)
    for _ in range(100):
        robot.learn(OUT, dice)
    assert robot.chances(SECOND)[2] == 0


def test_curiosity_can_be_switched_off_and_on_in_a_run():
    robot, dice = AGENTS.made("dyna", 0)[0], Dice(1)
    for kappa, ways in (0.01, {0, 1, 2}), (0, {2}), (0.01, {0, 1, 2}):
        robot.tune("kappa", kappa)
        robot.learn(OUT, dice)
        assert sorted(memory.action for memory in robot.model) == sorted(ways)


@pytest.mark.parametrize("agent", ["q", "dyna"])
@pytest.mark.parametrize("loops", [0.1, 1])
def test_the_defaults_learn_a_maze_with_loops(run_in, agent, loops):
    maze = generated(6, loops, 0)
    run = run_in(maze, agent)
    run.train(100)
    last = run.episodes()[-10:]
    assert {episode.outcome for episode in last} == {"exit"}
    assert sum(episode.steps for episode in last) <= 10 * 3 * maze.shortest
