import pickle
import random
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.errors import DoubtError, InputError
from sim.inspection import describe_file, inspect_file
from sim.maps.legend import MEANINGS, legend_text, read_legend
from sim.maze.generate import generated
from sim.scenarios import load_scenario

MAZE = "#########\n#S..#...#\n###.#.#.#\n#...#.#.#\n#.###.#.#\n#.....#E#\n#########"
UNMARKED = MAZE.replace("S", ".").replace("E", ".")
FIELD = "...#...#\n#.#.....\n.S#..#E.\n..#..#..\n#...#..#"
SPECKS = "1,1,0,1,1\n1,1,1,1,0\n0,1,0,1,1\n1,1,0,1,1\n1,1,1,1,0"


def spelled(text, symbols, separator=""):
    """With these for wall, floor, start and exit."""
    signs = dict(zip("#.SE", symbols, strict=False))
    return "\n".join(separator.join(signs[sign] for sign in line) for line in text.split("\n"))


@pytest.mark.parametrize("separator", ["", ",", " ", "\t"])
@pytest.mark.parametrize(
    "symbols",
    ["1023", "0123", "#.SG", "# SF", "XOAB", "x se", "*0SE", "@ SE"],
)
def test_the_same_maze_in_other_symbols(saved, symbols, separator):
    assert load_scenario(saved(spelled(MAZE, symbols, separator))) == load_scenario(saved(MAZE))


@pytest.mark.parametrize("symbols", ["10", "01", "20", "*0", ("-1", "0"), ("true", "false"), ("0", "255")])
def test_with_no_markers_the_outer_wall_shows_which_is_which(saved, symbols):
    assert load_scenario(saved(spelled(UNMARKED, symbols, ","))) == load_scenario(saved(UNMARKED))


@pytest.mark.parametrize("symbols", ["1023", "0123"])
def test_in_an_open_field_the_route_shows_which_is_which(saved, symbols):
    assert load_scenario(saved(spelled(FIELD, symbols, ","))) == load_scenario(saved(FIELD))


@pytest.mark.parametrize(
    "rows",
    [
        "######/#S.#.#/##.###/####.#/#..E.#/######",  # blocked, and its walls join the ends
        "......./.#.##../.#...#./...#.../.#...#.",  # no outer wall and no markers
        "S.#../..#.S/#...#/E.#.S",
    ],
)
def test_a_maze_in_the_usual_signs_opens_as_written(saved, rows):
    text = rows.replace("/", "\n")
    assert load_scenario(saved(spelled(text, "1023", ","))) == load_scenario(saved(text))


@pytest.mark.parametrize("rows", ["S..#/##../...#/.#.E", "..#./#.../..#./#...", "S#.../.#.#./...#./##.#E"])
def test_a_small_open_maze_with_0_for_wall_is_never_read_inside_out(saved, rows):
    text = rows.replace("/", "\n")
    try:
        assert load_scenario(saved(spelled(text, "0123", ","))) == load_scenario(saved(text))
    except DoubtError as error:
        assert error.doubt.legend["0"] == "wall"


@pytest.mark.parametrize("rows", ["S#./.#./..E", "..S/E../##.", ".#../.#.#/....", "####/#S../###E"])
def test_spaces_among_nothing_but_walls_are_floor(saved, rows):
    text = rows.replace("/", "\n")
    assert load_scenario(saved(spelled(text, "X SE") + "\n")) == load_scenario(saved(text))


def test_a_route_through_the_walls_does_not_turn_a_maze_inside_out(saved):
    blocked = MAZE.replace("#.###.#.#", "#####.#.#")
    assert load_scenario(saved(spelled(blocked, "1023"))) == load_scenario(saved(blocked))


@pytest.mark.parametrize("symbols", ["10", "01"])
@pytest.mark.parametrize("seed", range(12))
def test_generated_and_scattered_mazes_are_read_rightly_or_asked_about(saved, seed, symbols):
    grid, dice = generated(5, 0.1, seed).grid, random.Random(seed)
    walled = [["#."[grid.is_floor((x, y))] for x in range(11)] for y in range(11)]
    scattered = [dice.choices("#.", [1, 3], k=12) for _ in range(12)]
    for rows in walled, [row[1:-1] for row in walled[1:-1]], scattered:
        text = "\n".join(map("".join, rows))
        try:
            found = load_scenario(saved(spelled(text, symbols)))
        except DoubtError:
            assert rows is not walled
        else:
            assert found.maze.grid == load_scenario(saved(text)).maze.grid


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SPECKS, "Either 1 or 0 could be the wall"),
        ("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1", "Either 1 or 0"),
        (spelled(MAZE, "#.QK"), "Line 6, column 8: it is not clear what K stands for"),
        (spelled(MAZE, "#.EX"), "what X stands for"),
        (spelled(MAZE, "#.ST"), "what T stands for"),  # a target, or a trap
        (spelled(MAZE, "1089"), "what 8 stands for"),
        ("0,0,0,1\n0,3,0,0\n0,0,0,2", "what 2 stands for"),
        (spelled(UNMARKED, "10").replace("00", "02"), "what 2 stands for"),
        (spelled(MAZE, ". SE"), "unless the dots are walls"),
        (",,,\nS,1,,\n,,,E", "empty cells around it"),
        ("9 7\n1 3\n3 1\n" + UNMARKED, "its ends as numbers"),
    ],
)
def test_doubt_is_a_refusal_whose_own_legend_opens_the_file(saved, text, reason):
    with pytest.raises(DoubtError, match=rf"file\.txt: .*{reason}") as raised:
        load_scenario(saved(text))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (str(error), error.doubt) == (str(raised.value), raised.value.doubt)
    legend = str(error).split('--legend "')[1].split('"')[0]
    assert inspect_file(saved(text), legend)["legend"] == legend == legend_text(error.doubt.legend)


@pytest.mark.parametrize(
    "legend", ["wall=0 floor=1", "wall=0", "Floor = 1", "walls=0, floor=1 start=2 exit=3"]
)
def test_a_legend_may_be_partial_or_name_more(saved, legend):
    assert len(list(load_scenario(saved(SPECKS), legend=legend).maze.grid.floor())) == 19


def test_a_legend_overrules_the_usual_signs(saved):
    maze = load_scenario(saved(MAZE), legend="start=e exit=s").maze
    assert (maze.start, maze.exits, maze.shortest) == ((7, 5), [(1, 1)], 22)


def test_a_scenario_file_takes_a_legend_and_the_command_line_overrides_it(saved):
    name = saved(f'world = "maze"\nlegend = "wall=0"\ngrid = """\n{SPECKS}\n"""')
    assert [inspect_file(name, legend)["legend"] for legend in (None, "wall=1")] == [
        "wall=0 floor=1",
        "wall=1 floor=0",
    ]


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("0 is wall", "cannot be read"),
        ("wall=O", "names O, which is not in"),
        ("wall=0 exit=0", "both wall and exit"),
    ],
)
def test_a_wrong_legend(saved, legend, message):
    with pytest.raises(InputError, match=message):
        load_scenario(saved(SPECKS), legend=legend)


def test_a_legend_for_a_road_is_refused():
    with pytest.raises(InputError, match="no use for a legend"):
        load_scenario("rush", legend="wall=0")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.text(" ,;=\"'$`\\!#aA1\t█", min_size=1, max_size=2), st.sampled_from(MEANINGS), min_size=1
    )
)
def test_any_legend_survives_a_shell_and_reads_back(legend):
    text = legend_text(legend)
    assert shlex.split(f'"{text}"') == [text] and not set(text) & set("$`!")
    assert read_legend(text, list(legend)) == legend


def test_check_gives_the_legend_a_sketch_and_the_route_between_placed_ends(saved):
    name = saved(spelled(UNMARKED, "01", ","))
    assert {"shortest": None, "route": 22, "legend": "wall=0 floor=1"}.items() <= inspect_file(name).items()
    assert '"wall=0 floor=1"' in describe_file(name) and "\n### # # #\n" in describe_file(name)


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_maze_in_a_margin_of_floor_is_never_read_inside_out(saved, seed, opened):
    grid = generated(6, 0, seed).grid
    rows = [[int(not grid.is_floor((x, y))) for x in range(grid.width)] for y in range(grid.height)]
    rows[0][1] = rows[-1][-2] = int(not opened)
    margin = [0] * (grid.width + 2)
    text = "\n".join(",".join(map(str, row)) for row in [margin, *([0, *row, 0] for row in rows), margin])
    try:
        assert load_scenario(saved(text), world="maze").maze.grid.is_floor((0, 0))
    except DoubtError as error:
        assert "could be the wall" in str(error)
