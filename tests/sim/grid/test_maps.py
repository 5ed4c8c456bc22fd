"""Files that only draw a gridworld: each is read as it was meant, or asked about."""

import io

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from sim.errors import DoubtError, InputError
from sim.grid.board import Kind
from sim.inspection import inspect_file
from sim.scenario_file import read_scenario, scenario_text
from sim.scenarios import load_scenario, open_scenario

CLIFF = [["S", ".", "."], [".", "#", "7"], ["-30", "-30", "-30"]]
PITS = "2 0 0\n1 1 0\n4 0 3"


def joined(rows, separator=","):
    return "\n".join(map(separator.join, rows))


def meant(board):
    """Each cell as # or S or ., or else as what it pays and whether it is a failure."""
    return [
        [one if one in "#S." else (board.kinds[one].reward, board.kinds[one].failure) for one in row]
        for row in board.rows
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(joined(CLIFF, separator) for separator in (",", ";", "\t", " ", ", ")),
        joined(CLIFF).replace(".", ""),
        joined(CLIFF).replace(".", "0"),
        joined(CLIFF, ";").replace("7", "+7,0").replace("-", "−"),
        "\n".join("".join(f"{cell:>5}" for cell in row) for row in CLIFF),
        "[['S', ' ', ' '],\n [' ', '#', 7],\n [-30, -30, -30]]",
        '{"grid": [["S", "_", "_"], ["_", "#", 7], [-30, -30, -30]]}',
    ],
)
@pytest.mark.parametrize("world", [None, "grid"])
def test_among_signs_a_number_is_a_reward_that_ends_the_episode(saved, text, world):
    scenario = load_scenario(saved(text), world=world)
    assert meant(scenario.board) == [["S", ".", "."], [".", "#", (7, False)], [(-30, True)] * 3]
    assert {scenario.board.kinds[one].then for one in scenario.board.rows[2] + scenario.board.rows[1][2]} == {
        "end"
    }
    assert read_scenario(scenario_text(scenario)).scenario.board == scenario.board


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("[[' ',' ',' '],\n ['S','#',5],\n [' ',' ',' ']]", (3, 3)),
        ("[[' ','S',5,' '],\n [' ','#',' ',' ']]", (4, 2)),
        ("S,,,,,5\n,#,,,,#\n-9,-9,,,,", (6, 3)),
        ("S,,,,,5\n,#,,,,#\n3,3,,,,", (6, 3)),
        ("8,9,8\nS,.,.\n.,#,.", (3, 3)),
        ("SICG\n....", (4, 2)),
    ],
)
def test_rows_that_look_like_notes_or_margins_are_rows(saved, text, size):
    board = load_scenario(saved(text)).board
    assert (board.width, board.height) == size


def test_a_short_row_of_rewards_is_a_slip_and_not_a_note(saved):
    with pytest.raises(InputError, match="Line 3 has 3 cells"):
        load_scenario(saved("S,.,.,.\n.,#,.,5\n-20,-20,-20"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1,2,3,4\nS,.,.,.\n.,#,.,G", "Line 1 (1 2 3 4) is not read as a row."),
        ("S,.,.\n.,#,G\nlava,pit,swamp", "Line 3 (lava pit swamp) is not read as a row."),
        (",,,\n#,#,#,#\n#,S,,#\n#,#,G,#", "Line 1 (empty) is not read as a row."),
        ("1,S,.,.\n2,.,#,.\n3,.,.,G", "The first column is taken for the rows' numbers."),
        ("SF\nHG\n\nSF\nHG", "Line 4 (SF) is not read as a row."),
        ("9553\nA93A\nAC02\nED46\nED4", "Line 5 (ED4) is not read as a row."),
    ],
)
@pytest.mark.parametrize("world", ["maze", "grid"])
def test_a_line_that_is_left_out_is_named(saved, text, said, world):
    assert said in open_scenario(saved(text), world=world).reading


@settings(max_examples=300)
@example([["", "", ""], ["#", "#", "#"], ["#", "", "#"], ["#", "G", "#"]], ",")
@given(
    st.integers(2, 6).flatmap(
        lambda width: st.lists(
            st.lists(
                st.sampled_from([*"...#GH01", "", "", "5", "-20", "0.5"]), min_size=width, max_size=width
            ),
            min_size=2,
            max_size=5,
        )
    ),
    st.sampled_from([",", ";", "\t"]),
)
def test_no_row_is_dropped_unsaid(saved, rows, separator):
    rows[len(rows) // 2][0] = "S"
    try:
        opened = open_scenario(saved(joined(rows, separator)), world="grid")
    except InputError:
        return
    blank = sum(not separator.join(row).strip() for row in rows)  # a line of tabs is a blank line
    assert opened.scenario.board.height >= len(rows) - blank or "not read as a row" in " ".join(
        opened.reading
    )


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0,1\n0,3,0,0\n0,0,0,2",
        "11111\n10031\n13111\n11105",
        PITS,
        "2 0 1\n1 0 1\n1 0 3",
        "S..X\n.#.G",
        "0 0 0\n0 0 1\nS 0 0",
        "S,,1\n1,,E",
        "#S..10#",
        "S,E,E\nE,#,G",
        ",,,lava\n,#,,-1\nS,,,",
    ],
)
def test_a_symbol_that_no_known_legend_explains_is_asked_about_and_the_suggestion_opens(saved, text):
    with pytest.raises(DoubtError, match="not clear what") as raised:
        load_scenario(saved(text), world="grid")
    legend = str(raised.value).split('--legend "')[1].split('"')[0]
    assert inspect_file(saved(text), legend, "grid")["legend"] == legend


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        (PITS, "hole=4", ("S..", "##.", "H.G")),
        (PITS, "wall=1 floor=0 start=2 exit=3 cliffs=4", ("S..", "##.", "C.G")),
        (PITS, "Ice = 4", ("S..", "##.", "I.G")),
        ("0,0,1\n0,3,0\n0,0,2", "goal=1 hole=2 wall=3", ("..G", ".#.", ".SH")),
        ("XXXX\nX  X\nSCCG", "wall=X", ("####", "#..#", "SCCG")),
        ("S 0 1\n1 0 E", None, ("S.#", "#.G")),
    ],
)
def test_a_legend_names_what_only_a_grid_has(saved, text, legend, rows):
    assert load_scenario(saved(text), world="grid", legend=legend).board.rows == rows


@pytest.mark.parametrize("legend", ["hole=2", "wall=1 goal=4", "start=3"])
def test_a_mazes_digits_fill_in_only_a_legend_that_agrees_with_them(saved, legend):
    with pytest.raises(DoubtError):
        load_scenario(saved(PITS), world="grid", legend=legend)


@pytest.mark.parametrize("wall", ["", "#"])
@pytest.mark.parametrize("start", ["-0.04", "S"])
@pytest.mark.parametrize("world", [None, "grid"])
def test_a_table_with_a_cost_in_every_cell_is_asked_about_and_keeps_that_cost(saved, wall, start, world):
    name = saved(f"-0.04,-0.04,1\n-0.04,{wall},-1\n{start},-0.04,-0.04")
    with pytest.raises(DoubtError) as raised:
        load_scenario(name, world=world)
    board = load_scenario(name, world=world, legend=str(raised.value).split('"')[1]).board
    assert board.step == -0.04 and meant(board)[:2] == [[".", ".", (1, False)], [".", "#", (-1, True)]]


def test_a_bridge_is_mostly_rewards_and_still_opens(saved):
    board = load_scenario(saved("#,-100,-100,-100,#\n1,S,,,10\n#,-100,-100,-100,#")).board
    assert meant(board)[1] == [(1, False), "S", ".", ".", (10, False)]


def test_what_is_no_clear_maze_and_has_holes_is_asked_about_as_a_grid(saved):
    with pytest.raises(DoubtError, match=r"wall=X floor=\. start=S goal=G hole=H"):
        load_scenario(saved("S.X..\nH.X.H\n..X..\n....G"))


def test_a_legend_says_what_a_symbol_pays(saved):
    board = load_scenario(saved("S$x*G"), legend="floor=$:0.5 cliff=x:-7 reward=*:-2 goal=G:+10").board
    assert [board.kinds[letter] for letter in board.rows[0][1:]] == [
        Kind(0.5),
        Kind(-7, "restart", True),
        Kind(-2, "end", True),
        Kind(10, "end"),
    ]


@pytest.mark.parametrize(
    ("world", "legend", "words"),
    [
        ("grid", "reward=$", "does not say what dollar pays"),
        ("grid", "wall=$:3", "pays nothing"),
        ("grid", "reward=$:1e9", "more than the limit"),
        ("grid", "wall=# lava=$", "cannot be read"),
        ("maze", "hole=$", "A maze has no hole=dollar. Open the file as a grid"),
    ],
)
def test_a_wrong_legend_is_named(saved, world, legend, words):
    with pytest.raises(InputError, match=words):
        load_scenario(saved("S$#G"), world=world, legend=legend)


@pytest.mark.parametrize(
    ("text", "legend", "alone", "beside_a_grid"),
    [
        ("#S.C#\n#H.G#", None, "grid", "grid"),
        (PITS, "hole=4", "grid", "grid"),
        ("#S.E#", None, "maze", "grid"),
        ("SFH\nFFG", None, "maze", "grid"),
    ],
)
def test_a_map_goes_to_the_world_that_alone_has_its_symbols(saved, text, legend, alone, beside_a_grid):
    name = saved(text)
    assert inspect_file(name, legend)["world"] == alone
    found = [open_scenario(name, 0, None, legend, view).scenario.world_name() for view in ("maze", "grid")]
    assert found == [alone, beside_a_grid]


@pytest.mark.parametrize(
    ("drawn", "rows"),
    [
        ("S   G", ("S...G",)),
        (" .G\nS# ", ("..G", "S#.")),
        ("    S  \n       \n      G\n    ", ("S..", "...", "..G")),
        ("S #\n # \n# G", ("S.#", ".#.", "#.G")),
        ("S C G", ("SCG",)),
        ("S  .  G", ("S.G",)),
        ("S.#\n      ..G", ("S.#", "..G")),
    ],
)
def test_a_space_in_a_scenarios_grid_is_floor_unless_it_parts_or_indents(drawn, rows):
    assert read_scenario(f"world = 'grid'\ngrid = '''\n{drawn}'''").scenario.board.rows == rows


@pytest.mark.parametrize(("kind", "numbers"), [("PNG", np.uint16), ("TIFF", np.int32), ("TIFF", np.float32)])
def test_a_grey_of_over_eight_bits_keeps_its_walls(saved, kind, numbers):
    text = "#######\n#...#.#\n#.#.#.#\n#.#...#\n#######"
    greys = np.array([[9000 if sign == "#" else 60000 for sign in line] for line in text.split()], numbers)
    Image.fromarray(greys).save(file := io.BytesIO(), kind)
    assert load_scenario(saved(file.getvalue())) == load_scenario(saved(text))


def test_an_entrance_in_the_wall_does_not_turn_the_suggestion_inside_out(saved):
    with pytest.raises(DoubtError, match='"wall=1 floor=0 exit=E"'):
        load_scenario(saved("1 1 1 E 1\n1 1 1 0 1\n1 0 0 0 1\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1"))


def test_thin_walls_with_no_posts_are_named_as_that(saved):
    with pytest.raises(InputError, match="Line 1 draws thin walls with no posts"):
        load_scenario(saved(" - - -\n|S .|.|\n   -\n|. . E|\n - - -"))
