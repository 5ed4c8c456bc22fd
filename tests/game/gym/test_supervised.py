import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

from game.gym import Supervised
from game.gym.study import off_the_cliff, study, trial
from sim.errors import InputError

OWN, EXECUTED = "supervised, learns its own action", "supervised, learns the executed action"


class Switches(gym.Env):
    """It shows one of two observations. Action 5 fails in the second, and only there."""

    def __init__(self, space, safe, risky):
        self.observation_space, self.action_space = space, spaces.Discrete(2, start=5)
        self.observations, self.at = (safe, risky), 0

    def reset(self, *, seed=None, options=None):
        return self.observations[self.at], {}

    def step(self, action):
        reward, self.at = -100 * (self.at == 1 and action == 5), 1 - self.at
        return self.observations[self.at], reward, False, False, {"did": action}


@pytest.mark.parametrize("setup", [OWN, EXECUTED])
@pytest.mark.parametrize("seed", range(3))
def test_the_cliff_is_avoided_and_the_goal_still_reached(setup, seed):
    falls, arrivals, steps = trial("CliffWalking", setup, seed)
    assert falls <= 17
    assert arrivals == 100
    assert steps < 20


def test_the_study_sets_the_supervisor_beside_the_learner_alone():
    figures = {(row.task, row.setup): row for row in study([0], jobs=1)}
    for task in ("CliffWalking", "FrozenLake", "FrozenLake, slippery"):
        alone, supervised = figures[task, "alone"], figures[task, EXECUTED]
        assert supervised.falls < 0.6 * alone.falls
        assert supervised.arrivals >= alone.arrivals


@pytest.mark.parametrize(
    ("space", "safe", "risky"),
    [
        (spaces.Discrete(2, start=-1), -1, 0),
        (spaces.Tuple([spaces.Discrete(2), spaces.MultiBinary(2)]), (0, np.array([0, 1])), (0, np.ones(2))),
        (spaces.Dict(a=spaces.Discrete(2), b=spaces.Discrete(2)), {"a": 0, "b": 1}, {"b": 0, "a": 1}),
        (spaces.Box(-np.inf, np.inf, (1, 2)), np.array([[0.1, np.nan]]), np.array([[np.inf, np.nan]])),
    ],
)
def test_it_learns_where_an_action_fails_and_reports_what_it_did(space, safe, risky):
    env = Supervised(Switches(space, safe, risky), off_the_cliff, retest=0)
    env.reset()
    env.step(6)
    infos = [env.step(action)[4] for action in (6, 5, 5, 5, 5)]
    assert [(info["action"], info["vetoed"], info["failed"]) for info in infos[2:]] == [
        (5, False, True),
        (5, False, False),
        (6, True, False),
    ]
    assert all(info["did"] == info["action"] for info in infos)
    assert [copy.deepcopy(env).step(5)[4]["vetoed"], env.step(5)[4]["vetoed"]] == [False, False]


@pytest.mark.parametrize(
    ("space", "settings", "message"),
    [
        (spaces.Text(5), {}, "cannot read observations from Text"),
        (spaces.Box(0, 1, (84, 84)), {}, "7056 numbers"),
        (spaces.Discrete(2), {"rigor": 2}, "rigor cannot be 2"),
        (spaces.Discrete(2), {"rigour": 1}, "no parameter 'rigour'"),
    ],
)
def test_what_it_cannot_supervise_is_refused(space, settings, message):
    with pytest.raises(InputError, match=message):
        Supervised(Switches(space, 0, 0), off_the_cliff, **settings)


def test_continuous_actions_are_refused():
    with pytest.raises(InputError, match="needs Discrete actions"):
        Supervised(gym.make("Pendulum-v1"), off_the_cliff)


def test_its_spec_makes_it_again():
    env = Supervised(gym.make("CliffWalking-v1"), off_the_cliff, rigor=0.7)
    assert gym.make(env.spec).supervisor.rigor == 0.7
