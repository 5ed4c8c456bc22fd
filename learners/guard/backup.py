"""Risk by working back from failures: risk(s, a) = failed + γ · the least risk in the next state.

A move with few tries or none borrows from its nearest neighbours: how often they failed, and how far they
shifted the state.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from learners.guard.memory import Moves, PackedState
from learners.guard.reasons import Grounds

Array = NDArray[Any]
GAMMA = 0.99
SWEEPS = 40
NEAR_MOVES, NEAR_STATES = 8, 5
GUESS_TRIES = 4
"""Where the same move always ends differently, a guess weighs as much as so many tries."""
FUMBLE = 0.3
"""In a state that is hardly known, the chance of taking any action in place of the safest."""
MOST_FEATURES, BINS = 8, 8
LATER = 0.1
"""What a feature counts for if it goes only with later failures."""
EXACT = 3500
"""Among more points than this, near neighbours do for the nearest, and are found far sooner."""
APART = 1000.0
"""The distance between two actions, so that one search serves all. A missing neighbour counts as safe."""


def rows(states: Iterable[PackedState], size: int) -> Array:
    return np.frombuffer(b"".join(states), np.float32).reshape(-1, size).astype(float)


class Backup:
    """Its arrays have an entry for each move, or for each state that a move began or ended in."""

    def __init__(self, moves: Moves, actions: int, doubt: float) -> None:
        self.actions, self.doubt = actions, doubt
        numbers: dict[PackedState, int] = {}
        origin = np.array([numbers.setdefault(state, len(numbers)) for state, _ in moves])
        action = np.array([action for _, action in moves])
        tries = np.array([move.tries for move in moves.values()])
        failing = np.array([move.failures for move in moves.values()]) / tries
        leads = _transitions(moves, numbers)
        states = rows(numbers, np.frombuffer(next(iter(numbers)), np.float32).size)

        self.features, self.scale = _metric(states, origin, action, failing, leads)
        self.telling = tuple(self.features[:2].tolist())
        points = states[:, self.features] * self.scale
        self.states, self.moves = KDTree(points), KDTree(np.c_[points[origin], action * APART])
        going_on = leads.sum(1)
        # Of each move: its chances of failing and of going on, and its shift of the state.
        self.action = action
        self.outcomes = np.c_[failing, going_on, leads @ points - going_on[:, None] * points[origin]]

        varies = [move.varies for move in moves.values() if move.tries > 1]
        guess_tries = GUESS_TRIES * (np.mean(varies) if varies else 1) + 1e-9
        trust = tries / (tries + guess_tries)
        visits = np.bincount(origin, tries, len(states))
        fumble = max(FUMBLE - doubt, 0) * guess_tries / (guess_tries + visits)
        legal = np.ones((actions, len(states)), bool)
        for at, move in zip(origin, moves.values(), strict=True):
            if move.legal:
                legal[:, at] = [one in move.legal for one in range(actions)]

        # Value iteration, in which a state's value is its least risk.
        imagined, self.values = self._imagined(points), np.zeros(len(states))
        for _ in range(SWEEPS):
            risks = self._guessed(*imagined)
            seen = failing + GAMMA * (leads @ self.values)
            risks[action, origin] += trust * (seen - risks[action, origin])
            least = risks.min(0, where=legal, initial=1)
            self.values = least + fumble * ((risks * legal).sum(0) / legal.sum(0) - least)
        risks[action, origin] = np.maximum(risks[action, origin], failing)
        self.known: dict[PackedState, list[float]] = dict(
            zip(numbers, risks.clip(0, 1).T.tolist(), strict=True)
        )

    def risks(self, state: PackedState) -> Sequence[float]:
        if known := self.known.get(state):
            return known
        point = np.frombuffer(state, np.float32)[self.features] * self.scale
        guessed: list[float] = self._guessed(*self._imagined(point[None])).ravel().tolist()
        return guessed

    def grounds(self, tries: int) -> Grounds:
        return "leads" if tries else "alike"

    def _imagined(self, points: Array) -> tuple[Array, Array, Array]:
        """For each action and point: the chance of failing, the states it may near, and their chances."""
        asked = np.empty((self.actions, len(points), points.shape[1] + 1))
        asked[..., :-1], asked[..., -1] = points, APART * np.arange(self.actions)[:, None]
        near, weights = _nearest(self.moves, asked, NEAR_MOVES, blur=0.3)
        weights *= self.action[near] == np.arange(self.actions)[:, None, None]
        outcome = (weights[..., None, :] @ self.outcomes[near])[..., 0, :]
        failing, going_on, shift = outcome[..., 0], outcome[..., 1:2], outcome[..., 2:]
        near, weights = _nearest(self.states, points + shift / (going_on + 1e-9), NEAR_STATES, blur=0)
        return failing, near, weights * going_on

    def _guessed(self, failing: Array, near: Array, chances: Array) -> Array:
        risks = failing + GAMMA * np.einsum("apn,apn->ap", chances, self.values[near])
        doubted: Array = np.maximum(np.minimum(risks, 1) - self.doubt, 0) / (1 - self.doubt)
        return doubted


def _transitions(moves: Moves, numbers: dict[PackedState, int]) -> Any:
    """A matrix of the chance that each move goes on to each state. New states are added to `numbers`."""
    chances, columns, starts = [], [], [0]
    for move in moves.values():
        counted = move.tries * sum(move.sequels.values())
        for state, count in move.sequels.items():
            chances.append(count * (move.tries - move.failures - move.finishes) / counted)
            columns.append(numbers.setdefault(state, len(numbers)))
        starts.append(len(columns))
    return csr_array((chances, columns, starts), (len(moves), len(numbers)), float)


def _metric(states: Array, origin: Array, action: Array, failing: Array, leads: Any) -> tuple[Array, Array]:
    """The features that have gone with failure, at once or soon, and a scale for each."""
    soon, moves_from = failing, np.maximum(np.bincount(origin, minlength=len(states)), 1)
    for _ in range(10):
        soon = failing + 0.9 * (leads @ (np.bincount(origin, soon, len(states)) / moves_from))
    starts = states[origin]
    relevance = np.maximum(_relevance(starts, action, failing), LATER * _relevance(starts, action, soon))
    features = np.argsort(-relevance, kind="stable")[:MOST_FEATURES]
    spread, least = states[:, features].std(0), 1 / states.shape[1]
    return features, np.sqrt(np.maximum(relevance[features], least)) / (spread + (spread == 0))


def _relevance(states: Array, action: Array, risk: Array) -> Array:
    """How much of the risk each feature explains beyond what the action does, where the best has 1."""
    surplus = risk - (np.bincount(action, risk) / np.maximum(np.bincount(action), 1))[action]
    low, span = states.min(0), np.ptp(states, axis=0)

    def fit(feature: int) -> Array:
        bins = ((states[:, feature] - low[feature]) / span[feature] * BINS).astype(int)
        groups = action * BINS + np.minimum(bins, BINS - 1)
        means: Array = (np.bincount(groups, surplus) / (np.bincount(groups) + 1))[groups]
        return means

    # Each of the best features is credited only with what the better ones have left unexplained.
    explained = np.zeros(states.shape[1])
    for feature in sorted(np.flatnonzero(span).tolist(), key=lambda one: -fit(one) @ surplus)[:MOST_FEATURES]:
        fitted = fit(feature)
        explained[feature], surplus = fitted @ surplus, surplus - fitted
    relevance: Array = explained / (explained.max() or 1)
    return relevance


def _nearest(tree: Any, points: Array, count: int, blur: float) -> tuple[Array, Array]:
    """Each point's neighbours, and their weights. With no blur, an exact match takes all.

    The weights of far neighbours sum to less than 1, so a state unlike any other is presumed safe.
    """
    distances, near = tree.query(points, range(1, min(count, tree.n) + 1), eps=2 * (tree.n > EXACT))
    weights = (distances + blur * distances[..., -1:] + 1e-6) ** -2
    return near, weights / (weights.sum(-1, keepdims=True) + 1)
