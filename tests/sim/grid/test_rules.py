from collections import Counter

import gymnasium
import pytest

from sim.cells import Margins
from sim.errors import InputError
from sim.grid.world import GridWorld
from sim.scenarios import load_scenario
from tests.grids import grid

UP, RIGHT, DOWN, LEFT = range(4)


def walked(scenario, *actions):
    world = GridWorld.begin(scenario, 0)
    return world, [world.advance(action) for action in actions]


@pytest.mark.parametrize(
    ("name", "theirs", "options", "their_actions"),
    [
        ("cliff", "CliffWalking-v1", {}, (0, 1, 2, 3)),
        ("lake", "FrozenLake-v1", {"map_name": "8x8"}, (3, 2, 1, 0)),
    ],
)
def test_every_move_equals_gymnasiums(name, theirs, options, their_actions):
    table, board = gymnasium.make(theirs, **options).unwrapped.P, load_scenario(name).board
    states = list(filter(board.is_state, board.cells()))
    assert len(states) == {"cliff": 37, "lake": 53}[name]
    for cell in states:
        slip, moves = board.ways(cell)
        for action, their_action in enumerate(their_actions):
            ours, wanted = Counter(), Counter()
            for veer, chance in ((0, 1 - slip), (1, slip / 2), (3, slip / 2)):
                move = moves[(action + veer) % 4]
                column, row = move.after.cell
                ours[row * board.width + column, move.reward, move.outcome is not None] += chance
            for chance, after, reward, over in table[cell[1] * board.width + cell[0]][their_action]:
                wanted[after, reward, over] += chance
            assert dict(+ours) == pytest.approx(dict(wanted))


def test_a_slip_veers_to_either_side_equally():
    world = GridWorld.begin(grid("... .S. ...", "slip = 0.2"), 0)
    directions = Counter(world.advance(UP)[0].direction for _ in range(20_000))
    assert {way: count / 20_000 for way, count in directions.items()} == pytest.approx(
        {UP: 0.8, RIGHT: 0.1, LEFT: 0.1}, abs=0.01
    )


def test_ice_slips_only_those_who_leave_it():
    ends = set()
    for seed in range(30):
        world = GridWorld.begin(grid("... SI. ..."), seed)
        assert world.advance(RIGHT)[0].landed == (1, 1)
        ends.add(world.advance(RIGHT)[0].landed)
    assert ends == {(1, 0), (2, 1), (1, 2)}


@pytest.mark.parametrize(
    ("rows", "wind", "lands"),
    [
        (".. .. S.", [1, 2], (1, 1)),  # by the column that it left
        (".. .. S.", [9, 0], (1, 0)),
        (".. .# S.", [1, 0], (0, 2)),
        (".. .# S#", [2, 0], (1, 0)),  # only where it ends matters
        ("S. .. ..", [-1, 0], (1, 1)),
    ],
)
def test_wind_then_the_border_then_walls(rows, wind, lands):
    assert walked(grid(rows, f"wind = {wind}"), RIGHT)[0].cell == lands


def test_the_cliff_sends_it_back_and_the_episode_goes_on():
    world, steps = walked(load_scenario("cliff"), UP, RIGHT, DOWN)
    move, outcome = steps[-1]
    assert (move.landed, move.failed, outcome) == ((1, 3), True, None)
    assert (world.cell, move.reward) == ((0, 3), -100)


def test_a_robot_that_stays_is_paid_by_its_cell():
    _, steps = walked(grid("Sx", "step = -1", "[cell.x]\nreward = 5"), LEFT, RIGHT, RIGHT)
    assert [move.reward for move, _ in steps] == [-1, 5, 5]


@pytest.mark.parametrize(
    ("action", "outcome", "reward"), [(LEFT, "fall", 0), (RIGHT, "goal", 1), (UP, "stall", -2)]
)
def test_outcomes_on_the_last_step(action, outcome, reward):
    ((move, ended),) = walked(grid("HSG", "step = -2\nstep_limit = 1"), action)[1]
    assert (ended, move.reward) == (outcome, reward)


def test_a_change_comes_after_so_many_episodes():
    change = '[[change]]\nafter = {}\ncell = [{}, 0]\nbecomes = "{}"\n'.format
    world, seen = (
        GridWorld.begin(grid("S..", "", change(2, 0, "wall") + change(2, 1, "S") + change(0, 2, "G")), 0),
        [],
    )
    for _ in range(4):
        seen.append((*world.board.rows, world.cell))
        world.next_episode()
    assert seen == [("S.G", (0, 0))] * 2 + [("#SG", (1, 0))] * 2


def test_resizing_carries_the_wind_along():
    board = grid("S.G", "wind = [1, 2, 3]").board
    bigger = board.resized(Margins(left=1, bottom=1))
    assert (bigger.rows, bigger.wind) == (("#S.G", "####"), (0, 1, 2, 3))
    assert bigger.resized(Margins(left=-1, bottom=-1)) == board


@pytest.mark.parametrize(
    ("cell", "letter", "words"),
    [((0, 0), "C", "Move the start"), ((3, 0), "G", "outside"), ((1, 0), "GG", "Choose from")],
)
def test_an_impossible_stroke_is_refused(cell, letter, words):
    with pytest.raises(InputError, match=words):
        grid("S.G").board.changed([(cell, letter)])
