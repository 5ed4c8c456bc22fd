"""The calls with which the window plays a level."""

from game.challenges.attempt import Attempt
from game.challenges.level import Challenge
from game.challenges.moves import PlayerMove
from game.session.session import Job, Session
from game.session.showing.picture import CHALLENGES


def start(session: Session, challenge: Challenge, seed: int) -> Job:
    attempt = Attempt(challenge, seed)
    session.show(CHALLENGES, attempt)
    return _warming_up(session, attempt)


def make(session: Session, move: PlayerMove) -> None:
    if isinstance(attempt := session.tab, Attempt) and attempt.phase == "waiting":
        session.drop_chore()
        attempt.make(move)


def go(session: Session) -> None:
    if isinstance(attempt := session.tab, Attempt):
        attempt.go()


def proceed(session: Session) -> Job:
    if isinstance(attempt := session.tab, Attempt):
        session.drop_chore()
        yield from attempt.proceeding()
        yield from _warming_up(session, attempt)


def to_sandbox(session: Session) -> None:
    """It takes the place of that world's run, which is kept as when any other is opened."""
    session.put(session.run.fork())


def _warming_up(session: Session, attempt: Attempt) -> Job:
    while attempt.stage.is_warm_up and attempt.phase == "running" and not attempt.needs_player:
        yield from session.reach(attempt.last_episode)
        attempt.forget_motion()
        yield from attempt.proceeding()
