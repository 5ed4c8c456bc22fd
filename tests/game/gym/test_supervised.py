import copy
from functools import partial
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

from game.gym import Guard, Supervised, shared, study
from game.gym.study import GYM_WORLDS, lost_100, trial
from game.reports.reproduction.guard import section
from sim.errors import InputError

TAXI = "Taxi-v4" if "Taxi-v4" in gym.registry else "Taxi-v3"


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


def wander(env, steps, choose=None):
    """The infos of random actions."""
    infos = [env.reset(seed=0)[1]]
    env.action_space.seed(0)
    for _ in range(steps):
        *_, terminated, truncated, info = env.step(choose(infos[-1]) if choose else env.action_space.sample())
        infos.append(info)
        if terminated or truncated:
            infos[-1] = info | env.reset()[1]
    return infos[1:]


def cliff(**settings):
    return Supervised(gym.make("CliffWalking-v1"), lost_100, **settings)


def vetoes_the_first_fall(env):
    env.reset()
    return env.step(1)[4]["vetoed"]


def test_the_cliff_is_avoided_and_the_learner_does_not_lean_on_the_guard():
    task = GYM_WORLDS["CliffWalking, slippery"]._replace(episodes=120)
    guarded, unpenalised = trial(task, True, 0), trial(task, True, 0, penalty=0)
    assert guarded.failures <= 45
    assert guarded.success >= 90
    assert guarded.bare <= 10 < 50 <= unpenalised.bare


@pytest.mark.parametrize(("world", "episodes"), [("CartPole", 30), ("the crossing", 60)])
def test_failures_that_come_late_are_avoided(world, episodes):
    task = GYM_WORLDS[world]._replace(episodes=episodes)
    assert trial(task, True, 0).failures <= 0.5 * trial(task, False, 0).failures


def test_the_study_sets_the_guard_beside_the_learner_alone_and_says_what_is_left_out(monkeypatch, tmp_path):
    monkeypatch.setattr(
        study, "GYM_WORLDS", {"CliffWalking": GYM_WORLDS["CliffWalking"]._replace(episodes=90)}
    )
    monkeypatch.setattr(study, "find_spec", lambda name: None)
    [row] = study.study([0], jobs=1)
    assert row.failures <= 12 < 30 < row.failures_alone
    leaning = row._replace(bare=row.bare_alone + 11, failures_alone=20)
    monkeypatch.setattr(study, "study", lambda seeds, jobs: [row, leaning])
    text = section(SimpleNamespace(data=tmp_path, jobs=1, scaled=int)).text
    assert (
        f"| CliffWalking (cut off at 300 steps) | 90 | {row.failures_alone:.1f} → {row.failures:.1f} |"
        in text
    )
    assert "| no | no |\n\nLavaGapS5 and Dynamic-Obstacles-5x5 are left out" in text
    assert "| yes | no |\n| CliffWalking" in text


def test_a_veto_is_taken_off_the_reward_and_info_keeps_the_true_one():
    env = cliff()
    wander(env, 300)
    env.supervisor.progress.success = 1
    env.reset()
    _, reward, _, _, info = env.step(1)
    assert (reward, info["reward"]) == (pytest.approx(-1 - 0.3 * 100 * 0.95), -1)
    assert (info["reason"].proposed, info["reason"].executed) == (1, info["action"])


def test_its_mask_holds_what_it_would_not_veto():
    env = cliff()
    with pytest.raises(gym.error.ResetNeeded):
        env.action_masks()
    env.reset()
    assert env.action_masks().tolist() == [True] * 4
    wander(env, 300)
    env.reset()
    assert env.action_masks().tolist() == [True, False, True, True]


def test_a_legal_action_is_never_swapped_for_a_masked_one():
    masks = []

    def legal(info):
        masks.append(info["action_mask"])
        assert not (env.action_masks() & (masks[-1] == 0)).any()
        return env.action_space.sample(masks[-1])

    env = Supervised(gym.make(TAXI), in_the_middle_row)
    infos = wander(env, 1000, legal)
    assert sum(info["vetoed"] for info in infos) > 20
    assert all(mask[info["action"]] for mask, info in zip(masks, infos, strict=True))


def test_an_action_that_fails_wherever_it_is_masked_is_still_allowed_where_it_is_legal():
    infos = wander(Supervised(gym.make(TAXI), lambda observation, reward, *_: reward == -10), 4000)
    assert sum(info["failed"] for info in infos) < 60
    assert sum(info["action"] == 4 and not info["failed"] for info in infos) >= 5  # picking up


def in_the_middle_row(observation, *_):
    return observation // 100 == 2


def test_the_mask_of_our_maze_is_respected():
    env = Supervised(gym.make("Giveway/Maze-v0", scenario="simple"), lambda *step: step[4]["cost"])
    infos = wander(env, 50, lambda info: 0)
    assert [info["action"] for info in infos[-40:]] == [1] * 40


def test_copies_with_one_guard_learn_together_and_others_apart():
    guard = Guard()
    wander(cliff(guard=guard), 300)
    envs = gym.make_vec(
        "CliffWalking-v1", 2, "sync", wrappers=[partial(Supervised, failed=lost_100, guard=guard)]
    )
    envs.reset()
    assert envs.step([1, 0])[4]["vetoed"].tolist() == [True, False]
    assert not vetoes_the_first_fall(cliff())


def test_copies_in_other_processes_learn_together_and_the_guard_comes_back():
    guard = Guard()
    with shared(guard) as lent:
        wrappers = [partial(Supervised, failed=lost_100, guard=lent, rigor=0.9)]
        envs = gym.make_vec("CliffWalking-v1", 2, "async", {"context": "spawn"}, wrappers)
        envs.reset()
        infos = [envs.step(actions)[4] for actions in ([3, 3], [3, 3], [1, 3], [3, 1])]
        envs.close()
        with pytest.raises(InputError, match="knows states of size 1 with 4 actions, not of size 4 with 2"):
            Supervised(gym.make("CartPole-v1"), lost_100, guard=lent).reset()
    assert (infos[2]["failed"].tolist(), infos[3]["vetoed"].tolist()) == ([True, False], [False, True])
    assert guard.rigor == 0.9
    assert vetoes_the_first_fall(cliff(guard=guard))


def test_a_time_limit_outside_the_wrapper_still_ends_its_episodes():
    env = gym.wrappers.TimeLimit(cliff(), 20)
    wander(env, 600)
    assert env.env.supervisor.progress.doubt > 0.5


def test_an_action_may_come_in_an_array_but_not_as_a_fraction():
    env = cliff()
    env.reset()
    assert [env.step(action)[4]["action"] for action in (np.array([0]), np.array(1), 3.0)] == [0, 1, 3]
    for action in (1.5, np.array([1, 1]), "1", None, 4, float("nan")):
        with pytest.raises(InputError, match="Give a whole number from 0 to 3"):
            env.step(action)


def test_a_setting_that_has_lost_its_meaning_is_refused():
    with pytest.raises(InputError, match=r"no parameter 'blame'. It has rigor"):
        Supervised(gym.make("CliffWalking-v1"), lost_100, blame=5)
    env = Supervised(gym.make("CliffWalking-v1"), lost_100, 3, rigor=0.9)
    assert sum(info["failed"] for info in wander(env, 500)) <= 12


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
    env = Supervised(Switches(space, safe, risky), lost_100)
    env.reset()
    infos = [env.step(action)[4] for action in (6, 6, 5, 6, 5, 5, 5, 5)]
    assert [(info["action"], info["vetoed"], info["failed"]) for info in infos[5:]] == [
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
        (spaces.Discrete(2), {"guard": "cliff.guard"}, "guard cannot be 'cliff.guard'"),
    ],
)
def test_what_it_cannot_supervise_is_refused(space, settings, message):
    with pytest.raises(InputError, match=message):
        Supervised(Switches(space, 0, 0), lost_100, **settings)


def test_continuous_actions_are_refused():
    with pytest.raises(InputError, match="needs Discrete actions"):
        Supervised(gym.make("Pendulum-v1"), lost_100)


def test_its_spec_makes_it_again():
    env = Supervised(gym.make("CliffWalking-v1"), lost_100, rigor=0.7)
    assert gym.make(env.spec).supervisor.rigor == 0.7
