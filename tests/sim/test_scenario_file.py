import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from sim.crossing.road import Lane, Road
from sim.errors import InputError
from sim.files import SAVED_RUN_SIGNATURE
from sim.inspection import describe_file, inspect_file
from sim.maze.generate import generated
from sim.maze.layout import Change, Maze, MazeScenario
from sim.maze.shifting import shifting
from sim.scenario_file import scenario_text
from sim.scenarios import load_scenario
from sim.worlds import WORLDS
from tests.mazes import with_thin_walls

ROAD = 'world = "crossing"\n'
LANE = ROAD + "[[lane]]\nat = 12\n"
MAZE = 'world = "maze"\ngrid = """\n#####\n#S E#\n#####\n"""\n'


def change(after, cell, becomes):
    return f'[[change]]\nafter = {after}\ncell = {cell}\nbecomes = "{becomes}"\n'


@pytest.mark.parametrize(
    ("world", "name"), [(world, name) for world in WORLDS for name in WORLDS[world].built_in]
)
def test_built_in_scenarios_load_and_can_be_saved(saved, world, name):
    scenario = load_scenario(name, 1, world)
    assert scenario.world_name() == world
    assert load_scenario(saved(scenario_text(scenario))) == scenario


def test_generated_mazes_follow_the_seed(saved):
    assert load_scenario("random", 3).maze == generated(14, 0, 3, 20) != load_scenario("random", 4).maze
    assert load_scenario("shifting-5", 3) == shifting(5, 3)
    assert load_scenario(saved('world = "maze"\nrooms = 4\nloops = 0.5'), 2).maze == generated(4, 0.5, 2)


def test_lanes_are_sorted_and_take_the_papers_defaults(saved):
    road = load_scenario(saved(ROAD + "[[lane]]\nat = 14\n[[lane]]\nat = 12\n[[lane]]\nat = 13"))
    assert road == Road((Lane(12), Lane(13), Lane(14))) == load_scenario("paper")


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffworld = "crossing"\r\nmax_speed = 2\r\n\r\n[[lane]]\r\nat = 5\r\nfrom = "top"\r\n',
        'My road\nWorld = "Crossing"\nMax-Speed = "2"\n[[Lane]]\nAt = 5.0\nFrom = "TOP"',
        '```toml\nworld =\xa0"crossing"\nmax_speed = 2\n[lane]\nat = 5\nfrom = "top"\n```\n',
        '# café\nworld = "crossing"\nmax_speed = 2\nlane = [{at = 5, from = "top"}]'.encode("cp1252"),
    ],
)
def test_files_as_people_type_them(saved, text):
    assert load_scenario(saved(text)) == Road((Lane(5, "top"),), max_speed=2)


def test_a_maze_scenario(saved):
    scenario = load_scenario(
        saved(MAZE + "episodes = 7\ndead_ends = [[2, 1]]\n" + change(3, [3, 1], "Dead end"))
    )
    assert scenario.maze.marks == {(2, 1): "dead_end", (3, 1): "exit"}
    assert (scenario.episodes, scenario.changes) == (7, (Change(3, (3, 1), "dead_end"),))
    assert "no route" in scenario.notes[0]


def test_no_exit_is_placed_when_one_is_scheduled(saved):
    assert load_scenario(saved(MAZE.replace("E", " ") + change(3, [2, 1], "exit"))).maze.exits == []


def test_the_start_may_be_walled_once_it_has_moved(saved):
    text = MAZE + change(5, [1, 1], "wall") + change(2, [2, 1], "start")
    assert len(load_scenario(saved(text)).changes) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROAD + "lenght = 30", "no key called 'lenght'. Did you mean length?"),
        (ROAD + "[[lanes]]\nat = 3", "Did you mean lane?"),
        (ROAD + "colour = 1", "Choose from lane, length"),
        ('wolrd = "maze"\nrooms = 3', "Did you mean world?"),
        ("[[lane]]\nat = 3", 'world is missing. Give "crossing" or "maze"'),
        ("world = maze", "not valid TOML: Invalid value (at line 1, column 9)"),
        ("length 30\n" + ROAD, "(at line 1, column 8)"),
        (ROAD + "delay = 0\ndelay = 1\n", "Give each key once"),
        (ROAD + "delay = 0\nDelay = 1", "delay is spelled in two ways"),
        (ROAD + "delay = 2", "delay cannot be 2. Give 0 or 1."),
        (ROAD + "length = 2.5", "length cannot be 2.5. Give a whole number from 1 to 200."),
        (ROAD + "[[lane]]\ncars = 2", "[[lane]] number 1: at is missing"),
        (LANE + "speed = [1, 2]", "[[lane]] number 1: There is no key called 'speed'. Did you mean speeds?"),
        (LANE + "length = 30", "Move it above the first"),
        (LANE + 'cars = "many"', 'Give a whole number from 0 to 1000 or "endless"'),
        (LANE + "speeds = 2", "speeds cannot be 2. Give a pair such as [1, 3]"),
        (LANE + "gaps = [8, 3]", "gaps = [8, 3] is reversed. Write [3, 8]."),
        (LANE + "[[lane]]\nat = 12", "Two lanes have at = 12"),
        (LANE + "[[lane]]\nat = 21", "number 2: at = 21 is past the end of the road"),
        ('world = "maze"', "It has no maze"),
        ('world = "maze"\nrooms = 9000', "Give 2 to 512"),
        (MAZE[:-4], "Close every quote"),
        (MAZE + "rooms = 4", "rooms does not go with grid"),
        (MAZE + "episodes = 0", "episodes cannot be 0"),
        (MAZE + "exits = [[0, 0]]", "exits: [0, 0] is not floor"),
        (MAZE + "dead_ends = [[3, 1]]", "[3, 1] is also an exit"),
        (MAZE.replace("S E", "S?E"), "Line 4, column 3"),
        (MAZE + change(1, [5, 1], "exit"), "[[change]] number 1: cell [5, 1] is outside this 5×3 maze"),
        (MAZE + change(-1, [2, 1], "exit"), "after cannot be -1"),
        (MAZE + change(1, [2, 1], "lava"), 'becomes cannot be "lava"'),
        (MAZE + change(1, [1, 1], "wall"), "turn the start, [1, 1], into a wall"),
        (MAZE + change(1, [2, 1], "start") + change(4, [2, 1], "wall"), "number 2: it would turn the start"),
        (SAVED_RUN_SIGNATURE + b"1\n\0", "It is a saved run"),
    ],
)
def test_an_error_names_the_key_and_the_mend(saved, text, message):
    with pytest.raises(InputError) as error:
        load_scenario(saved(text))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("rush", "rush is a crossing scenario, not a maze one"),
        ("nestde", "Did you mean nested"),
        ("", "no scenario or file"),
        ("missing.toml", "Cannot read missing.toml"),
    ],
)
def test_a_wrong_name(name, message):
    with pytest.raises(InputError, match=message):
        load_scenario(name, 0, "maze")


def ranges(most):
    return st.lists(st.integers(1, most), min_size=2, max_size=2).map(lambda ends: tuple(sorted(ends)))


EPISODES = st.none() | st.integers(1, 10**6)


@st.composite
def roads(draw):
    length = draw(st.integers(1, 200))
    cars, sides = st.integers(0, 1000) | st.just("endless"), st.sampled_from(["top", "bottom"])
    lane = st.builds(Lane, st.integers(0, length), sides, cars, ranges(20), ranges(1000), ranges(1000))
    lanes = sorted(draw(st.lists(lane, max_size=3, unique_by=lambda lane: lane.at)), key=lambda lane: lane.at)
    rules = (draw(st.integers(*bounds)) for bounds in ((1, 20), (1, 5), (0, 1), (1, 10_000)))
    return Road(tuple(lanes), length, *rules, episodes=draw(EPISODES))


@st.composite
def maze_scenarios(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    every = [(x, y) for y in range(height) for x in range(width)]
    cells = st.sampled_from(every)
    start, some = draw(cells), draw(st.sets(cells))
    floor = sorted({start} | (some if draw(st.booleans()) else set(every) - some))
    thin = draw(st.lists(st.tuples(cells, st.sampled_from(["right", "down"])), max_size=4))
    marks = draw(st.dictionaries(st.sampled_from(floor), st.sampled_from(["exit", "dead_end"])))
    contents = st.sampled_from(["exit", "dead_end", "floor", "start"])
    changes = draw(st.lists(st.builds(Change, st.integers(0, 50), cells, contents), max_size=3))
    return MazeScenario(
        Maze(with_thin_walls(width, height, floor, thin), start, marks),
        tuple(changes),
        episodes=draw(EPISODES),
    )


@settings(max_examples=50, derandomize=True, deadline=None)
@given(roads())
def test_any_road_reads_back(saved, road):
    assert load_scenario(saved(scenario_text(road))) == road


@settings(max_examples=200, derandomize=True, deadline=None)
@given(maze_scenarios())
def test_any_maze_reads_back(saved, scenario):
    loaded = load_scenario(saved(scenario_text(scenario)))
    assert structs.replace(loaded, notes=()) == scenario
    assert len(loaded.notes) == (scenario.maze.shortest is None)


def test_a_change_that_an_edit_made_impossible_does_not_spoil_the_file(saved):
    maze, possible = load_scenario(saved(MAZE)).maze, Change(2, (2, 1), "wall")
    edited = MazeScenario(maze, (Change(1, maze.start, "wall"), possible, Change(3, (9, 9), "exit")))
    assert load_scenario(saved(scenario_text(edited))) == MazeScenario(maze, (possible,))


def test_a_saved_maze_is_tidy(saved):
    text = MAZE.replace('"""', "'''") + "\n" + change(3, [2, 1], "wall")
    assert scenario_text(load_scenario(saved(text))) == text


def test_checking_reports_the_files_own_markers_and_what_was_placed(saved):
    name = saved(MAZE.replace("E", " "))
    assert {"starts": 1, "exits": 0, "shortest": None}.items() <= inspect_file(name).items()
    assert describe_file(name).splitlines() == [
        "A maze of 5×3 cells, with 1 start and no exits.",
        'It is read as a maze, with the legend "wall=# floor=space start=S".',
        "Its format is giveway.",
        *["", "#####", "#S E#", "#####", ""],
        "No exit is marked, so one was placed at [3, 1], far from the start.",
        "The shortest route takes 2 moves.",
    ]


def test_checking_built_in_scenarios():
    assert {"shortest": 6, "changes": 2, "episodes": 20}.items() <= inspect_file("switch").items()
    assert [lane["at"] for lane in inspect_file("rush")["lanes"]] == [12, 13, 14]
    assert "At 13: endless cars from the bottom, speed 1 to 3" in describe_file("rush")


def test_the_examples_in_the_docs(saved):
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
    road, maze = (load_scenario(saved(text)) for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    assert road == Road((Lane(12),))
    assert (maze.maze.shortest, maze.changes) == (2, (Change(9, (1, 1), "exit"),))
