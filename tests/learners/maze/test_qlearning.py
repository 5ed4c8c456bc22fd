import pytest
from learners.maze.qlearning import Dyna, Memory

from learners.maze.agents import AGENTS
from learners.maze.records import ValueUpdate
from sim.dice import Dice
from sim.maze.generate import generated
from sim.maze.observation import Junction, Passage

FIRST = Junction((1, 5), "up", ("left", "up"))
SECOND = Junction((1, 2), "up", ("left", "up", "right"))
ONWARD = Passage(FIRST, 1, 3, "junction", SECOND.cell, SECOND, None)
OUT = Passage(SECOND, 2, 2, "exit", (3, 2), None, "exit")
STUCK = Passage(FIRST, 0, 1, "dead_end", (0, 5), None, "dead_end")


def test_q_learnings_worked_values():
    robot, dice = AGENTS.made("q:alpha=0.5,gamma=0.5,optimism=0.5", 0)[0], Dice(0)
    assert robot.learn(OUT, dice) == ValueUpdate(0.5, 0.5, 1, 0.5, 0, 0.75)
    assert robot.learn(ONWARD, dice) == ValueUpdate(0.5, 0.5, 0, 0.5, 0.75, 0.4375)
    assert robot.learn(STUCK, dice) == ValueUpdate(0.5, 0.5, 0, 0.5, 0, 0.25)
    assert robot.values(FIRST) == (0.25, 0.4375)
    assert robot.chances(FIRST) == (0, 1)


def test_ties_are_shared_and_exploration_is_spread_over_all_ways():
    robot = AGENTS.made("q:epsilon=0.3", 0)[0]
    robot.learn(Passage(SECOND, 0, 1, "dead_end", (0, 2), None, "dead_end"), Dice(0))
    assert robot.chances(SECOND) == pytest.approx((0.1, 0.45, 0.45))


@pytest.mark.parametrize("agent", ["q", "dyna", "scout"])
def test_being_lost_within_a_corridor_says_nothing_of_where_it_leads(agent):
    robot = AGENTS.made(agent, 0)[0]
    assert robot.learn(Passage(FIRST, 1, 1, "junction", (1, 4), None, "lost"), Dice(0)) is None
    assert robot.chances(FIRST) == (0.5, 0.5)


def test_dyna_carries_a_reward_back_without_walking_again():
    robot, dice = AGENTS.made("dyna:gamma=0.5,kappa=0,backups=20", 0)[0], Dice(1)
    robot.learn(ONWARD, dice)
    assert robot.learn(OUT, dice).backups == 20
    assert robot.values(FIRST)[1] == 0.5


def test_dynas_bonus_grows_with_the_root_of_the_time_away():
    robot, dice = AGENTS.made("dyna:kappa=0.01,backups=20", 0)[0], Dice(1)
    for passage in [STUCK] + [OUT] * 9:
        robot.learn(passage, dice)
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


def test_a_dyna_that_was_saved_with_only_its_walked_ways_takes_up_the_rest():
    saved = {"table": [[0.0, 0.5], [0.0, 0.0, 1.0]], "rows": {FIRST: 0, SECOND: 1}, "clock": 3}
    memories = {
        "memories": [Memory(0, 1, 0, 1, 2), Memory(1, 2, 1, None, 3)],
        "slots": {(0, 1): 0, (1, 2): 1},
    }
    robot = Dyna(gamma=0.5, kappa=0, **saved, **memories)
    robot.learn(OUT, Dice(1))
    assert robot.values(FIRST) == (0.25, 0.5)


@pytest.mark.parametrize("agent", ["q", "dyna"])
@pytest.mark.parametrize("loops", [0.1, 1])
def test_the_defaults_learn_a_maze_with_loops(run_in, agent, loops):
    maze = generated(6, loops, 0)
    run = run_in(maze, agent)
    run.train(100)
    last = run.episodes()[-10:]
    assert {episode.outcome for episode in last} == {"exit"}
    assert sum(episode.steps for episode in last) <= 10 * 2 * maze.shortest
