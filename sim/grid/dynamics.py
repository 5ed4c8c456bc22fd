"""A grid's rules as arrays, p(s′, r | s, a). Of the learners, only the planners are given them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

Floats = NDArray[np.float64]
MOST_ROUNDS = 1000


class Dynamics(NamedTuple):
    """A state is `row * width + column`. Arrays are indexed by direction or action, and then by state."""

    width: int
    gamma: float
    states: NDArray[np.bool_]
    """Where a robot can stand. Everywhere else the rewards, and so the values, are 0."""
    after: NDArray[np.intp]
    rewards: Floats
    slips: Floats
    goals: NDArray[np.bool_]

    def expected(self, by_direction: Floats) -> Floats:
        """For each action, the mean over the directions that it may take."""
        if not self.slips.any():
            return by_direction
        sideways = (by_direction[[1, 0]] + by_direction[[3, 2]]) * (self.slips / 2)
        straight = by_direction * (1 - self.slips)
        return (straight.reshape(2, 2, -1) + sideways).reshape(4, -1)

    def action_values(self, values: Floats, gamma: float) -> Floats:
        """Q(s, a) = Σ p(s′, r | s, a) · (r + γ · V(s′))"""
        return self.expected(self.rewards + gamma * values[self.after])


def greedy(action_values: Floats, tie: float = 1e-9) -> NDArray[np.bool_]:
    """Which actions are the best, to within this share of their value."""
    best = action_values.max(axis=0)
    chosen: NDArray[np.bool_] = action_values >= best - tie * np.abs(np.nan_to_num(best, posinf=0, neginf=0))
    return chosen


def matrix(entries: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp], size: int) -> sparse.csr_array:
    """With indices of 32 bits, since the searches of scipy 1.13 take no others."""
    return sparse.csr_array((entries, (rows.astype(np.int32), columns.astype(np.int32))), (size, size))


def quickest(rules: Dynamics, allowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Of the allowed actions, those that end the episode in the fewest moves, on average.

    Where they cannot lead to a goal all stay, so that hurrying is never a reason to jump into a hole.
    """
    taken = (rules.expected(allowed.astype(float)) > 0) & rules.states
    backwards = matrix(np.ones(taken.sum()), rules.after[taken], np.nonzero(taken)[1], len(rules.states))
    moves = dijkstra(backwards, indices=np.flatnonzero(rules.goals), unweighted=True, min_only=True)
    hopeful = np.isfinite(moves) & rules.states
    towards = rules.expected((hopeful | rules.goals)[rules.after].astype(float)) > 0
    allowed, moves = allowed & (towards | ~hopeful), np.where(hopeful, moves, 0)
    for _ in range(MOST_ROUNDS):  # the distances count on lucky slips, and these rounds take that out
        ahead = np.where(allowed, 1 + rules.expected(moves[rules.after]), np.inf)
        moves, before = ahead.min(axis=0) * hopeful, moves
        if np.allclose(moves, before, rtol=1e-3):
            break
    return np.where(hopeful, greedy(-ahead), allowed)
