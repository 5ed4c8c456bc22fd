import json

import pytest

from sim.errors import InputError
from sim.grid.board import Kind
from sim.grid.solver import best
from sim.inspection import describe_file, inspect_file
from sim.scenario_file import read_scenario, scenario_text
from sim.scenarios import load_scenario
from tests.grids import grid


def opened(tmp_path, text, legend=None):
    (tmp_path / "map.txt").write_text(text, encoding="utf-8")
    return load_scenario(str(tmp_path / "map.txt"), world="grid", legend=legend)


def test_a_letter_keeps_the_defaults_that_its_table_leaves_out():
    kinds = grid("SCcG", "", '[cell.C]\nThen = "End"\n[cell.c]\nreward = 2\n[cell.g]\nreward = 7').board.kinds
    assert (kinds["C"], kinds["c"], kinds["G"]) == (Kind(-100, "end", True), Kind(2), Kind(7, "end"))


@pytest.mark.parametrize(
    "drawn",
    [
        "'''\n    S.#\n\n    ..G  \n'''",
        "'''\nS . #\n. . G\n'''",
        "'''\ns,.,#\n.,.,g\n'''",
        "'''\nS #\n. G\n..G'''",
        '["S.#", "..G"]',
    ],
)
def test_a_grid_as_people_type_it(drawn):
    assert read_scenario(f'world = "grid"\ngrid = {drawn}').scenario.board.rows[:2] == ("S.#", "..G")


def test_all_of_it_is_written_and_read_back():
    tail = '[cell."$"]\nreward = 3\nslip = 0.5\n[cell.H]\nfailure = false\n'
    tail += '[[change]]\nafter = 2\ncell = [1, 0]\nbecomes = "cliff"'
    scenario = grid(
        "S$G .IH", "step = -0.5\nslip = 0.1\nwind = [0, -1, 2]\nepisodes = 9\nstep_limit = 7", tail
    )
    assert read_scenario(scenario_text(scenario)).scenario == scenario


CHANGE = '[[change]]\nafter = {}\ncell = {}\nbecomes = "{}"'.format


@pytest.mark.parametrize(
    ("rows", "keys", "tail", "words"),
    [
        ("S.G ..", "", "", "Row 2 of the grid has 2 cells, and row 1 has 3"),
        ("SXG", "", "", r"Row 1 .* 'X'.* \[cell.X\]"),
        ("..G", "", "", "no start"),
        ("SSG", "", "", "2 starts"),
        ("", "", "", "grid is empty"),
        ("S" + "." * 300, "", "", "limit of 300"),
        ("S.G", "wind = [1]", "", "each of 3 columns"),
        ("S.G", "wind = [0, 0.5, 0]", "", "wind cannot be .* whole number"),
        ("S.G", "slip = 2", "", "slip cannot be 2"),
        ("S.G", "step = nan", "", "step cannot be"),
        ("S.G", "gama = 1", "", "Did you mean gamma"),
        ("S.G", "step_limit = 0", "", "from 1 to"),
        ("S.G", "", '[cell.G]\nthen = "stop"', r'\[cell.G\]: then cannot be "stop"'),
        ("S.G", "", "[cell.G]\ngamma = 0.9", "gamma belongs to the whole scenario"),
        ("S.G", "", "[cell.GG]", "one letter"),
        ("S.G", "", "[[cell.G]]", "single brackets"),
        ("S.G", "", '[cell.S]\nthen = "end"', "The start cannot end"),
        ("S.G", "", CHANGE(1, [3, 0], "G"), "number 1: cell .* outside"),
        ("S.G", "", CHANGE(1, [0, 0], "wall"), "cover the start"),
        ("S.G", "", CHANGE(1, [1, 0], "lava"), "becomes cannot be"),
        ("S.G", "", CHANGE(-1, [1, 0], "G"), "after cannot be"),
    ],
)
def test_a_fault_is_named(rows, keys, tail, words):
    with pytest.raises(InputError, match=words):
        grid(rows, keys, tail)


@pytest.mark.parametrize(
    "text",
    ["SFFF\nFHFH\nFFFH\nHFFG\n", '["SFFF", "FHFH", "FFFH", "HFFG"]', "S,F,F,F\nF,H,F,H\nF,F,F,H\nH,F,F,G"],
)
def test_a_frozen_lake_keeps_its_holes(tmp_path, text):
    board = opened(tmp_path, text).board
    assert board.rows == ("SFFF", "FHFH", "FFFH", "HFFG")
    assert best(board) == pytest.approx(0.99**5)


@pytest.mark.parametrize(
    ("text", "legend", "moves"),
    [
        ("#####\n#A# #\n#  B#\n#####", None, 3),
        ("ooooo\noa-bo\nooooo", "wall=o floor=- start=a exit=b", 2),
        ("+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+", None, 6),
        ("....\nSCCG", None, 5),
    ],
)
def test_in_a_maze_each_move_costs_one(tmp_path, text, legend, moves):
    scenario = opened(tmp_path, text, legend)
    assert best(scenario.board) == -moves
    assert "a move pays −1" in scenario.notes[-1]


def test_check_says_when_there_is_no_best(tmp_path):
    (path := tmp_path / "shut.toml").write_text(scenario_text(grid("S#G", "step = -1")))
    assert json.loads(json.dumps(inspect_file(str(path)), allow_nan=False))["best"] is None
    assert "no best value" in describe_file(str(path))
    assert "The best value of the start is -13." in describe_file("cliff")


def test_check_states_a_maps_rules_once(saved):
    said = describe_file(saved("S.H.G"), world="grid")
    assert "The file gives no rules, so a move pays 0" in said and said.count("0.99") == 1
