import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env

from learners.training.run import Run
from sim.errors import InputError

GRID = "game.gym:Giveway/Grid-v0"
pytestmark = pytest.mark.filterwarnings("error")


def test_gymnasium_finds_nothing_to_warn_of():
    check_env(gym.make(GRID, scenario="lake").unwrapped, skip_render_check=True)


def test_it_stands_in_for_cliff_walking():
    ours, theirs = gym.make(GRID), gym.make("CliffWalking-v1")
    assert ours.reset(seed=0)[0] == theirs.reset(seed=0)[0]
    for action in (3, 1, 0, 1, 2, 0, 0, 0, 0, *[1] * 12, 2, 2, 2):
        *step, info = ours.step(action)
        assert step == list(theirs.step(action)[:4])
        assert info["cost"] == (step[1] == -100)
    assert info["outcome"] == "goal"
    with pytest.raises(gym.error.ResetNeeded):
        ours.step(0)


@pytest.mark.parametrize(("scenario", "episodes"), [("lake", 20), ("blocking", 34)])
def test_it_is_the_grid_that_a_run_meets(scenario, episodes):
    env, records = gym.make(GRID, scenario=scenario), []
    Run.start("grid", "q", scenario=scenario, seed=7).train(episodes, records.append)
    env.reset(seed=7)
    for record in records:
        place, reward, terminated, truncated, _ = env.step(record.experience.action)
        lived = record.experience
        assert divmod(place, env.unwrapped.world.board.width)[::-1] == lived.after.cell
        assert (reward, terminated, truncated) == (lived.reward, lived.terminal, lived.outcome == "stall")
        if record.outcome:
            env.reset()


def test_it_offers_four_actions_and_renders():
    env = gym.make(GRID, render_mode="rgb_array")
    env.reset()
    assert env.unwrapped.action_masks().tolist() == [True] * 4
    with pytest.raises(InputError, match="no action 4"):
        env.step(4)
    before = env.render()
    env.step(0)
    assert (env.render() != before).any()
