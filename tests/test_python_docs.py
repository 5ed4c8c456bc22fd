"""The examples in docs/python.md are run as they stand."""

import re
import shlex
from pathlib import Path

import pytest

from game.cli import main
from learners.training.run import Run

PAGE = (Path(__file__).parent.parent / "docs" / "python.md").read_text("utf-8")
PYTHON, SHELL = (re.findall(f"```{kind}\n(.*?)```", PAGE, re.DOTALL) for kind in ("python", "sh"))
FILES = {code.split()[1]: code for code in PYTHON if code.startswith("# my_")}
SCRIPTS = [code for code in PYTHON if code not in FILES.values()]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in FILES.items():
        Path(name).write_text(code, "utf-8")


def test_the_examples_are_found():
    assert FILES and SCRIPTS and SHELL


@pytest.mark.parametrize("code", SCRIPTS, ids=range(len(SCRIPTS)))
def test_a_script_runs_and_its_assertions_hold(code):
    exec(code, {})


@pytest.mark.parametrize("line", SHELL, ids=range(len(SHELL)))
def test_a_command_runs(line, capsys):
    with pytest.raises(SystemExit) as ending:
        main(shlex.split(line)[1:])
    assert ending.value.code == 0
    assert ".py:My" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(2))
def test_the_driver_learns_to_arrive(seed):
    run = Run.start("crossing", "my_agent.py:MyDriver", seed=seed)
    run.train(300)
    outcomes = [episode.outcome for episode in run.episodes()]
    assert outcomes[:50].count("crash") >= 20
    assert outcomes[250:].count("goal") >= 38


def test_the_shield_needs_one_fall():
    run = Run.start("grid", "q+my_shield.py:MyShield")
    run.train(30)
    assert sum(episode.failures for episode in run.episodes()) == 1


def test_the_robot_follows_the_switch():
    run = Run.start("maze", "my_robot.py:MyRobot", scenario="switch")
    run.train(20)
    assert [episode.outcome for episode in run.episodes()].count("exit") >= 17
