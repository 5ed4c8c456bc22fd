"""A lecturer's level, from its file to its stars."""

import json
import re
from pathlib import Path

import pytest

from game.challenges.attempt import Attempt, played
from game.challenges.files import read_challenge
from game.challenges.moves import ChooseOption, PlacePiece, move_text, read_move
from game.cli import main
from learners.commands import Steer, Supervise
from sim.errors import InputError

MANUAL = Path(__file__).parents[3] / "docs" / "challenges.md"
LEVEL = re.search(r"(?s)```toml\n(.*?)```", MANUAL.read_text("utf-8"))[1]
CHOICE = '[[stage.choice]]\ntitle = "Rate"\nkey = "robot.epsilon"\noptions = { usual = 0.6, low = 0.1 }\n'


@pytest.fixture
def level(tmp_path):
    def written(old="", new=""):
        assert old in LEVEL
        (tmp_path / "door.toml").write_text(LEVEL.replace(old, new, 1), "utf-8")
        return tmp_path / "door.toml"

    return written


def verified(path, capsys):
    with pytest.raises(SystemExit) as end:
        main(["challenge", "--verify", str(path), "--json"])
    return end.value.code, json.loads(capsys.readouterr().out)


def test_the_manuals_level_verifies_alone_and_in_its_folder(level, capsys):
    expected = 0, {"levels": [{"name": "door", "solved": 3, "idle": 0}]}
    assert verified(level(), capsys) == verified(level().parent, capsys) == expected


def test_a_solution_that_falls_short_fails_the_check(level, capsys):
    status, found = verified(level('"0:0 place 3 2"', ""), capsys)
    assert (status, found["levels"][0]["solved"]) == (1, 0)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("title", "titel", "Did you mean title?"),
        ('"maze"', '"moon"', "moon"),
        ('"adaptive"', '"adaptiv"', "no robot called 'adaptiv'"),
        ("episodes = 20", "episodes = 0", "[[stage]] number 1: episodes cannot be 0"),
        ("grid =", "gird =", "Did you mean grid?"),
        ('place = "wall"', 'place = "door"', 'Give "wall" or "exit"'),
        ('place = "wall"', "set = { robot.speed = 1 }", "has no parameter 'speed'"),
        ("exits >= 14", "exit >= 14", "Did you mean exits?"),
        ("exits >= 14", "many exits", "[[star]] number 1: needs cannot be"),
        ("{exits}", "{wins}", "no figure called 'wins'"),
        ("place 3 2", "jump", "solution: '0:0 jump' is not a move"),
        ('place = "wall"', 'control = "drive"', "one seed only"),
        ('"adaptive"', '"human"', 'control = "drive"'),
        ("[scenario]", '[scenario]\nworld = "grid"', "The level is in the maze"),
        ('[[star]]\nsay = "16 times"\nneeds = "exits >= 16"', "", "three [[star]] tables"),
        ("[[star]]", CHOICE.replace("0.1", "7") + "[[star]]", "the choice 'Rate': epsilon cannot be 7"),
    ],
)
def test_a_slip_is_named_with_its_file(level, old, new, said):
    with pytest.raises(InputError, match=f"door.toml: .*{re.escape(said)}"):
        read_challenge(level(old, new))


@pytest.mark.parametrize(
    "edits",
    [
        {"[scenario]": '[scenario]\nworld = "Maze"'},
        {"watch = 3": 'name = "warm-up and go"', "exits >= 18": "warm-up and go.exits >= 18 and lost < 1"},
        {
            "[[star]]": CHOICE.replace("Rate", "ε (0 = none)") + "[[star]]",
            "3 2": '3 2", "0:0 choose ε (0 = none) = usual',
        },
    ],
)
def test_a_level_as_people_write_it(level, edits):
    path = level()
    for old, new in edits.items():
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    challenge = read_challenge(path)
    assert played(challenge, [read_move(move) for move in challenge.level.solution]).stars == 3


@pytest.mark.parametrize(
    ("world", "rows", "piece", "setting"),
    [
        ("grid", "S...G", "#", "step = -2"),
        ("grid", "S...G", "#", 'grid = "S..IG"'),
        ("maze", "S...E", "wall", "episodes = 7"),
        ("maze", "S...E", "wall", 'grid = "S..EE"'),
    ],
)
def test_what_was_placed_outlives_a_later_stages_set(tmp_path, world, rows, piece, setting):
    head = f'title = "T"\nbrief = "B"\nworld = "{world}"\n[scenario]\ngrid = "{rows}"\n'
    stages = f'[[stage]]\nepisodes = 1\nplace = "{piece}"\n[[stage]]\nepisodes = 1\nset = {{ {setting} }}\n'
    (file := tmp_path / "level.toml").write_text(
        head + stages + '[[star]]\nsay = "s"\nneeds = "episodes > 0"\n' * 3
    )
    for moves, arrives in ([], True), ([((0, 0), PlacePiece((2, 0)))], False):
        last = played(read_challenge(file), moves).run.episodes()[-1]
        assert (last.outcome in ("goal", "exit")) == arrives


def test_a_panel_that_there_is_not_is_refused(level, capsys):
    with pytest.raises(SystemExit) as end:
        main(["challenge", "--verify", str(level("seeds", 'panels = ["tree"]\nseeds'))])
    assert end.value.code == 2
    assert "door.toml: The maze has no panel 'tree'" in capsys.readouterr().err


def test_a_plan_keeps_to_its_budget_and_what_is_taken_back_leaves_no_trace(level):
    attempt = Attempt(read_challenge(level("[[star]]", CHOICE + "[[star]]")))
    attempt.make(PlacePiece((3, 2)))
    with pytest.raises(InputError, match="only 1 change"):
        attempt.make(ChooseOption("Rate", "low"))
    attempt.make(PlacePiece((3, 2)))
    attempt.make(ChooseOption("Rate", "low"))
    loop = attempt.run.state.entrants[0].loop
    assert (loop.world.maze.kind((3, 2)), loop.actor.epsilon) == ("corridor", 0.1)
    attempt.go()
    assert attempt.moves == [((0, 0), ChooseOption("Rate", "low"))]


def test_only_the_levels_own_controls_work(level):
    attempt = Attempt(read_challenge(level()))
    with pytest.raises(InputError, match="Nothing can be placed"):
        attempt.make(PlacePiece((7, 4)))
    attempt.go()
    for refused in (lambda: attempt.make(PlacePiece((3, 2))), lambda: attempt.issue(Supervise(True))):
        with pytest.raises(InputError, match="does not allow"):
            refused()
    with pytest.raises(InputError, match="does not allow"):
        attempt.make(Steer(0))


def test_the_stars_go_by_the_mean_of_the_seeds(level):
    def exits(settings):
        return played(read_challenge(level("seeds = 10", settings)), []).standing().figures["exits"]

    singles = [exits(f"seed = {seed}") for seed in range(3)]
    assert len(set(singles)) > 1
    assert exits("seeds = 3") == pytest.approx(sum(singles) / 3)


@pytest.mark.parametrize("text", ["0:0 veto", "3:12 steer -1", "1:0 place 4 7", "9:0 choose A b = 5%"])
def test_a_move_reads_back_as_written(text):
    assert move_text(read_move(text)) == text
