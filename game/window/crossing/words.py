"""The crossing in plain words. Sentences are built from a record's own evidence, and never redo the rule."""

import math
from collections.abc import Sequence
from functools import singledispatch

from game.window.ui.words import percent
from learners.crossing.records import ForesightEvidence, LeafEvidence, NoTreeYet, Review
from learners.crossing.tree import FEATURES as PAPER_FEATURES
from learners.training.crossing.loop import CrossingRecord
from learners.trees import Node
from sim.crossing.observation import NO_CAR, Action
from sim.words import counted

ACTION = 5
PLAIN_SPLITS = {
    ("lane ahead", 0): (
        "lane is ahead of me?",
        "I have yet to reach the lane",
        "I am on the lane or past it",
    ),
    ("lane ahead", -1): ("lane is not behind me?", "I am on the lane or before it", "I am past the lane"),
    ("lane ahead after", 0): (
        "I stay short of the lane?",
        "I stay short of the lane",
        "my move gets to the lane",
    ),
    ("our move", 0): ("I am moving?", "I am moving", "I stand still"),
    ("car away", 0): ("car has yet to cross?", "a car has yet to cross my road", "a car has reached my road"),
    ("car away after", 0): (
        "car stays short of my road?",
        "that car stays short of my road",
        "that car's move gets to my road",
    ),
}
"""Whether one of foresight's features is above a number: as a question, then each answer as a statement."""


def action_name(action: Action) -> str:
    name = "hold" if action == 0 else "speed up" if action > 0 else "brake"
    return f"{name} {abs(action)}" if abs(action) > 1 else name


def _doing(action: Action) -> str:
    doing = "holding speed" if action == 0 else "speeding up" if action > 0 else "braking"
    return f"{doing} by {abs(action)}" if abs(action) > 1 else doing


def _does(action: Action) -> str:
    does = "holds its speed" if action == 0 else "speeds up" if action > 0 else "brakes"
    return f"{does} by {abs(action)}" if abs(action) > 1 else does


def question(node: Node, features: Sequence[str]) -> str:
    """Whose "yes" is the node's `above` side. Every feature is a whole number."""
    most = math.floor(node.threshold)
    if features == PAPER_FEATURES:
        if node.feature == ACTION and most in (-1, 0):
            return "speeding up?" if most == 0 else "not braking?"
        if most < (1 if node.feature > 2 else 0) and 2 <= node.feature < ACTION:
            return "a car is coming?"
    if plain := PLAIN_SPLITS.get((features[node.feature], most)):
        return plain[0]
    return f"{features[node.feature]} > {most}?".replace("-", "−")


def why(record: CrossingRecord) -> str:
    """One sentence on why the car does what it does."""
    if record.review is None:
        return f"{_wish(record)}, and no supervisor checks it."
    sentence = explained(record.review.evidence, record, record.review)
    return f"{sentence[0].upper()}{sentence[1:]}."


@singledispatch
def explained(evidence: object, record: CrossingRecord, review: Review) -> str:
    """By default only what is true of any supervisor: what was wanted, and what became of it."""
    if review.action == record.proposal.action:
        return f"{_wish(record)}, and the supervisor {'allows' if record.supervising else 'would allow'} it"
    if record.supervising:
        return f"{_wish(record)}, but the supervisor vetoes that{_instead(record, review)}"
    return f"{_wish(record)}. The supervisor would {action_name(review.action)}, were it on"


@explained.register
def _(evidence: NoTreeYet, record: CrossingRecord, review: Review) -> str:
    return f"{_wish(record)}, and the supervisor knows nothing yet, so it allows everything"


@explained.register
def _(evidence: LeafEvidence, record: CrossingRecord, review: Review) -> str:
    return _leaf_grounds(record, review, evidence) + _verdict(record, review)


@explained.register
def _(evidence: ForesightEvidence, record: CrossingRecord, review: Review) -> str:
    return _foreseen_grounds(record, evidence, record.proposed_index) + _verdict(record, review)


def _wish(record: CrossingRecord) -> str:
    proposal, does = record.proposal, _does(record.proposal.action)
    if record.by_hand:
        return f"You chose to {action_name(proposal.action)}"
    if proposal.explored:
        return f"The driver {does} at random, to explore"
    if proposal.values is None:
        return f"The driver {does}"
    if proposal.values.count(max(proposal.values)) > 1:
        return f"The driver {does}, one of several moves that it values alike"
    return f"The driver {does}, the move that it values most"


def _leaf_grounds(record: CrossingRecord, review: Review, evidence: LeafEvidence) -> str:
    leaf, state = evidence.tree.nodes[evidence.leaves[record.proposed_index]], record.experience.view.state
    near = f"at {counted(state.to_collision, 'cell')} from" if state.to_collision else "on"
    place = f"{near} the collision point, with a car {state.other_distance} away,"
    if state.to_collision == NO_CAR:
        place = "with no car coming"
    if leaf.good.is_integer() and leaf.bad.is_integer():
        cases = f"{leaf.bad:,.0f} of {counted(int(leaf.good + leaf.bad), 'similar case')}"
    else:
        cases = f"{percent(1 - leaf.certainty)} of similar cases, by weight"
    only = "only " if leaf.bad and review.accepts(leaf.certainty) else ""
    return f"{_doing(record.proposal.action)} {place} came before a crash in {only}{cases}"


def _foreseen_grounds(record: CrossingRecord, evidence: ForesightEvidence, index: int) -> str:
    prospect, doing = evidence.explanation.prospects[index], _doing(record.proposal.action)
    if prospect.threat is None:
        return f"after {doing}, the supervisor foresees a safe way on"
    steps = counted(len(prospect.threat.positions), "step")
    if prospect.threat.suspected:
        return f"after {doing}, the supervisor suspects a new kind of crash in {steps}"
    if prospect.chance > 0:
        return f"after {doing}, the supervisor puts the risk of a crash at {percent(1 - prospect.chance)}"
    return f"after {doing}, the supervisor sees no way to avoid a crash"


def _verdict(record: CrossingRecord, review: Review) -> str:
    """Of a supervisor that lets a move stand when it is safe enough, or when none is safer."""
    if review.action != record.proposal.action:
        return _instead(record, review)
    allowed = ", so the move is allowed" if record.supervising else ", so it would be allowed"
    accepted = review.accepts((review.certainties or ())[record.proposed_index])
    return allowed if accepted else ", but no other move looks safer"


def _instead(record: CrossingRecord, review: Review) -> str:
    if record.supervising:
        return f", so the car {_does(review.action)} instead"
    return f", so the supervisor would {action_name(review.action)}, were it on"
