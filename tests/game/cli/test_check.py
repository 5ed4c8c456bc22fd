"""`check` takes every kind of file, and the other commands agree with it."""

from pathlib import Path

import pytest

from game.challenges.files import BUILT_IN
from game.session.tours.script import tour_file

FILES = {
    "tour": tour_file("grid").read_text("utf-8").replace('scenario = "grids/meadow.toml"', ""),
    "level": (BUILT_IN / "13-farm.toml").read_text("utf-8"),
    "scenario": 'world = "grid"\n# not a [[stage]]\ngrid = "S.G"',
}
STAR = '[[star]]\nsay = "s"\nneeds = "goals > 0"\n'
COMMANDS = {"tour": "tour", "level": "challenge --verify", "scenario": "run grid --scenario"}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_is_told_by_its_content_and_the_wrong_command_names_the_right_one(giveway, kind):
    Path("file.toml").write_text(FILES[kind], "utf-8")
    assert giveway("check file.toml --json").json["kind"] == kind
    assert giveway("check file.toml").status == 0
    for command in [COMMANDS[other] for other in COMMANDS if other != kind] + ["run --resume"] * (
        kind != "scenario"
    ):
        status, _, err = giveway(f"{command} file.toml")
        assert status == 2 and f"It is a {kind}, not a" in err


@pytest.mark.parametrize(
    ("kind", "old", "new", "said"),
    [
        ("tour", "{falls}", "{fals}", "no figure {fals}"),
        ("tour", 'panel = "formula"', 'panel = "formulae"', "no panel 'formulae'"),
        ("level", "needs", "neds", "Did you mean needs?"),
    ],
)
def test_a_slip_in_a_tour_or_a_level_is_named(giveway, kind, old, new, said):
    Path("file.toml").write_text(FILES[kind].replace(old, new, 1), "utf-8")
    status, _, err = giveway("check file.toml")
    assert status == 2 and said in err


def test_a_saved_run(giveway):
    giveway("run grid sarsa --episodes 3 --save run.giveway")
    wanted = {"kind": "saved run", "world": "grid", "agents": ["sarsa"], "episodes": 3}
    assert wanted.items() <= giveway("check run.giveway --json").json.items()


@pytest.mark.parametrize(
    ("world", "text"), [("grid", "0,1,2,3\nS,.,#,4\n-2,.,.,."), ("maze", "#,#,#,#\nS,.,.,E")]
)
@pytest.mark.parametrize("how", ["", "--save s.giveway"])
def test_run_says_how_it_read_a_map_in_the_words_of_check(giveway, world, text, how):
    Path("map.csv").write_text(text)
    found = giveway("check map.csv --json").json
    assert found["world"] == world and found["legend"] in found["reading"][0]
    said = giveway("check map.csv").out, giveway(f"run {world} --scenario map.csv --episodes 1 {how}").err
    assert all(line in output for line in found["reading"] for output in said)


def test_check_reads_a_maze_as_a_grid_when_told_to(giveway):
    Path("map.txt").write_text("#S..E#")
    assert giveway("check map.txt --world grid --json").json["best"] == -3


@pytest.mark.parametrize(
    "rest", ["[[chapter]]\n{}\n[[chapter.beat]]", '{}\nbrief = "B"\n[[stage]]\nepisodes = 1\n' + STAR * 3]
)
def test_a_tour_or_a_level_gives_its_map_a_legend(giveway, rest):
    Path("map.txt").write_text("2 0 4\n1 0 3")
    for legend, status in ("", 2), ('legend = "hole=4"', 0):
        Path("file.toml").write_text(
            rest.format(f'title = "T"\nworld = "grid"\nscenario = "map.txt"\n{legend}')
        )
        assert giveway("check file.toml").status == status
