"""Risk by looking ahead, for smooth worlds, where one action changes too little for neighbours to tell.

A linear model plays random plans after each action, and a small tree says which of their states are failures.
"""

from array import array
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import and_
from typing import Self

import numpy as np

from learners.guard.backup import Array, rows
from learners.guard.memory import NUMBER_BYTES, Moves, PackedState, packed
from learners.guard.reasons import Grounds
from learners.trees import Tree
from sim.dice import Dice

PLANS, STEPS = 16, 120
EFFORT = 100
"""The cost of steering, beside that of straying. It is high, since real actions can only do so much."""
MOST_SIZE, MOST_NODES = 32, 31
MOST_ERROR = 0.1
"""The share of any number's changes, and of the failures, that may go unexplained."""
URGENCY = np.linspace(1, 0, STEPS, endpoint=False, dtype=np.float32)[:, None, None]
"""What a failure counts for after each step."""

ONE = packed([1])
Bound = tuple[int, float, bool]
"""A feature, a threshold, and whether failures lie above it."""


class Model:
    def __init__(self, dynamics: Array, steering: Array, dangers: list[list[Bound]], dice: Dice) -> None:
        """Each action's matrix takes a state, with a 1 appended, to the next."""
        self.dangers, self.actions = dangers, len(dynamics)
        self.watched = list(dict.fromkeys(feature for danger in dangers for feature, _, _ in danger))
        self.telling = tuple(self.watched[:2])
        # The plans are fixed and the model is linear, so every future is one matrix times the state.
        plans = dice.indices(self.actions, STEPS * PLANS).reshape(STEPS, PLANS)
        so_far, futures = np.repeat(dynamics[:, None], PLANS, 1), []
        for actions in plans:
            futures.append(so_far[..., self.watched])
            so_far = so_far @ (dynamics[actions] - steering)
        self.futures = np.transpose(futures, (3, 4, 0, 1, 2)).reshape(len(steering), -1).astype(np.float32)

    @classmethod
    def fitted(cls, moves: Moves, actions: int, dice: Dice) -> Self | None:
        """None unless the model explains the moves, and the tree the failures."""
        size = len(next(iter(moves))[0]) // NUMBER_BYTES
        action = np.array([action for _, action in moves])
        if size > MOST_SIZE or np.bincount(action, minlength=actions).min() < 2 * (size + 1):
            return None
        before = np.c_[rows((state for state, _ in moves), size), np.ones(len(moves))]
        after = np.c_[rows((move.landed for move in moves.values()), size), np.ones(len(moves))]
        changes, errors = after - before, np.zeros(size + 1)
        dynamics = np.tile(np.eye(size + 1), (actions, 1, 1))
        for one in range(actions):
            taken = action == one
            effect = np.linalg.lstsq(before[taken], changes[taken])[0]
            errors += ((before[taken] @ effect - changes[taken]) ** 2).sum(0)
            dynamics[one] += effect
        if (errors > MOST_ERROR * (changes**2).sum(0)).any():
            return None
        dangers = _dangers(after[:, :-1], np.array([move.failures > 0 for move in moves.values()]))
        if not dangers:
            return None
        with np.errstate(all="ignore"):  # a runaway model overflows, and is then turned down
            model = cls(dynamics, _steering(dynamics, before), dangers, dice)
        return model if (np.abs(model.futures) < 1e20).all() else None

    def risks(self, state: PackedState) -> Sequence[float]:
        futures = np.frombuffer(state + ONE, np.float32) @ self.futures
        values = dict(zip(self.watched, futures.reshape(-1, STEPS, self.actions, PLANS), strict=True))
        failed = np.zeros((STEPS, self.actions, PLANS), bool)
        for danger in self.dangers:
            inside = (values[at] > bound if above else values[at] <= bound for at, bound, above in danger)
            failed |= reduce(and_, inside)
        risks: list[float] = ((failed * URGENCY).max(0).sum(1) / PLANS).tolist()
        return risks

    def grounds(self, tries: int) -> Grounds:
        return "foreseen"


def _dangers(states: Array, failed: Array) -> list[list[Bound]]:
    """The boxes in which failures have landed, or none if a few boxes cannot hold them."""
    tree = Tree.fitted(array("f", np.c_[states, ~failed].ravel().tolist()), [1.0] * len(states), MOST_NODES)
    nodes = tree.nodes
    bad = [index for index, node in enumerate(nodes) if index and node.is_leaf and node.bad > node.good]
    if sum(nodes[index].bad for index in bad) < (1 - MOST_ERROR) * failed.sum():
        return []
    return [
        [
            (nodes[at].feature, nodes[at].threshold, nodes[at].above == to)
            for at, to in pairwise(tree.path(leaf))
        ]
        for leaf in bad
    ]


def _steering(dynamics: Array, states: Array) -> Array:
    """The gentle pull back to the usual states that a linear-quadratic regulator would add to each step.

    Purely random plans fail so soon that they never show a slow danger, such as drifting off a track.
    """
    usual, drift = states.mean(0), dynamics.mean(0).T
    push = (usual @ (dynamics - drift.T)).T
    reach = np.ptp(states[:, :-1], axis=0) / 2
    straying = np.c_[np.eye(len(reach)), -usual[:-1]] / (reach + (reach == 0))[:, None]
    cost = to_go = straying.T @ straying
    for _ in range(100):  # Riccati's recursion
        gain = np.linalg.solve(EFFORT * np.eye(len(dynamics)) + push.T @ to_go @ push, push.T @ to_go @ drift)
        to_go = cost + drift.T @ to_go @ (drift - push @ gain)
    pull: Array = (push @ gain).T
    return pull
