"""Going back, and forward again: the calls behind rewind and the jump keys."""

from game.session.editing import Edits
from game.session.incidents import searching
from game.session.session import Job, Session
from learners.training.state import Moment


def seek(session: Session, moment: Moment) -> Job:
    session.hurry(None)
    session.tab.forget_motion()
    if session.run.world == "maze" and moment > (0, 0):
        # The try so far is replayed in view, for its trail and its last update.
        yield from session.run.seeking((moment[0] - (not moment[1]), 0))
        while session.run.state.moment < moment:
            session.tab.step()
            yield
        session.tab.records, session.tab.mazes = [None for _ in session.tab.records], {}
        if not moment[1]:
            for trail in session.tab.trails:
                trail.clear()
    else:
        yield from session.run.seeking(moment)
    if session.tab.has_edits_ahead:
        session.tab.edits = Edits()  # the rewind has undone them, and they may not fit this earlier world


def rest(session: Session) -> Job:
    """Show the present at rest: after an episode's end, the start of the next."""
    return seek(session, session.run.state.moment)


def back_a_step(session: Session) -> Job:
    episode, step = session.run.state.moment
    if episode and not step:
        yield from seek(session, (episode - 1, 0))
        copy = session.run.fork()
        while copy.state.episode < episode:
            step = copy.state.step + 1
            copy.step()
            yield
        episode -= 1
    yield from seek(session, (episode, max(step - 1, 0)))


def back_an_episode(session: Session) -> Job:
    episode, step = session.run.state.moment
    return seek(session, (episode if step else max(episode - 1, 0), 0))


def jump(session: Session, forward: bool, vetoes: bool, quietly: bool = False) -> Job:
    session.hurry(None)
    if found := (yield from searching(session.run, forward, vetoes)):
        yield from seek(session, found[0])
        if not quietly:
            session.say(f"Just before the decision that led to a {found[1]}. Space plays on.")
    else:
        sought = "failed try" if session.run.world == "maze" else "crash or veto" if vetoes else "crash"
        session.say(f"No {sought} lies close ahead." if forward else f"There was no {sought} before this.")
