"""A grid's true values, by policy iteration with exact evaluations. No learner sees them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import splu

from sim.cells import Cell
from sim.grid.board import Board
from sim.grid.dynamics import Dynamics, Floats, greedy, matrix
from sim.grid.observation import ACTIONS, Action

NEARLY_ONE = 1 - 1e-9
"""The search's discount where γ is 1. Every policy then has a finite value, and dawdling loses a tie."""
NOISE = 1e-12
SWEEPS, MOST_ROUNDS = 60, 300
"""Sweeps carry news across the grid more cheaply than the evaluations between them."""


class Solution(NamedTuple):
    values: Floats
    """V*, as [row, column]. It is 0 where no robot stands, and infinite where rewards never stop."""
    action_values: Floats
    """Q*, as [row, column, action]."""
    policy: NDArray[np.bool_]
    """As [row, column, action]: whether it is among the best."""

    def value(self, cell: Cell) -> float:
        return float(self.values[cell[1], cell[0]])

    def best_actions(self, cell: Cell) -> list[Action]:
        return [action for action in ACTIONS if self.policy[cell[1], cell[0], action]]


def dynamics(board: Board) -> Dynamics:
    return _dynamics(msgpack.encode(board))


def solved(board: Board) -> Solution:
    """The last few are kept, so asking again is cheap."""
    return _solved(msgpack.encode(board))


def best(board: Board) -> float:
    """The optimal value of the start."""
    return solved(board).value(board.start)


@lru_cache(maxsize=8)
def _dynamics(packed: bytes) -> Dynamics:
    board = msgpack.decode(packed, type=Board)
    width, cells = board.width, list(board.cells())
    of_letter = dict(zip("".join(board.rows), cells, strict=True))
    facts = {
        letter: (board.is_state(cell), board.reward_at(cell), board.slip_at(cell))
        for letter, cell in of_letter.items()
    }
    stands, pays, slips = np.array([facts[letter] for row in board.rows for letter in row]).T
    restarts = [letter for letter, kind in board.kinds.items() if kind.then == "restart"]
    states, landed = stands > 0, np.tile(np.arange(len(cells)), (4, 1))
    standing = [cells[state] for state in np.flatnonzero(states).tolist()]
    for way in ACTIONS:
        landings = [board.landing(cell, way) for cell in standing]
        landed[way, states] = [row * width + column for column, row in landings]
    letters = list("".join(board.rows))
    sent_back = np.isin(letters, restarts)[landed] & states
    after = np.where(sent_back, board.start[1] * width + board.start[0], landed)
    goals = np.isin(letters, [letter for letter, kind in board.kinds.items() if kind.is_goal])
    return Dynamics(width, board.gamma, states, after, pays[landed] * states, slips * states, goals)


@lru_cache(maxsize=8)
def _solved(packed: bytes) -> Solution:
    rules = _dynamics(packed)
    gamma = min(rules.gamma, NEARLY_ONE)
    values = np.max([_values(rules, policy, gamma) for policy in _beelines(rules)], axis=0)
    for _ in range(MOST_ROUNDS):
        for _ in range(SWEEPS):
            values = rules.action_values(values, gamma).max(axis=0)
        policy = _only(rules.action_values(values, gamma).argmax(axis=0))
        values = _values(rules, policy, gamma)
        action_values = rules.action_values(values, gamma)
        if (action_values.max(axis=0) - values <= NOISE * np.maximum(np.abs(values), 1e-6)).all():
            break
    chosen = (greedy(action_values, 1e-10) | (policy > 0)) & rules.states
    if gamma != rules.gamma:
        values = _values(rules, policy, rules.gamma)
        huge = np.nan_to_num(values, posinf=1e300, neginf=-1e300)  # no chance of infinity is not NaN
        action_values = rules.action_values(huge, rules.gamma)
        action_values[np.abs(action_values) > 1e200] *= np.inf
    shape = -1, rules.width, 4
    return Solution(values.reshape(shape[:2]), action_values.T.reshape(shape), chosen.T.reshape(shape))


def _beelines(rules: Dynamics) -> list[Floats]:
    """Policies to begin from: straight for the cells that pay most, and straight for any end."""
    size, rewards = len(rules.states), rules.rewards
    ends = ~rules.states[rules.after] & rules.states
    best_end = rewards[ends].max(initial=-np.inf)
    costs = 1 + np.maximum(-rewards, 0)
    backwards = matrix(costs.ravel(), rules.after.ravel(), np.tile(np.arange(size), 4), size)
    prizes = (rewards == rewards[:, rules.states].max()) & rules.states
    policies = []
    for targets in [ends & (rewards == best_end), *([prizes] if rewards.max() > max(best_end, 0) else [])]:
        distances = dijkstra(backwards, indices=np.unique(rules.after[targets]), min_only=True)
        policies.append(_only((costs + distances[rules.after]).argmin(axis=0)))
    return policies


def _only(actions: NDArray[np.intp]) -> Floats:
    return np.eye(4)[:, actions]


def _values(rules: Dynamics, policy: Floats, gamma: float) -> Floats:
    """Solve V = R + γ · P · V, for a policy that gives each action's chance."""
    size = len(rules.states)
    chances = rules.expected(policy)  # of each direction, since veering is symmetric
    rewards, taken = (chances * rules.rewards).sum(axis=0), chances > 0
    moves = matrix(chances[taken], np.nonzero(taken)[1], rules.after[taken], size)
    values, free = _endless(moves, rewards) if gamma == 1 else (np.zeros(size), rules.states)
    if free.any():
        values[free] = _discounted(moves[free][:, free], rewards[free], gamma)
    return values + 0.0  # with no negative zero


def _discounted(moves: sparse.csr_array, rewards: Floats, gamma: float) -> Floats:
    # The diagonal dominates, so no pivoting is needed, and an ordering for symmetric matrices serves.
    system = (sparse.eye_array(len(rewards), format="csr") - gamma * moves).tocsc()
    values: Floats = splu(system, "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True}).solve(rewards)
    return values


def _endless(moves: sparse.csr_array, rewards: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """With no discount: ±∞ where a robot may be paid for ever, and which states are left to solve."""
    count, group = connected_components(moves, connection="strong")
    source, target = moves.nonzero()
    leaky = np.bincount(group[source], group[source] != group[target], count) > 0
    trapped = ~leaky[group]
    paid = trapped & (np.bincount(group, rewards != 0, count) > 0)[group]
    doomed = np.isfinite(dijkstra(moves.T, indices=np.flatnonzero(paid), min_only=True))
    endless = np.zeros(len(rewards))
    if paid.any():
        endless[doomed] = np.where(_discounted(moves, rewards, NEARLY_ONE)[doomed] > 0, np.inf, -np.inf)
    return endless, ~trapped & ~doomed
