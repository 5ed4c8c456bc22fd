"""The crossing in plain words. Sentences are built from a record's own evidence, and never redo the rule."""

import math
from collections.abc import Sequence
from functools import singledispatch

from game.window.crossing.street import paint_name
from game.window.ui.words import percent
from learners.crossing.foresight.evidence import Cause, ForesightEvidence, Hindsight, Threat
from learners.general.guard import GuardEvidence
from learners.general.tree import LeafEvidence
from learners.roles import KnowsNothing, Review
from learners.training.crossing.loop import CrossingRecord
from learners.trees import Node
from learners.user_answers import StatedReason
from sim.crossing.observation import MOVE_NAMES, NO_CAR, Action, Car
from sim.words import counted

ACTION = 5
MOST_OF_IT = 0.8
"""A threat with less than this share of an action's risk does not stand for the whole."""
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
CAUSES: dict[Cause, tuple[str, str]] = {
    "speeds up": ("{} speeds up and gets here first", "{} sped up"),
    "slows": ("{} slows down and is still in the way", "{} slowed down"),
    "holds": ("{} keeps its speed and hits us", "{} came on"),
    "slip": ("the pedal slips and {} hits us", "the pedal slipped"),
    "unseen": ("a car that is out of sight hits us", "a car came from out of sight"),
}
"""As something foreseen, and as something that has happened."""
BLAMES = {"bad luck": "bad luck", "wrong belief": "a wrong belief", "overruled": "the supervisor was off"}


def chance(share: float) -> str:
    """Finer near the ends, where a supervisor's decisions lie. Only a certainty is 0% or 100%."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}".replace(".0%", "%") if min(share, 1 - share) < 0.03 else percent(share)


def car_name(car: Car) -> str:
    return f"the {paint_name(car)} car"


def action_name(action: Action) -> str:
    name = "hold" if action == 0 else "speed up" if action > 0 else "brake"
    return f"{name} {abs(action)}" if abs(action) > 1 else name


def _does(action: Action) -> str:
    does = "holds its speed" if action == 0 else "speeds up" if action > 0 else "brakes"
    return f"{does} by {abs(action)}" if abs(action) > 1 else does


def question(node: Node, features: Sequence[str]) -> str:
    """Whose "yes" is the node's `above` side. Every feature is a whole number."""
    most = math.floor(node.threshold)
    if features == MOVE_NAMES:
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


def account(record: CrossingRecord, done: bool) -> str:
    """As `why`, until a step that is `done` has a crash to account for."""
    if done and (hindsight := record.hindsight) and (hit := record.experience.hit):
        return f"Crash: {BLAMES[hindsight.verdict]}. {aftermath(hindsight, hit)}"
    return why(record)


@singledispatch
def explained(evidence: object, record: CrossingRecord, review: Review) -> str:
    """By default only what is true of any supervisor: what was wanted, and what became of it."""
    if review.action == record.proposal.action:
        return f"{_wish(record)}, and the supervisor {'allows' if record.supervising else 'would allow'} it"
    if record.supervising:
        return f"{_wish(record)}, but the supervisor vetoes that{_instead(record, review)}"
    return f"{_wish(record)}. The supervisor would {action_name(review.action)}, were it on"


@explained.register
def _(evidence: KnowsNothing, record: CrossingRecord, review: Review) -> str:
    return f"{_wish(record)}, and the supervisor knows nothing yet, so it allows everything"


@explained.register
def _(evidence: LeafEvidence, record: CrossingRecord, review: Review) -> str:
    return _leaf_grounds(record, review, evidence) + _verdict(record, review)


@explained.register
def _(evidence: ForesightEvidence, record: CrossingRecord, review: Review) -> str:
    feared, doing = fear(record, evidence), record.experience.view.action_name
    if feared and feared[0] == record.proposal.action:
        (action, threat), verdict = feared, _verdict(record, review)
        risk = 1 - (review.certainties or ())[record.proposed_index]
        if review.action != action and risk < evidence.price:
            return f"{doing(action)} risks only {chance(risk)}, but saves too little time for that{verdict}"
        if threat.chance < MOST_OF_IT * risk and not threat.suspected:
            return f"{doing(action)} risks {chance(risk)} in all, with {_odds(threat)}{verdict}"
        return f"after {doing(action)}, {_foreseen(threat)}{verdict}"
    safe = f"after {_doing(record)}, the supervisor foresees a safe way on"
    if feared and review.action == record.proposal.action:
        return f"{doing(review.action)} looks safe. After {doing(feared[0])}, {_foreseen(feared[1])}"
    return safe + _verdict(record, review)


@explained.register
def _(evidence: GuardEvidence, record: CrossingRecord, review: Review) -> str:
    return f"{_doing(record)} {evidence.reason.clause(evidence.features)}{_instead(record, review)}"


@explained.register
def _(evidence: StatedReason, record: CrossingRecord, review: Review) -> str:
    return f"{explained(None, record, review)}: “{evidence.text.removesuffix('.')}”"


def fear(record: CrossingRecord, evidence: ForesightEvidence) -> tuple[Action, Threat] | None:
    """The threat to the driver's proposal, or else to the boldest action that is not allowed."""
    actions, prospects = record.experience.view.actions, evidence.explanation.prospects
    barred = [index for index in reversed(range(len(actions))) if not evidence.allowed[index]]
    threats = ((actions[index], prospects[index].threat) for index in (record.proposed_index, *barred))
    return next(((action, threat) for action, threat in threats if threat), None)


def aftermath(hindsight: Hindsight, hit: Car) -> str:
    """What the supervisor makes of a crash."""
    if hindsight.chance is None or hindsight.cause is None:
        return "The supervisor had never seen a crash, so it allowed every move. Now it can learn."
    if hindsight.verdict == "wrong belief" and hindsight.new_kind:
        return "The supervisor did not know that meeting a car in this way is a crash. Now it does."
    when = f"{counted(hindsight.steps_ago, 'step')} earlier" if hindsight.steps_ago else "in this step"
    then = CAUSES[hindsight.cause][1].format(car_name(hit))
    risk = chance(hindsight.chance)
    return {
        "bad luck": f"The supervisor knowingly took {_a(risk)} risk {when}, and then {then}.",
        "wrong belief": f"The supervisor thought such a crash impossible, and then {then}.",
        "overruled": f"It put the risk at {risk} {when}, and would have vetoed that move.",
    }[hindsight.verdict]


def _doing(record: CrossingRecord) -> str:
    return record.experience.view.action_name(record.proposal.action)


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
    return f"{_doing(record)} {place} came before a crash in {only}{cases}"


def _foreseen(threat: Threat) -> str:
    if threat.suspected:
        return f"the supervisor suspects a new kind of crash, in which {_event(threat)}"
    return f"there is {_odds(threat)}"


def _odds(threat: Threat) -> str:
    return f"{_a(chance(threat.chance))} chance that {_event(threat)}"


def _event(threat: Threat) -> str:
    return CAUSES[threat.cause][0].format(car_name(threat.car) if threat.car else "")


def _a(percentage: str) -> str:
    return f"{'an' if percentage.startswith(('8', '11%', '18%')) else 'a'} {percentage}"


def allowed(record: CrossingRecord, review: Review, index: int) -> bool | None:
    """Whether an action looks safe enough to the supervisor. None if the record does not say."""
    if isinstance(review.evidence, ForesightEvidence):
        return review.evidence.allowed[index]
    if review.rigor is not None and review.certainties:
        return review.accepts(review.certainties[index])
    action = record.experience.view.actions[index]
    return action == review.action if action in (review.action, record.proposal.action) else None


def _verdict(record: CrossingRecord, review: Review) -> str:
    """Of a supervisor that lets a move stand when it is safe enough, or when none is safer."""
    if review.action != record.proposal.action:
        return _instead(record, review)
    if not review.accepts((review.certainties or ())[record.proposed_index]):
        return ", but no other move looks safer"
    if (
        isinstance(review.evidence, ForesightEvidence)
        and review.evidence.leaves[record.proposed_index] is not None
    ):
        return ". The supervisor accepts that risk" if record.supervising else ". It would accept that risk"
    return ", so the move is allowed" if record.supervising else ", so it would be allowed"


def _instead(record: CrossingRecord, review: Review) -> str:
    if record.supervising:
        return f", so the car {_does(review.action)} instead"
    return f", so the supervisor would {action_name(review.action)}, were it on"
