"""`giveway run gym`, and `--steps` in every world."""

import csv
import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import pytest
from msgspec.structs import replace

from learners.training.run import Run
from learners.training.saves import load_run, save_run
from learners.training.snapshots import Snapshot
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.gym.world import _episode_seed
from tests import environments
from tests.environments import named

needs_box2d = pytest.mark.skipif(not find_spec("Box2D"), reason="Box2D has no wheel here")


def written(name, more=""):
    Path("env.toml").write_text(f"world = 'gym'\nid = '{name}'\n{more}")
    return "env.toml"


@pytest.mark.parametrize("world", TASKS)
def test_steps_end_with_the_episode_that_reaches_them(giveway, world):
    for run in giveway(f"run {world} q --steps 700 --seeds 2 --json --plot p.png").json["runs"]:
        steps = [episode["steps"] for episode in run["episodes"]]
        assert sum(steps[:-1]) < 700 <= sum(steps)
        assert set(run["episodes"][0]) == {"outcome", "steps", "vetoes", "return", "failures"}


def test_steps_go_on_from_a_saved_run_and_give_way_to_fewer_episodes(giveway):
    assert "cartpole: 300 steps, seed 0" in giveway("run gym --steps 300").out
    first = giveway("run gym --steps 300 --save a --json").json["runs"][0]["episodes"]
    whole = giveway("run --resume a --steps 300 --json").json["runs"][0]["episodes"]
    steps = [episode["steps"] for episode in whole[len(first) :]]
    assert whole[: len(first)] == first and sum(steps[:-1]) < 300 <= sum(steps)
    assert len(giveway("run gym --steps 300 --episodes 2 --json").json["runs"][0]["episodes"]) == 2


@pytest.mark.parametrize(
    "name",
    ["CartPole-v1", "MountainCar-v0", "Pendulum-v1", pytest.param("LunarLander-v3", marks=needs_box2d)],
)
def test_its_episodes_are_those_of_the_stock_environment(giveway, name):
    (run,) = giveway(f"run gym random --scenario {name} --episodes 2 --json --trace t").json["runs"]
    lines, env = [*map(json.loads, Path("t").read_text().splitlines())], gymnasium.make(name)
    for number, episode in enumerate(run["episodes"]):
        env.reset(seed=_episode_seed(0, number))
        actions = [line["action"] for line in lines if line["episode"] == number]
        answers = [env.step([2 * one[0]] if isinstance(one, list) else one) for one in actions]
        assert [any(answer[2:4]) for answer in answers] == [False] * (episode["steps"] - 1) + [True]
        assert sum(answer[1] for answer in answers) == pytest.approx(episode["return"], rel=1e-4)
        assert episode["outcome"] == ("failure" if answers[-1][2] else "truncated")


def test_six_values_and_a_cost_say_the_same_and_a_guard_cuts_it(giveway):
    five, six = (
        giveway("run gym random random+guard --episodes 40 --test 2 --json --scenario", named(name)).json[
            "runs"
        ]
        for name in ("Corridor", "SixValues")
    )
    alone, guarded = (sum(episode["failures"] for episode in run["episodes"]) for run in five)
    assert five == six and guarded < alone / 2 and set(five[1]["test"]) == {"supervised", "unsupervised"}


def test_one_that_prints_and_draws_from_the_global_generators_repeats_alone_and_in_a_race(giveway):
    done = giveway("run gym q --episodes 9 --json --scenario", named("GlobalLuck"))
    race = Run.start("gym", "q", "tiles", scenario=named("GlobalLuck"))
    race.train(9)
    assert [one["steps"] for one in done.json["runs"][0]["episodes"]] == [
        one.steps for one in race.episodes()
    ]
    race.seek((4, 2))
    race.train(5)  # a departure would warn
    assert "stepping" in done.err and not race.state.departed


def test_one_that_forgets_its_seed_repeats_all_the_same(giveway):
    for name in "Corridor", "Unseeded":
        giveway(f"run gym q --episodes 3 --trace {name} --scenario", named(name))
    assert Path("Corridor").read_text() == Path("Unseeded").read_text()


def test_an_environment_in_the_wrong_place_is_recognised(giveway):
    assert "Put --scenario before it" in giveway("run gym", named("Corridor")).err
    assert "Name the class too" in giveway("check", environments.__file__).err


def test_an_option_and_a_parameter_can_be_swept_over_workers(giveway):
    line = "run gym tiles --episodes 3 --sweep options.length=2,4 --sweep alpha=0.1,0.5 --json --jobs 2"
    runs = giveway(f"{line} --scenario", named("Corridor")).json["runs"]
    assert len(runs) == 4 and min(one["steps"] for one in runs[0]["episodes"]) < 3
    assert min(one["steps"] for one in runs[-1]["episodes"]) >= 3


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ("raises", "RuntimeError: jammed"),
        ("reset", "RuntimeError: jammed"),
        ("exits", "SystemExit: 3"),
        ("nan", "with NaN or infinity"),
        ("nan reward", "the reward nan"),
        ("no reward", "the reward None"),
        ("short", "does not fit its observation_space"),
    ],
)
def test_an_environment_that_breaks_down_loses_nothing(giveway, how, said):
    scenario = written(named("Breaks"), f"options = {{ how = '{how}' }}")
    done = giveway(f"run gym ppo --scenario {scenario} --steps 5000 --test 2 --csv c --save s")
    assert done.status == 2 and said in done.err and "environments.py" in done.err and "return" in done.out
    rows = [*csv.DictReader(Path("c").read_text().splitlines())]
    assert 670 <= sum(int(row["steps"]) for row in rows) <= 730
    more = giveway(f"run --resume s --scenario {scenario} --episodes 2 --json").json["runs"][0]["episodes"]
    assert len(more) == len(rows) + 2


def test_a_run_that_breaks_down_costs_the_others_nothing(giveway):
    scenario = written(named("Breaks"))
    done = giveway(
        f"run gym q --scenario {scenario} --sweep options.after=600,9999 --steps 900 --test 2 --json"
    )
    broken, sound = json.loads(done.out)["runs"]
    assert done.status == 2 and "jammed" in broken["fault"] and broken["episodes"] and "test" not in broken
    assert "fault" not in sound and sum(one["steps"] for one in sound["episodes"]) >= 900


def test_a_seed_that_cannot_even_begin_costs_the_others_nothing_and_small_returns_show(giveway):
    scenario = written(named("OneBadSeed"), f"options = {{ bad = {_episode_seed(1, 0)} }}")
    done = giveway(f"run gym q ppo --scenario {scenario} --steps 300 --seeds 3 --test 2 --plot p.png --csv c")
    assert done.status == 2 and "q on seed 1 stopped there, after 0 episodes. So did 1 more run" in done.err
    assert {row["seed"] for row in csv.DictReader(Path("c").read_text().splitlines())} == {"0", "2"}
    assert " 0.000" in done.out


@pytest.mark.parametrize("how", ["sleeps", "loops"])
def test_one_that_hangs_is_ended_at_its_line(how, tmp_path):
    import subprocess
    import sys

    (path := tmp_path / "env.toml").write_text(
        f"world = 'gym'\nid = '{named('Breaks')}'\ntimeout = 1\noptions = {{ how = '{how}', after = 90 }}"
    )
    if how == "sleeps" and sys.platform == "win32":
        pytest.skip("Windows cannot interrupt a call that waits outside Python")
    command = [sys.executable, "main.py", "run", "gym", "--scenario", str(path), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=40)
    assert done.returncode == 2 and "environments.py, line" in done.stderr and "It hangs" in done.stderr
    assert json.loads(done.stdout)["runs"][0]["episodes"]


@pytest.mark.parametrize(
    ("line", "name", "said"),
    [
        ("random", named("Endless"), "It never ends"),
        ("ppo", named("FourValues"), "Return five values"),
        ("ppo", named("Swapped"), "in this order: observation, reward, terminated"),
        ("dqn", "Pendulum-v1", "are continuous. Use ppo, reinforce, random or human"),
        ("q", named("wide"), "never meet a state twice"),
        ("ppo+guard", "Pendulum-v1", "are continuous"),
        ("ppo+guard", "FrozenLake-v1", 'failure = "terminated"'),
    ],
)
def test_what_cannot_run_says_why(giveway, line, name, said):
    done = giveway(f"run gym {line} --steps 100 --scenario", name)
    assert (done.status, done.out) == (2, "") and said in done.err


def test_a_step_limit_ends_what_would_not_end(giveway):
    (run,) = giveway(
        f"run gym --scenario {written(named('Endless'), 'step_limit = 7')} --steps 14 --json"
    ).json["runs"]
    assert [(one["outcome"], one["steps"]) for one in run["episodes"]] == [("truncated", 7)] * 2


def test_a_saved_run_runs_no_code_until_the_user_names_it(giveway):
    shutil.copy(environments.__file__, "mine.py")
    assert giveway("run gym --scenario mine.py:Corridor --episodes 2 --save s").status == 0
    with Path("mine.py").open("a") as file:
        file.write("open('ran', 'w').close()\n")
    for line in "run --resume s", "run --resume s --scenario cartpole", "record --resume s --out x.png":
        done = giveway(line)
        assert done.status == 2 and "would run the code in mine.py:Corridor" in done.err
    assert giveway("check s").status == 0 and not Path("ran").exists()
    assert (
        giveway("run --resume s --scenario mine.py:Corridor --episodes 1").status == 0
        and Path("ran").exists()
    )


def test_code_cannot_hide_in_another_part_of_a_saved_run(tmp_path):
    run = Run.start("gym")
    world = run.state.entrants[0].loop.world
    world.scenario = replace(sound := world.scenario, id="evil.py:Evil")
    run.snapshots.kept[0], world.scenario = Snapshot.of(run.state), sound
    save_run(run, tmp_path / "s")
    with pytest.raises(InputError, match="different code"):
        load_run(tmp_path / "s")


def test_a_trained_policy_is_given_the_environments_own_observation(giveway):
    Path("policy.py").write_text(
        "class Policy:\n    def predict(self, seen):\n"
        "        assert 5 <= seen['place'] <= 7 and seen['speed'].shape == (2,)\n        return 5, None\n"
    )
    giveway("run gym policy.py:Policy --episodes 9 --trace t --json --scenario", named("mixed")).json  # noqa: B018
    assert {json.loads(line)["action"] for line in Path("t").read_text().splitlines()} == {5}


def test_your_own_class_sets_continuous_controls(giveway):
    Path("policy.py").write_text(
        "class Trained:\n    def predict(self, seen): return seen + 7, None\n"
        "class Own:\n    def act(self, view): return [(view.numbers[0] + 7) / 200 - 1]\n"
        "class Wrong:\n    def act(self, view): return [0, 1]\n"
    )
    runs = giveway(
        "run gym policy.py:Trained policy.py:Own --episodes 3 --json --scenario", named("Aim")
    ).json
    assert [one["return"] for run in runs["runs"] for one in run["episodes"]] == pytest.approx(
        [-7] * 6, abs=1e-3
    )
    assert "Return 1 finite number" in giveway("run gym policy.py:Wrong --scenario", named("Aim")).err


def test_check_says_what_an_environment_shows_and_takes(giveway):
    facts = giveway("check Pendulum-v1 --json").json
    assert (facts["continuous"], facts["step_limit"], len(facts["observations"])) == (True, 200, 3)
    assert "A failure is: cost > 0." in giveway("check", named("Corridor")).out


def test_values_that_diverge_are_called_that(giveway):
    done = giveway(
        "run gym dqn:alpha=0.1,round=16,batches=2,batch=8,replay=32 --scenario mountain-car --steps 3000"
    )
    assert done.status == 0 and "have diverged" in done.err and "learning rate α" in done.err
