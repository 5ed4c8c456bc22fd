import pytest

from sim.errors import InputError
from sim.maze.layout import Change
from sim.maze.world import MazeWorld
from sim.scenarios import load_scenario
from tests.mazes import drawn

FORK = (
    "##E##",
    ".....",
    "##.##",
    "##S##",
)


def at_first_junction(scenario):
    world = MazeWorld.begin(scenario)
    world.walk(None)
    return world


def test_it_walks_to_the_junction_by_itself_and_ways_run_left_to_right():
    world = at_first_junction(drawn(*FORK))
    assert (world.junction, world.steps) == (((2, 1), "up", ("left", "up", "right")), 2)


@pytest.mark.parametrize(
    ("way", "outcome", "steps"), [(0, "dead_end", 4), (1, "exit", 3), (2, "dead_end", 4)]
)
def test_a_try_ends_at_an_exit_or_a_dead_end(way, outcome, steps):
    world = at_first_junction(drawn(*FORK))
    assert (world.walk(way)[1], world.steps) == (outcome, steps)


def test_a_try_may_hold_no_choice_and_the_start_may_be_a_junction():
    assert MazeWorld.begin(drawn("S..E")).walk(None)[1] == "exit"
    assert MazeWorld.begin(drawn("E.S.")).junction == ((2, 0), None, ("left", "right"))


def test_a_ring_is_lost_after_four_times_its_cells():
    world = MazeWorld.begin(drawn("S..", ".#.", "..."))
    assert (world.walk(0)[1], world.steps) == ("lost", 32)


def test_in_a_loop_each_side_of_arrival_is_another_junction():
    world = at_first_junction(drawn("...", ".#.", "...", "#S#"))
    first = world.junction
    world.walk(0)
    assert world.junction.cell == first.cell
    assert (first.ways, world.junction.ways) == (("left", "right"), ("down", "left"))


@pytest.mark.parametrize("content", ["exit", "dead_end"])
def test_a_junction_becomes_an_end_and_turns_back(content):
    world = MazeWorld.begin(drawn(*FORK))
    world.change([((2, 1), content)])
    assert world.walk(None)[1] == content
    world.next_episode()
    world.change([((2, 1), "floor")])
    assert world.walk(None)[1] is None
    assert len(world.junction.ways) == 3


def test_a_robot_that_is_walled_in_starts_its_try_again():
    world = at_first_junction(drawn(*FORK))
    world.change([((2, 1), "wall")])
    assert (world.cell, world.steps, world.episode) == ((2, 3), 0, 0)


def test_a_scheduled_change_comes_after_its_try():
    world = MazeWorld.begin(drawn(*FORK, changes=(Change(2, (0, 1), "exit"),)))
    met = []
    for _ in range(3):
        world.walk(None)
        met.append(world.walk(0)[1])
        world.next_episode()
    assert met == ["dead_end", "dead_end", "exit"]


def test_a_change_outside_the_maze_or_onto_the_start_is_refused():
    maze = drawn(*FORK).maze
    with pytest.raises(InputError, match="outside"):
        maze.changed([((9, 9), "exit")])
    with pytest.raises(InputError, match="Move the start"):
        maze.changed([(maze.start, "wall")])


def test_nested_is_the_papers_second_maze():
    world, found = at_first_junction(load_scenario("nested")), []
    while junction := world.junction:
        ends = [world.maze.corridor(junction.cell, None, way).reached for way in junction.ways]
        found.append(ends)
        world.walk(ends.index("junction") if "junction" in ends else 0)
    assert found == [
        ["dead_end", "junction"],
        ["exit", "junction"],
        ["exit", "dead_end", "junction"],
        ["exit", "dead_end"],
    ]
