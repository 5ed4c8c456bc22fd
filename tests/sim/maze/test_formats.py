from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.errors import InputError
from sim.inspection import inspect_file
from sim.maps.table import MAX_SIDE
from sim.scenarios import load_scenario

# Width, height, starts, exits and the shortest route of each.
SAMPLES = {
    "giveway": ("######\n#S#.E#\n#   ##\n######\n", (6, 4, 1, 1, 5)),
    "cs50": (" █B\n █ █\n   █\nA███\n", (4, 4, 1, 1, 5)),
    "micromouse": (
        "o---o---o---o\n| G   G |   |\no---o   o   o\n| S         |\no---o---o---o\n",
        (3, 2, 1, 2, 2),
    ),
    "pacman": ("%%%%%%%\n%P G%.%\n%.%o  %\n%%%%%%%\n", (7, 4, 1, 2, 1)),
    "movingai": ("type octile\nheight 3\nwidth 4\nmap\n.GS.\n@OT.\nW...\n", (4, 3, 0, 0, None)),
    "frozenlake": ("SFFH\nHHFF\nGFFH\n", (4, 3, 1, 1, 6)),
    "csv": ("S,0,0,1\n1,1,0,1\nE,0,0,0\n", (4, 3, 1, 1, 6)),
}
CSV = SAMPLES["csv"][0]
HABITS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "lower case": str.lower,
    "no last line end": lambda text: text[:-1],
    "blank lines around": lambda text: f"\n \n{text}\n\t\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "title": lambda text: "My maze, level 1\n" + text,
    "comment": lambda text: "# my maze\n\n" + text,
    "notes": lambda text: text + "\nDrawn for the second lab\n",
    "copied from a page": lambda text: "```\n" + text.replace(" ", "\xa0") + "```\n",
}


def facts(name):
    found = inspect_file(name)
    return tuple(found[key] for key in ("width", "height", "starts", "exits", "shortest"))


@pytest.mark.parametrize("kind", SAMPLES)
def test_each_format_is_told_from_its_content(saved, kind):
    text, expected = SAMPLES[kind]
    assert (inspect_file(saved(text))["format"], facts(saved(text))) == (kind, expected)


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind", SAMPLES)
def test_files_as_people_save_them_read_like_clean_ones(saved, kind, habit):
    text = SAMPLES[kind][0]
    assert load_scenario(saved(HABITS[habit](text))) == load_scenario(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        *(CSV.replace(",", separator) for separator in (";", "\t", ", ", " ", "|")),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("\n", ",,\n") + ",,,,,\n",
        ",,,,\n,S,0,0,1\n,1,1,0,1\n,,,,\n,E,0,0,0\n",
        '"S","0","0","1"\n"1","1","0","1"\n"F","0","0","0"\n',
        "2;0,0;0,0;1,0\n1,0;1,0;0,0;1,0\n3;0;0;0\n",
        "2.0e+00 0.0e+00 0.0e+00 1.0e+00\n1 1 0 1\n3 0 0 0\n",
        "S,,,1\n1,1,,1\nE,,,\n",
        "Level,1,,\n" + CSV,
        "A,B,C,D\n" + CSV,
        "0,1,2,3\n" + CSV,
        ",0,1,2,3\n0,2,0,0,1\n1,1,1,0,1\n2,3,0,0,0\n",
        '"","V1","V2","V3","V4"\n"1",2,0,0,1\n"2",1,1,0,1\n"3",3,0,0,0\n',
        "Labyrinthe à deux\n".encode("cp1252") + CSV.encode(),
    ],
)
def test_spreadsheets_as_they_are_saved(saved, text):
    assert load_scenario(saved(text)) == load_scenario(saved(CSV))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A#B\n # \n   \n", (3, 3, 1, 1, 6)),
        ("A# \n # \n   \n#B \n", (3, 4, 1, 1, 4)),
        ("  A# \n ##  \n  B# \n", (5, 3, 1, 1, 6)),
        ("    ####\n    #SE#\n    ####\n", (4, 3, 1, 1, 1)),
        ("S,1,E\n,,\n1,1,1\n", (3, 3, 1, 1, 4)),
        ("1,2,3\n1,0,0\n", (3, 2, 1, 1, 1)),
        ("SF\nHG\n\nSolved:\nSF\nHG\n", (2, 2, 1, 1, 2)),
        ("SG\nFF\n\nHF\n", (2, 3, 1, 1, 1)),
        ('[\n "SFH",\n "HFG",\n]\n', (3, 2, 1, 1, 3)),
        ("S,F,H\nH,F,G\n", (3, 2, 1, 1, 3)),
        ("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n", (2, 2, 1, 1, 3)),
        ("  +-+-+\n  |S|G|\n  + + +\n\n  +-+-+\n", (2, 2, 1, 1, 3)),
        ("+--+---+--+\n|S |     G|\n+  +   +--+\n|         |\n+--+---+--+\n", (3, 2, 1, 1, 4)),
        ("+-+----+\n|S|  | |\n| | -+ |\n|     E|\n+------+\n", (8, 5, 1, 1, 7)),
        ("4  3\n11S1\n1001\n1E11\n", (4, 3, 1, 1, 3)),
        ("S.\n..E\n", (3, 2, 1, 1, 3)),
        ("5 3\n1 1\n#####\n#   #\n#####\n", (5, 3, 0, 0, None)),
        ("#S#E#\n", (5, 1, 1, 1, None)),
        ("S..#E.S\n", (7, 1, 2, 1, 2)),
    ],
)
def test_corners_of_the_formats(saved, text, expected):
    assert facts(saved(text)) == expected


def test_micromouse_walls_stand_between_the_mazes_own_cells(saved):
    maze = load_scenario(saved(SAMPLES["micromouse"][0])).maze
    assert (maze.start, maze.exits) == ((0, 1), [(0, 0), (1, 0)])
    assert [maze.grid.ways((x, 1)) for x in range(3)] == [("right",), ("left", "up", "right"), ("left", "up")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#S?E#\n#####\n", r"Line 2, column 3: it is not clear what \? stands for"),
        ("\n##x##\n#S E#\n#####\n", "Line 2, column 3: .* x "),
        ("#####\n#S\tE#\n#####\n", "Line 2, column 3: .* tab"),
        ("##### upper wall\n#S E#\n#####\n", "Line 1 has words"),
        ("#S#\n# #\nand so on\n#E#\n", "Line 3 has words"),
        ("####\n#SE#\n\n####\n#ES#\n", "A second maze begins on line 4"),
        ("SFF\nFF\nFFG\n", "Line 2 has 2 cells, and other rows have 3"),
        ("SFF\nFFF\nFXG\n", "Line 3, column 2: .* X "),
        ("1,11,1\nS,0,0,1\n1,1,E,1\n", "Line 1 has 3 cells"),
        ("1,1,1,,key: wall\nS,0,E\n1,1,1\n", "Line 1 has words"),
        ("S,0,0\n1,,0\nE,0,0\n", "Line 2, column 2 is empty"),
        ("S,0,0\n1,0.5,0\nE,0,0\n", "Line 2, column 2: .* 0.5 "),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "says height 3, but the map's height is 2"),
        ("type octile\nheight 1\nwidth 2\n..\n", "a line that says map"),
        ("type octile\nheight 4096\nwidth 4096\nmap\n", "4096 cells wide, and the limit is 1100"),
        ("o---o---o\n|  |    |\no---o---o\n", "Line 2, column 4: '.' is out of line"),
        ("o---o---o\n|   |   |\no---o- -o\n", "Line 3, column 6 has part of a wall"),
        ("o---o---o\n|   |   |\no   o   o\n|       |\n", "Line 4 should be a row of posts"),
        ("#" * (MAX_SIDE + 1), "1101 cells wide"),
        ("1,0\n" * (MAX_SIDE + 1), "1101 cells high"),
        ("###\n###\n", "no free floor"),
        ("Dear reader,\nthis is no maze.\n", "not a maze in any format"),
        (" \n", "It is empty"),
        ("#S E#".encode("utf-16"), "not UTF-8 text"),
        ("###\n#A█\n#B#\n".encode("cp437"), "Line 2 is not UTF-8"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_names_the_file_and_the_line(saved, text, message):
    with pytest.raises(InputError, match=rf"file\.txt: .*{message}"):
        load_scenario(saved(text), world="maze")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([text for text, _ in SAMPLES.values()]),
    st.integers(0, 70),
    st.integers(0, 70),
    st.text('#%SEABPGFH0123o+-|.,;" \t\n', max_size=4),
)
def test_a_mangled_file_gives_a_sound_maze_or_a_message(saved, text, at, cut, put):
    with suppress(InputError):
        maze = load_scenario(saved(text[:at] + put + text[at + cut :]), world="maze").maze
        assert all(map(maze.grid.is_floor, [maze.start, *maze.exits]))


def test_a_maze_of_512_a_side(saved):
    rows = ["S" + "." * 511, *["." * 512] * 510, "." * 511 + "E"]
    assert facts(saved("\n".join(rows))) == (512, 512, 1, 1, 1022)
