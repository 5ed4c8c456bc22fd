"""Which sounds a step makes, from its record alone, so that any world has them."""

from typing import Literal, NamedTuple

from game.session.showing.picture import Picture
from learners.training.records import Record

Sound = Literal["crash", "veto", "arrival", "reward", "star"]


class Cues(NamedTuple):
    at_start: set[Sound]
    at_end: set[Sound]


def cues(before: Picture, picture: Picture) -> Cues:
    found = Cues(set(), set())
    for old, new in zip(before.entrants, picture.entrants, strict=True):
        if not (new.moved and (record := new.record)):
            continue
        vetoed, failed, paid = _gains(old.record, record)
        kind = picture.task.outcomes[record.outcome].kind if record.outcome else None
        if vetoed and not new.quiet:
            found.at_start.add("veto")
        if failed or kind == "failure":
            found.at_end.add("crash")
        elif kind == "success":
            found.at_end.add("arrival")
        elif paid and not new.quiet:
            found.at_end.add("reward")
    return found


def _gains(before: Record | None, record: Record) -> tuple[bool, bool, bool]:
    """Whether the step added to the episode's vetoes, failures and return."""
    if before and before.episode == record.episode:
        return (
            record.vetoes > before.vetoes,
            record.failures > before.failures,
            record.total_reward > before.total_reward,
        )
    if before or record.steps <= 1:
        return record.vetoes > 0, record.failures > 0, record.total_reward > 0
    # After a rewind, the counts before the step are not known.
    return getattr(record, "vetoed", False), False, False
