from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.grid.board import KINDS, Board, Kind
from sim.grid.solver import _values, best, dynamics, solved
from sim.inspection import inspect_file
from sim.scenarios import load_scenario
from tests.grids import grid


@pytest.mark.parametrize(("name", "value"), [("cliff", -13), ("windy", -15), ("lake", 0.41464)])
def test_the_best_of_the_textbooks_worlds(name, value):
    assert inspect_file(name)["best"] == pytest.approx(value, abs=5e-6)


def test_the_random_policy_between_two_corners():
    rules = dynamics(load_scenario("corners").board)
    values = _values(rules, np.full((4, 16), 0.25), 1).reshape(4, 4)
    np.testing.assert_allclose(values[:2], [[0, -14, -20, -22], [-14, -18, -20, -20]])


def test_russell_and_norvigs_values_and_policy():
    truth = solved(load_scenario("four-by-three").board)
    np.testing.assert_allclose(truth.values[0, :3], [0.8516, 0.9078, 0.9578], atol=5e-5)
    np.testing.assert_allclose(truth.values[2], [0.7453, 0.6953, 0.6514, 0.4279], atol=5e-5)
    assert [truth.best_actions((column, 2)) for column in range(4)] == [[0], [3], [3], [3]]


@pytest.mark.parametrize(
    ("rows", "keys", "value"),
    [
        ("S#G", "step = -1", -inf),
        ("S#G", "", 0),
        ("S.G", "step = 1", inf),
        ("S#G", "step = -1\ngamma = 0.5", -2),
        ("SG#.", "step = -1", 1),  # a pocket that it cannot get to does no harm
        ("S.H", "", 0),
        ("S", "", 0),
    ],
)
def test_grids_that_need_not_end(rows, keys, value):
    board = grid(rows, keys).board
    assert best(board) == pytest.approx(value)
    assert not np.isnan(solved(board).action_values).any()


def test_with_no_discount_the_best_policy_does_not_dawdle():
    assert solved(grid("S..G").board).best_actions((1, 0)) == [1]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.text(".....#GHCIx", min_size=11, max_size=11),
    st.sampled_from([-1.0, 0.0, 0.3]),
    st.sampled_from([0.0, 0.2, 1.0]),
    st.tuples(*[st.integers(-1, 2)] * 4),
)
def test_the_values_satisfy_bellmans_equation_under_the_worlds_own_moves(letters, step, slip, wind):
    letters = f"{letters[:5]}S{letters[5:]}"
    board = Board((letters[:4], letters[4:8], letters[8:]), KINDS | {"x": Kind(0.5)}, step, 0.9, slip, wind)
    truth = solved(board)
    for cell in filter(board.is_state, board.cells()):
        chance, moves = board.ways(cell)
        ways = [move.reward + (0 if move.outcome else 0.9 * truth.value(move.after.cell)) for move in moves]
        q = [(1 - chance) * ways[one] + chance * (ways[one - 1] + ways[one - 3]) / 2 for one in range(4)]
        assert truth.value(cell) == pytest.approx(max(q))
        assert truth.action_values[cell[1], cell[0]].tolist() == pytest.approx(q)
