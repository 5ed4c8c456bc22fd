import pytest

from learners.commands import Alter, Steer, Tune
from learners.maze.map import Map
from learners.maze.records import MapUpdate, Plan
from learners.training.run import Run
from sim.maze.generate import generated

FORK = (
    "##E",
    "## ",
    "#  ",
    "## ",
    "##S",
)
LEFT, UP = ((2, 2), "left"), ((2, 2), "up")


def robot_of(run):
    return run.state.entrants[0].loop.robot


def steered(run, way):
    """The choice that is made on steering at the next junction."""
    while not run.state.entrants[0].loop.world.junction:
        run.step()
    run.issue(Steer(way))
    return run.step()[0].choice


def outcomes(run):
    return [episode.outcome for episode in run.episodes()]


def test_it_explains_what_it_finds_and_what_it_plans(drawn, run_in):
    run = run_in(drawn(*FORK), "scout")
    choice = steered(run, 0)
    assert (choice.before, choice.after) == ((0.5, 0.5), (0, 1))
    assert choice.update == MapUpdate("new", None, "untried")

    assert steered(run, 1).after == pytest.approx((0.05, 0.95))
    outlook = robot_of(run).outlook(2)
    assert outlook.known == {LEFT: "dead_end", UP: "exit"}
    assert outlook.plans == (Plan("exit", 0.95, (UP,)), Plan("recheck", 0.05, (LEFT,)))

    run.issue(Alter((((1, 2), "exit"), ((2, 0), "dead_end"))))
    assert steered(run, 1).update == MapUpdate("changed", "exit", "exit")
    assert steered(run, 0).update == MapUpdate("changed", "dead_end", "recheck")
    assert outlook.known == {LEFT: "dead_end", UP: "exit"}, "an outlook stays as it was given"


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
def test_a_step_looks_at_few_junctions_however_large_the_map(drawn, run_in, monkeypatch, shape):
    looks = []
    onward = Map.onward
    monkeypatch.setattr(Map, "onward", lambda *given: looks.append(1) or onward(*given))
    maze = open_room(drawn, 50) if "open" in shape else generated(70, 0.1 * (shape == "loops"), 0)
    if "no exit" in shape:
        maze = maze.changed([(maze.exits[0], "floor")])
    run = run_in(maze, "scout")
    for _ in range(15_000):
        run.step()
    assert len(looks) < 15_000 * 12


def test_a_loop_through_the_start_is_no_surprise(drawn, run_in):
    run = run_in(drawn("   E", " #  ", "S   "), "scout:curiosity=0.5")
    run.train(100)
    assert robot_of(run).map.corrections == 0
