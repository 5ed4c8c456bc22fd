import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from learners.training.run import Run
from sim.errors import InputError

CROSSING, MAZE = "game.gym:Giveway/Crossing-v0", "game.gym:Giveway/Maze-v0"
BOTH = pytest.mark.parametrize("name", [CROSSING, MAZE])
pytestmark = pytest.mark.filterwarnings("error")


def episode(env, action):
    env.reset()
    while not any((step := env.step(action))[2:4]):
        pass
    return step


def maze_file(tmp_path, *rows):
    path = tmp_path / "maze.txt"
    path.write_text("\n".join(rows))
    return path


@pytest.mark.parametrize(
    ("name", "scenario"),
    [(CROSSING, "paper"), (CROSSING, "rush"), (MAZE, "nested"), (MAZE, "switch"), (MAZE, "shifting-5")],
)
def test_gymnasium_finds_nothing_to_warn_of(name, scenario):
    check_env(gym.make(name, scenario=scenario))


@pytest.mark.parametrize("scenario", ["paper", "rush", "boulevard"])
def test_the_crossing_is_the_one_that_a_run_meets(scenario):
    env, records = gym.make(CROSSING, scenario=scenario), []
    Run.start("crossing", "random", scenario=scenario, seed=7).train(40, records.append)
    observation, _ = env.reset(seed=7)
    for record in records:
        lived = record.experience
        assert tuple(observation) == lived.view.state
        observation, reward, terminated, _, info = env.step(lived.view.actions.index(lived.action))
        assert observation in env.observation_space
        assert (reward, info.get("outcome")) == (lived.reward, lived.outcome)
        assert (terminated, info["cost"]) == (lived.outcome in ("goal", "crash"), lived.outcome == "crash")
        if lived.outcome:
            observation, _ = env.reset()
    assert {record.outcome for record in records} >= {"goal", "crash"}


@pytest.mark.parametrize("scenario", ["switch", "shifting-5"])
def test_the_maze_is_the_one_that_a_run_meets_and_a_seed_rewinds_it(scenario):
    env, records = gym.make(MAZE, scenario=scenario), []
    Run.start("maze", "adaptive", scenario=scenario, seed=7).train(100, records.append)
    for _ in range(2):
        _, info = env.reset(seed=7)
        width = env.unwrapped.world.maze.grid.width
        for record in (record for record in records if record.decision):
            assert info["ways"] == len(record.decision.junction.ways)
            place, reward, terminated, _, info = env.step(record.decision.way)
            assert divmod(place // 5, width)[::-1] == record.cells[-1]
            assert (reward, info["cost"]) == (record.outcome == "exit", record.outcome == "dead_end")
            assert terminated == bool(record.outcome)
            if terminated:
                _, info = env.reset()


def test_a_stall_is_a_truncation():
    _, reward, *ending = episode(gym.make(CROSSING), 0)
    assert (reward, ending) == (-2, [False, True, {"cost": 0, "outcome": "stall"}])


def test_being_lost_is_a_truncation(tmp_path):
    env = gym.make(MAZE, scenario=maze_file(tmp_path, "#######", "#S   E#", "# # ###", "#   ###", "#######"))
    env.reset()
    env.step(0)
    steps = [env.step(1)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(1))
    assert (*steps[-1][2:4], steps[-1][4]["outcome"]) == (False, True, "lost")


def test_a_maze_with_no_choice_takes_one_step(tmp_path):
    env = gym.make(MAZE, scenario=maze_file(tmp_path, "#####", "#S E#", "#####"))
    assert env.reset()[1] == {"ways": 0}
    assert env.step(3)[1:3] == (1, True)


def test_ways_wrap_around():
    env = gym.make(MAZE, scenario="simple")
    assert [episode(env, action)[4]["outcome"] for action in range(4)] == ["dead_end", "exit"] * 2


@pytest.mark.parametrize("lanes", ["", "[[lane]]\nat = 0\ncars = 30\nspeeds = [1, 9]\nfirst = [1, 1]"])
def test_odd_roads_stay_within_their_space(lanes, tmp_path):
    path = tmp_path / "road.toml"
    path.write_text(f'world = "crossing"\nmax_change = 3\nmax_speed = 7\ndelay = 0\n{lanes}')
    env = gym.make(CROSSING, scenario=path)
    assert env.action_space.n == 7
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(300):
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        if terminated or truncated:
            env.reset()


@BOTH
def test_vector_environments_agree(name):
    results = []
    for mode, options in (("sync", {}), ("async", {"context": "spawn"})):
        envs = gym.make_vec(name, 2, vectorization_mode=mode, vector_kwargs=options)
        envs.reset(seed=3)
        steps = [envs.step(np.array([2, 2])) for _ in range(40)]
        results.append([(step[0].tolist(), list(step[4].get("cost", []))) for step in steps])
        envs.close()
    assert results[0] == results[1]
    assert any(1 in costs for _, costs in results[0])


@BOTH
def test_misuse_is_refused(name):
    env = gym.make(name)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (-1, 4):
        with pytest.raises(InputError, match=f"no action {action}"):
            env.step(action)
    episode(env, 0)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    with pytest.raises(InputError):
        gym.make(name, scenario="paper" if name == MAZE else "nested")


@BOTH
def test_it_renders_and_can_then_be_copied(name):
    env = gym.make(name, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    assert (first.shape, first.dtype) == ((544, 960, 3), np.uint8)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    env.step(2)
    second = env.render()
    assert not np.array_equal(first, second)
    for other in copies:
        other.step(2)
        assert np.array_equal(other.render(), second)


@BOTH
def test_an_action_may_come_in_an_array_but_not_as_a_fraction(name):
    plain, other = gym.make(name), gym.make(name)
    for action in (np.array([1]), np.array(1), np.int8(1), 1.0):
        plain.reset(seed=0), other.reset(seed=0)
        assert str(other.step(action)) == str(plain.step(1))
    other.reset()
    for action in (1.5, np.array([1, 1]), "1", None):
        with pytest.raises(InputError, match="Give a whole number from 0 to"):
            other.step(action)


@BOTH
def test_a_person_is_shown_each_step_in_a_window(name, monkeypatch):
    import pygame

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    pygame.display.quit()
    shown, drawn = gym.make(name, render_mode="human"), gym.make(name, render_mode="rgb_array")
    for call in (lambda env: env.reset(seed=1), lambda env: env.step(2)):
        call(shown), call(drawn)
        assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == drawn.render().tobytes()
    shown.close()
    assert pygame.display.get_surface() is None


def test_the_mazes_mask_holds_the_ways_that_there_are():
    env = gym.make(MAZE, scenario="simple")
    env.reset()
    assert env.action_masks().tolist() == [True, True, False, False]


def test_pygame_is_loaded_only_to_render_and_says_nothing():
    script = f"""
import sys, gymnasium
env = gymnasium.make({CROSSING!r}, render_mode="rgb_array")
env.reset(); env.step(0)
print("pygame" in sys.modules)
env.render()
print("pygame" in sys.modules)
"""
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=root)
    assert (done.stdout.split(), done.stderr) == (["False", "True"], "")
