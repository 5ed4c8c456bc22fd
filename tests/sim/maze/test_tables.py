"""One maze, in each way that its cells can be written down."""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from sim.errors import DoubtError, InputError
from sim.inspection import inspect_file
from sim.maps.table import SymbolTable
from sim.maze.drawings import grid_of
from sim.maze.grid import OPEN, OPPOSITE, beside
from sim.scenarios import load_scenario

TEXT = "#.#####\n#.#...#\n#.#.#.#\n#...#.#\n#####.#"
ROWS = [[int(sign == "#") for sign in line] for line in TEXT.split()]
LISTS = [
    json.dumps(ROWS),
    json.dumps(ROWS, indent=2),
    json.dumps(TEXT.split()),
    json.dumps({"name": "one", "path": [[1, 0], [1, 1]], "maze": ROWS}),
    json.dumps({"level": {"rows": TEXT.split()}}),
    json.dumps([[bool(cell) for cell in row] for row in ROWS]),
    f"grid = {ROWS}".replace("], ", "],\n    "),
    "int maze[5][7] = "
    + str(ROWS).translate(str.maketrans("[]", "{}")).replace("}, ", "},  // a row\n")
    + ";",
    str(np.array(ROWS, float)),
    "\n".join(",".join(f"{cell:.0E}" for cell in row) for row in ROWS),
    "[" + "; ".join(" ".join(map(str, row)) for row in ROWS) + "]",
    "5 7\n" + "\n".join("".join(map(str, row)) for row in ROWS),
    "7\n5\n" + "\n".join(" ".join(map(str, row)) for row in ROWS),
]

# Four cells a side. Each digit sums its walls: 1 north, 2 east, 4 south, 8 west.
HEX = ["9553", "A93A", "AC02", "ED46"]
BITS = {(x, y): int(digit, 16) for y, row in enumerate(HEX) for x, digit in enumerate(row)}
POSTS = "+-+-+-+-+\n|       |\n+ +-+-+ +\n| |   | |\n+ + + + +\n| |     |\n+ +-+ + +\n| |     |\n+-+-+-+-+"
NUM = "\n".join(f"{x} {3 - y} {b & 1} {b >> 1 & 1} {b >> 2 & 1} {b >> 3}" for (x, y), b in BITS.items())
PYAMAZE = "  cell  ,E,W,N,S\n" + "\n".join(
    f'"({y + 1}, {x + 1})",' + ",".join(str(int(not b & side)) for side in (2, 8, 1, 4))
    for (x, y), b in BITS.items()
)


def picture(pixels, kind="PNG"):
    file = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(np.uint8(pixels))).save(file, kind)
    return file.getvalue()


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "")
    return file.getvalue()


PIXELS = 255 - 255 * np.array(ROWS)
BLOCKS = PIXELS.repeat(10, 0).repeat(10, 1)
PICTURES = {
    "a pixel to a cell": picture(PIXELS),
    "blocks": picture(BLOCKS, "GIF"),
    "a margin": picture(np.pad(BLOCKS, ((3, 17), (25, 6)), constant_values=255), "BMP"),
    "jpeg": picture(np.pad(BLOCKS, 5, constant_values=255), "JPEG"),
    "scaled by a fraction": picture(
        Image.fromarray(np.uint8(PIXELS)).resize((88, 63), Image.Resampling.NEAREST)
    ),
    "thin walls": picture(PIXELS.repeat([2, 14] * 2 + [2], 0).repeat([2, 14] * 3 + [2], 1)),
    "greys": picture(BLOCKS // 2 + 20),
    "transparent floor": picture(np.dstack([0 * BLOCKS] * 3 + [255 - BLOCKS])),
    "white walls": picture(255 - BLOCKS),
    "plain PBM": b"P1\n7 5\n" + "\n".join(" ".join(map(str, row)) for row in ROWS).encode(),
}


@pytest.mark.parametrize(
    "content", [*LISTS, *PICTURES.values()], ids=[*map(str, range(len(LISTS))), *PICTURES]
)
def test_whole_cells(saved, content):
    assert load_scenario(saved(content)) == load_scenario(saved(TEXT))


@pytest.mark.parametrize("text", ["....\n....\n#.##", "....\n....\n...#\n...#"])
def test_a_picture_with_few_walls_keeps_its_floor_and_its_scale(saved, text):
    pixels = np.array([[255 * (sign == ".") for sign in line] for line in text.split()])
    name = saved(picture(pixels.repeat(5, 0).repeat(5, 1)))
    assert load_scenario(name, legend="wall=black") == load_scenario(saved(text))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 5), st.integers(1, 5), st.randoms(use_true_random=False))
def test_a_grid_opens_a_side_only_between_floor_cells_with_no_thin_wall(width, height, dice):
    cells = [(x, y) for y in range(height) for x in range(width)]
    rows = ["".join(dice.choices("#.", [1, 4], k=width)) for _ in range(height)]
    bits = bytes(dice.choices([0, 0, 0, 1, 2, 4, 8, 15], k=len(cells)))
    walls = [(cell, side) for cell, one in zip(cells, bits, strict=True) for side in OPEN if one & OPEN[side]]
    floor = [(x, y) for x, y in cells if rows[y][x] == "."]
    grid = grid_of(SymbolTable.of("text", rows, bits), {"#": "wall", ".": "floor"})
    assert list(grid.floor()) == floor
    for cell in floor:
        for side in OPEN:
            other = beside(cell, side)
            walled = (cell, side) in walls or (other, OPPOSITE[side]) in walls
            assert (side in grid.ways(cell)) == (other in floor and not walled)


@pytest.mark.parametrize("dot", [(1, 1, 10, 10), (0, 0, 3, 3), (4, 4, 8, 8)])
def test_a_coloured_dot_marks_its_cell(saved, dot):
    rows = ["#######", "#S....#", "#.###.#", "#.#E#.#", "#.#...#", "#######"]
    pixels = np.uint8([[255 * (sign != "#") for sign in row] for row in rows]).repeat(12, 0).repeat(12, 1)
    image = Image.fromarray(pixels).convert("RGB")
    for colour, corner in ("#00b400", (12, 12)), ("red", (36, 36)):
        ImageDraw.Draw(image).ellipse(np.add(dot, corner * 2).tolist(), colour)
    assert load_scenario(saved(picture(image))).maze == load_scenario(saved("\n".join(rows))).maze


def test_green_and_red_are_a_pictures_ends_and_another_colour_is_asked_about(saved):
    pixels = np.dstack([PIXELS] * 3)
    pixels[3, 1], pixels[1, 5] = (0, 200, 0), (230, 20, 20)
    maze = load_scenario(saved(picture(pixels.repeat(4, 0).repeat(4, 1)))).maze
    assert (maze.start, maze.exits, maze.shortest) == ((1, 3), [(5, 1)], 6)
    pixels[3, 3] = 128
    with pytest.raises(DoubtError, match="grey"):
        load_scenario(saved(picture(pixels)))


@pytest.mark.parametrize("text", [NUM, "\n".join(HEX)], ids=["num", "hex"])
def test_an_unmarked_contest_maze_runs_from_the_bottom_left_to_the_centre(saved, text):
    maze = load_scenario(saved(text)).maze
    assert maze == load_scenario(saved(POSTS)).maze
    assert (maze.start, maze.exits, maze.shortest) == ((0, 3), [(1, 1), (2, 1), (1, 2), (2, 2)], 9)


def test_a_maz_file_goes_column_by_column_from_the_bottom_left(saved):
    walls = [(y == 15) + 2 * (x == 15) + 4 * (y == 0) + 8 * (x == 0) for x in range(16) for y in range(16)]
    walls[0] += 2
    walls[16] += 8
    maze = load_scenario(saved(bytes(walls))).maze
    assert (maze.start, maze.grid.ways(maze.start), maze.shortest) == ((0, 15), ("up",), 14)


def test_pyamaze_runs_from_its_last_cell_to_its_first(saved):
    maze = load_scenario(saved(PYAMAZE)).maze
    assert (maze.grid, maze.start, maze.exits) == (load_scenario(saved(POSTS)).maze.grid, (3, 3), [(0, 0)])


@pytest.mark.parametrize(
    ("text", "start", "exit"),
    [
        ("\n".join(HEX) + "\n\n1,0\n3,2\nEESS", (1, 0), (3, 2)),
        (json.dumps({"maze": ROWS, "start": [0, 1], "goal": [1, 5]}), (1, 0), (5, 1)),
        (json.dumps({"maze": ROWS, "start": {"x": 1, "y": 3}, "end": {"x": 3, "y": 1}}), (1, 3), (3, 1)),
        ("7 5\n1 0\n5 4\n" + TEXT, (1, 0), (5, 4)),
        ("+ S +---+\n|       E\n+---+---+", (0, 0), (1, 0)),
    ],
)
def test_ends_that_are_not_in_a_cell(saved, text, start, exit):
    maze = load_scenario(saved(text)).maze
    assert (maze.start, maze.exits) == (start, [exit])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped("xl/workbook.xml"), "a workbook. Save .* as CSV"),
        (zipped("maze.txt"), "an archive"),
        (b"\x93NUMPY\1\0", "a NumPy array"),
        (b"%PDF-1.4\n", "PDF"),
        (b"\1\0\2", "neither UTF-8 text nor a picture"),
        (PICTURES["a margin"][:200], "picture is damaged"),
        (picture(Image.new("1", (6000, 6000))), "over the limit of 25,000,000 pixels"),
        (NUM.rpartition("\n")[0], "no line for the cell 3 0"),
        (PYAMAZE.replace('"(2, 3)"', "x"), r"no line for the cell \(2, 3\)"),
        (json.dumps(ROWS).replace("1", "null", 1), "Row 1, column 1: .* null"),
        ("1,about 1,1\nS,0,E\n1,1,1", "Line 1, column 2: 'about 1' is not a symbol"),
        (json.dumps({"maze": ROWS, "start": [0, None]}), "not both a pair of numbers"),
        (json.dumps([ROWS, ROWS]), "a list of mazes"),
        (json.dumps({"a": ROWS, "b": ROWS}), "several tables"),
        ('{"maze": [[1, 0', "not valid JSON"),
        ("0 0 1\n1 0 1\n0 1 1\n\n1 0 1\n0 0 1\n1 1 1", "A second maze begins on line 5"),
        (
            "\n".join(",".join(str(7 * x + 50 * y) for x in range(7)) for y in range(7)),
            "49 different symbols",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_refusal_names_the_true_cause(saved, content, message):
    with pytest.raises(InputError, match=message):
        load_scenario(saved(content))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([*(text.encode() for text in (*LISTS, NUM, PYAMAZE, POSTS)), *PICTURES.values()]),
    st.integers(0, 150),
    st.integers(0, 20),
    st.binary(max_size=2) | st.text('019[]{}",: \n', max_size=3).map(str.encode),
)
def test_a_mangled_file_gives_a_maze_or_a_message(saved, data, at, cut, put):
    with suppress(InputError):
        assert inspect_file(saved(data[:at] + put + data[at + cut :]))["width"] > 0


def test_built_in_scenarios_open_without_the_slow_imports():
    code = (
        "import sys; from sim.inspection import describe_file; describe_file('nested');"
        "print(*{'numpy', 'scipy', 'PIL'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).strip() == b""
