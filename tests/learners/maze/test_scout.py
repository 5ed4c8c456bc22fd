from contextlib import suppress

import pytest
from msgspec import convert

from learners.commands import Alter, Steer, Tune
from learners.maze.map import Map
from learners.maze.records import MapUpdate, Plan
from learners.maze.scout import Scout
from learners.maze.search import nearest
from learners.maze.upgrade import scout_from_format_1
from learners.training.run import Run
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.generate import generated
from sim.maze.observation import Junction

FORK = (
    "##E",
    "## ",
    "#  ",
    "## ",
    "##S",
)
LEFT, UP = ((2, 2), "left"), ((2, 2), "up")


def robot_of(run):
    return run.state.entrants[0].loop.actor


def steered(run, way):
    """The choice that is made on steering at the next junction."""
    while not run.state.entrants[0].loop.world.junction:
        run.step()
    run.issue(Steer(way))
    return run.step()[0].decision


def outcomes(run):
    return [episode.outcome for episode in run.episodes()]


def test_it_explains_what_it_finds_and_what_it_plans(drawn, run_in):
    run = run_in(drawn(*FORK), "scout")
    choice = steered(run, 0)
    assert (choice.before, choice.after) == ((0.5, 0.5), (0, 1))
    assert choice.lesson == MapUpdate("new", None, "untried")

    assert steered(run, 1).after == pytest.approx((0.05, 0.95))
    outlook = robot_of(run).outlook(2)
    assert outlook.known == {LEFT: "dead_end", UP: "exit"}
    assert outlook.plans == (Plan("exit", 0.95, (UP,)), Plan("recheck", 0.05, (LEFT,)))

    run.issue(Alter((((1, 2), "exit"), ((2, 0), "dead_end"))))
    assert steered(run, 1).lesson == MapUpdate("changed", "exit", "exit")
    assert steered(run, 0).lesson == MapUpdate("changed", "dead_end", "recheck")
    assert robot_of(run).outlook(2).known == {LEFT: "exit", UP: "dead_end"}


def test_a_turn_of_the_dial_changes_the_next_tries_plans(drawn, run_in):
    run = run_in(drawn(*FORK), "scout")
    steered(run, 0), steered(run, 1)
    run.issue(Tune("robot", "curiosity", 0.3))
    assert steered(run, 1).before == pytest.approx((0.3, 0.7))


def test_it_does_not_check_an_end_that_is_farther_than_the_exit(drawn, run_in):
    run = run_in(drawn("####E", "     ", "####S"), "scout:curiosity=0.9")
    steered(run, 0)
    run.train(20)
    assert outcomes(run) == ["dead_end"] + ["exit"] * 20


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_switch_costs_it_one_try(seed):
    run = Run.start("maze", "scout:curiosity=0", scenario="switch", seed=seed)
    run.train(20)
    assert outcomes(run)[1:] == ["exit"] * 8 + ["dead_end"] + ["exit"] * 10


def test_with_no_exit_it_goes_round_every_dead_end_in_turn(run_in):
    maze = generated(8, 0, 1)
    maze = maze.changed([(maze.exits[0], "floor")])
    run, ends = run_in(maze, "scout"), []
    for _ in range(3):
        run.train(len(maze.dead_ends), lambda record: record.outcome and ends.append(record.cells[-1]))
        assert sorted(ends) == sorted(maze.dead_ends)
        ends.clear()


def test_it_looks_first_where_the_exit_used_to_be(run_in):
    maze = generated(14, 0, 0, 20)
    first = maze.exits[0]
    second = next(end for end in maze.dead_ends if end != first)
    run = run_in(maze, "scout:curiosity=0")
    for old, new in (first, second), (second, first):
        run.train(30)
        run.issue(Alter(((old, "dead_end"), (new, "exit"))))
    run.train(2)
    assert outcomes(run)[-3:] == ["exit", "dead_end", "exit"]


def open_room(drawn, side):
    return drawn("S" + " " * (side - 1), *[" " * side] * (side - 3), " " * (side - 4) + "E   ", " " * side)


@pytest.mark.parametrize("loops", [0.02, 0.1, 0.5, 1, "open"])
def test_it_settles_on_a_shortest_route_among_loops(drawn, run_in, loops):
    for seed in range(8):
        maze = open_room(drawn, 12) if loops == "open" else generated(10, loops, seed)
        run = run_in(maze, "scout", seed)
        run.train(150)
        assert sum(episode[:2] == ("exit", maze.shortest) for episode in run.episodes()[-20:]) >= 15


def test_it_follows_an_exit_that_moves_in_a_room_with_no_dead_end(drawn, run_in):
    maze = open_room(drawn, 10)
    run = run_in(maze, "scout:curiosity=0")
    run.train(10)
    run.issue(Alter(((maze.exits[0], "floor"), ((9, 1), "exit"))))
    run.train(10)
    assert run.episodes()[-1][:2] == ("exit", 10)


@pytest.mark.parametrize("shape", ["corridors", "loops", "open", "open with no exit"])
def test_a_step_looks_at_few_ways_however_large_the_map(drawn, run_in, monkeypatch, shape):
    looks = []
    destination = Map.destination
    monkeypatch.setattr(Map, "destination", lambda *given: looks.append(1) or destination(*given))
    maze = open_room(drawn, 50) if "open" in shape else generated(70, 0.1 * (shape == "loops"), 0)
    if "no exit" in shape:
        maze = maze.changed([(maze.exits[0], "floor")])
    run = run_in(maze, "scout")
    for _ in range(8_000):
        run.step()
    assert len(looks) < 8_000 * 30


def test_a_loop_through_the_start_is_no_surprise(drawn, run_in):
    run = run_in(drawn("   E", " #  ", "S   "), "scout:curiosity=0.5")
    run.train(100)
    assert robot_of(run).map.corrections == 0


def cluttered(drawn, side, seed):
    """A room with obstacles, and with its start and two exits anywhere."""
    dice = Dice.seeded("clutter", seed)
    share = dice.pick([0, 0.1, 0.25])
    rows = [["#" if dice.random() < share else " " for _ in range(side)] for _ in range(side)]
    for sign in "EES":
        dice.pick(rows)[dice.between(0, side - 1)] = sign
    return drawn(*map("".join, rows))


def test_it_maps_an_open_room_in_about_a_step_and_an_entry_for_each_cell(drawn, run_in):
    run = run_in(open_room(drawn, 40), "scout:curiosity=0")
    run.train(4)
    assert run.episodes()[-1][:2] == ("exit", 36 + 38)
    assert sum(episode.steps for episode in run.episodes()) < 1.3 * 40 * 40
    assert len(robot_of(run).map.corridors) < 20


def test_among_obstacles_it_finds_the_nearest_exit_and_then_the_way_round_a_new_wall(drawn, run_in):
    solved = 0
    for seed in range(30):
        run = run_in(cluttered(drawn, 12, seed), "scout:curiosity=0", seed)
        world, cells = run.state.entrants[0].loop.world, []
        run.train(40)
        if (world.maze.shortest or 0) < 4 or not robot_of(run).map.looped:
            continue
        run.train(1, lambda record, cells=cells: cells.extend(record.cells[1:]))
        assert run.episodes()[-1][:2] == ("exit", world.maze.shortest)
        run.issue(Alter(((cells[len(cells) // 2], "wall"),)))
        run.train(40)
        if world.maze.shortest:
            assert run.episodes()[-1][:2] == ("exit", world.maze.shortest)
            solved += 1
    assert solved > 10


def test_what_it_infers_is_true_of_the_maze(drawn, run_in):
    for seed in range(20):
        maze = cluttered(drawn, 9, seed) if seed else open_room(drawn, 6)  # whose start has only two ways
        run = run_in(maze, "scout", seed)
        run.train(10)
        chart = robot_of(run).map
        for way in robot_of(run).outlook(2).known:
            corridor, to = maze.corridor(way[0], None, way[1]), chart.destination(way)
            assert (to.reached, to.cell, to.length + 1) == (
                corridor.reached,
                corridor.cells[-1],
                len(corridor.cells),
            )
        assert chart.corrections == 0


@pytest.mark.parametrize("seed", range(12))
def test_in_a_room_that_is_redrawn_its_map_stays_whole_and_a_copy_goes_on_alike(drawn, run_in, seed):
    dice = Dice.seeded("redrawing", seed)
    run = run_in(cluttered(drawn, 5, seed), "scout:curiosity=0.3", seed)
    for _ in range(250):
        if dice.random() < 0.06:
            cell = dice.between(0, 4), dice.between(0, 4)
            content = dice.pick(["floor", "floor", "floor", "wall", "exit", "dead_end", "start"])
            with suppress(InputError):  # the start cannot become a wall
                run.issue(Alter(((cell, content),)))
        copy = run.fork()
        assert run.step() == copy.step()
        assert run.state.encoded() == copy.state.encoded()
        chart, known = robot_of(run).map, robot_of(run).outlook(2).known
        ways = {way for cell in chart.places for way in chart.onward(cell, None)}
        assert set(chart.untried) == {way for way in ways if not chart.destination(way)}
        assert len(known) == len(ways - set(chart.untried))


def test_plans_made_as_the_map_grew_equal_those_made_afresh(drawn, run_in):
    for seed in range(20):
        run = run_in(generated(8, 0.6, seed), "scout", seed)
        for _ in range(8):
            copy = run.fork()
            run.train(1), copy.train(1)
            assert robot_of(run) == robot_of(copy)


def test_it_turns_round_by_a_loop_to_get_to_what_lies_behind_it(drawn, run_in):
    maze = drawn("# #####", "#      ", "# # #  ", "#S#####")
    run = run_in(maze, "scout")
    run.train(10)
    leaving = ((1, 1), "up")
    (route,) = nearest(robot_of(run).map, maze.junction((3, 1), "right"), lambda way: way == leaving)
    assert [cell for cell, _ in route] == [(3, 1), (5, 1), (5, 1), (3, 1), (1, 1)]


def test_a_map_of_format_1_keeps_what_it_knew():
    west, east = (1, 1), (2, 1)
    links = {
        (west, "right"): ["junction", east, "right", 1, 1],
        (east, "left"): ["junction", west, "left", 1, 1],
        (east, "up"): ["exit", [2, 0], None, 1, 2],
        (west, "down"): ["dead_end", [1, 4], None, 3, 3],
    }
    sides = {west: ["down", "left", "right"], east: ["left", "up", "right"]}
    old = {"sides": sides, "links": links, "looped": False, "clock": 3, "corrections": 0}
    scout = convert(scout_from_format_1({"name": "scout", "curiosity": 0.2, "map": old}), Scout)
    assert scout.outlook(2).known == {way: link[0] for way, link in links.items()}
    assert set(scout.map.untried) == {(west, "left"), (east, "right")}
    assert (scout.curiosity, scout.map.clock, scout.map.destination((east, "up")).checked) == (0.2, 3, 2)
    assert not scout.map.see(Junction(east, "right", ("up", "right"))), "it is as it was left"
