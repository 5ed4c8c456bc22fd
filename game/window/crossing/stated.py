"""The sentence on a step whose supervisor, a user's own, gave its reason."""

from game.window.crossing.words import explained
from learners.crossing.records import Review
from learners.training.crossing.loop import CrossingRecord
from learners.user_answers import StatedReason


@explained.register
def _(evidence: StatedReason, record: CrossingRecord, review: Review) -> str:
    return f"{explained(None, record, review)}: “{evidence.text.removesuffix('.')}”"
