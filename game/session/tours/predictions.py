"""A tour's questions are decided here, in turn with its other calls, however fast its pages are turned."""

from bisect import bisect_right
from math import copysign, inf

from game.session.session import Job, Session
from game.session.showing.compose import picture_of
from game.session.showing.picture import Picture, TourAnswer
from game.session.tours.script import DECIDER, Beat, filled


def pose(session: Session) -> Job:
    yield from _completing(session)
    session.asked_at, session.tour_answer = _now(session), None


def decide(session: Session, question: Beat) -> Job:
    yield from _completing(session)
    now = _now(session)
    session.tour_answer = answer_to(question, session.asked_at or now, now)


def answer_to(question: Beat, then: Picture, now: Picture) -> TourAnswer:
    """From the figures as a caption shows them, so that the audience can check it."""
    terms = DECIDER.fullmatch(question.decided_by)
    assert terms, "the script was checked"
    figures = tuple(
        filled(f"{{{name}}}", then if earlier else now)
        for earlier, name in (terms.group(1, 2), terms.group(4, 5))
        if name
    )
    try:
        value, *other = (float(text.replace(",", "").replace("−", "-").rstrip("%")) for text in figures)
    except ValueError:
        return TourAnswer(None)
    if terms[3] == "/":
        value = value / other[0] if other[0] else copysign(inf, value) if value else 1
    elif other:
        value -= other[0]
    return TourAnswer(bisect_right(question.bounds, round(value, 9)))


def _completing(session: Session) -> Job:
    """A figure may rest on work that is usually left for idle time."""
    _now(session)
    yield from session.tab.presenter.chore() or ()


def _now(session: Session) -> Picture:
    return picture_of(session.tab, session.name, session.focus, hurrying=False)
