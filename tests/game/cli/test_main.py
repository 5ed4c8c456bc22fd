import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import window
from learners.training.worlds import TASKS
from sim.worlds import WORLDS

MAIN = [sys.executable, str(Path(__file__).parents[3] / "main.py")]


def test_help_ends_in_a_few_lines_of_names_and_says_where_the_rest_is(giveway):
    ending = giveway("run --help").out.partition("An AGENT is")[2]
    assert ending.count("\n") <= 22 and "`giveway agents [WORLD]`" in ending
    for name, task in TASKS.items():
        for names in *task.agents.roles.values(), task.agents.short_names, WORLDS[name].built_in:
            assert set(names) <= set(ending.split())


@pytest.mark.parametrize("world", TASKS)
def test_agents_lists_every_learner_and_parameter_of_a_world(giveway, world):
    text = giveway(f"agents {world}").out
    assert text.count("Scenarios of") == 1 and text.partition("\n\n")[2] in giveway("agents").out
    for kinds in TASKS[world].agents.roles.values():
        for name, kind in kinds.items():
            learner = TASKS[world].agents.new(kind)
            assert f"  {name:22}{learner.about}" in text
            for key, parameter in learner.parameters().items():
                assert f"{key}={getattr(learner, key)}" in text and parameter.allowed in text


def test_version(giveway):
    assert giveway("--version").out.startswith("giveway 0.")


def test_no_command_opens_the_welcome_over_the_crossing(giveway, monkeypatch):
    opened = []
    monkeypatch.setattr(window, "show", lambda setup, *_, welcome: opened.append((setup.world, welcome)))
    assert giveway("").status == 0
    assert opened == [("crossing", True)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("walk", "No such command 'walk'"),
        ("run", "Name a world"),
        ("run road", "'crossing', 'maze'"),
        ("run maze --sed 1", "--seed"),
        ("run maze --seed", "--seed"),
        ("run maze --seeds 0", "--seeds"),
        ("run maze --episodes many", "--episodes"),
        ("run maze --episodes 0", "1 or more"),
        ("run maze --jobs 0", "--jobs"),
        ("run maze --jobs 2 --cluster here", "only one of the two"),
        ("run maze --cluster 127.0.0.1:port", "tcp://host:8786"),
        ("run maze adaptive rls", "no robot called 'rls'"),
        ("run maze adaptive:epsilon=2", "0.05 to 0.95"),
        ("run maze human", "giveway play"),
        ("run crossing rls human+tree", "giveway play"),
        ("run crossing --scenario nested", "maze scenario"),
        ("run maze --scenario gone.txt", "gone.txt"),
        ("run maze --plot curves.txt", ".png"),
        ("run maze --seeds 2 --save run", "one run"),
        ("run maze adaptive random --save run", "one run"),
        ("run --resume gone", "gone"),
        ("agents road", "'crossing', 'maze'"),
        ("check", "FILE"),
        ("check gone.txt --json", "gone.txt"),
        ("reproduce", "--out"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(giveway, line, cause):
    status, out, err = giveway(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert list(Path().iterdir()) == []


def test_check(giveway):
    Path("maze.txt").write_text("#####\n#S E#\n#####\n")
    wanted = {"width": 5, "height": 3, "starts": 1, "exits": 1, "shortest": 2}
    assert wanted.items() <= giveway("check maze.txt --json").json.items()
    assert "5×3" in giveway("check maze.txt").out.replace(" ", "")


@pytest.mark.parametrize("line", ["--help", "agents", "run crossing qrl --episodes 1 --json"])
def test_light_commands_import_nothing_heavy_and_survive_an_ascii_console(line):
    done = subprocess.run(
        [MAIN[0], "-X", "importtime", MAIN[1], *line.split()],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "typer" in imported and "qrl" in done.stdout
    assert not imported & {"numpy", "scipy", "sklearn", "matplotlib", "joblib", "gymnasium", "pygame"}


def test_environments_and_reports_load_pygame_only_to_draw():
    code = (
        "import sys, game.gym.crossing, game.gym.maze, game.reports.curves; sys.exit('pygame' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(MAIN[1]).parent, check=True)


@pytest.mark.parametrize("options", [["--json"], []])
def test_a_closed_pipe_is_silent(options):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MAIN, "run", "maze", *options], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_one_message():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*MAIN, "check", "simple"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr
