"""The paper's veto, for any tree whose features are a state followed by an action."""

from collections.abc import Sequence
from typing import NamedTuple

from learners.trees import Tree


class Verdict(NamedTuple):
    action: int
    leaves: tuple[int, ...]
    """The leaf that each action reached."""
    certainties: tuple[float, ...]


def judge(
    tree: Tree, state: Sequence[float], actions: Sequence[int], proposed: int, rigor: float, keep_ties: bool
) -> Verdict:
    """Accept a proposal that is safer than the rigor asks, or else take the first of the safest actions."""
    leaves = tuple([tree.leaf((*state, action)) for action in actions])
    certainties = tuple([tree.nodes[leaf].certainty for leaf in leaves])
    certainty, best = certainties[actions.index(proposed)], max(certainties)
    accepted = certainty > rigor or (keep_ties and certainty == best)
    return Verdict(proposed if accepted else actions[certainties.index(best)], leaves, certainties)
