import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from learners.training.run import Run
from sim.errors import InputError

NAME = "game.gym:Giveway/Crossing-v0"


def full_throttle(env, episodes):
    infos = []
    for episode in range(episodes):
        env.reset(seed=None if episode else 0)
        infos.append(env.step(np.array([2]))[4])
        while "outcome" not in infos[-1]:
            infos.append(env.step(2)[4])
    return infos


def test_foresight_saves_a_driver_that_never_brakes():
    alone, supervised = (
        full_throttle(gymnasium.make(NAME, supervisor=one), 30) for one in (None, "foresight")
    )
    assert sum(info["cost"] for info in alone) > 15
    assert sum(info["cost"] for info in supervised) <= 3
    assert sum(info.get("outcome") == "goal" for info in supervised) >= 27
    assert all(info["vetoed"] == (info["action"] != 2) for info in supervised)


def test_a_reset_in_mid_episode_leaves_the_supervisor_on_the_new_traffic():
    env, plain = gymnasium.make(NAME, supervisor="foresight"), gymnasium.make(NAME)
    env.reset(seed=1)
    env.step(2)
    assert np.array_equal(env.reset(seed=5)[0], plain.reset(seed=5)[0])
    assert np.array_equal(env.step(2)[0], plain.step(2)[0])


@pytest.mark.parametrize("scenario", ["paper", "rush", "storm"])
def test_every_coming_car_in_sight_is_observed(scenario):
    env = gymnasium.make(NAME, scenario=scenario, observe="cars").unwrapped
    check_env(env, skip_render_check=True)
    seen, _ = env.reset(seed=0)
    for _ in range(40):
        view = env.world.view()
        assert seen in env.observation_space and tuple(seen[:5]) == view.state
        pairs = [tuple(pair) for pair in seen[5:].reshape(-1, 2) if pair[0] > 0]
        assert pairs == [(car.distance, car.speed) for car in view.cars if car.distance > 0]
        seen, *_ = env.step(1)


def test_a_policy_that_observes_the_cars_is_given_them(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(
        "class Policy:\n observe = 'cars'\n def predict(self, seen):\n  print(seen.tolist())\n  return 2"
    )
    Run.start("crossing", f"{file}:Policy", seed=3).step()
    assert capsys.readouterr().err.strip() == str(
        gymnasium.make(NAME, observe="cars").reset(seed=3)[0].tolist()
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"observe": "all"}, "'cars'"),
        ({"supervisor": "forsight"}, "foresight"),
        ({"supervisor": "human"}, "window"),
    ],
)
def test_a_wrong_option_names_the_right_ones(options, words):
    with pytest.raises(InputError, match=words):
        gymnasium.make(NAME, **options)
