"""Going back, and forward again: the calls behind rewind and the jump keys."""

from game.session.calls.incidents import searching
from game.session.session import Job, Session
from learners.training.state import Moment


def seek(session: Session, moment: Moment) -> Job:
    session.hurry(None)
    session.tab.forget_motion()
    if (steps := session.tab.presenter.steps_remembered) and moment > (0, 0):
        yield from session.run.seeking((moment[0] - (not moment[1]), max(moment[1] - steps, 0)))
        while session.run.state.moment < moment:
            session.tab.step()
            yield
    else:
        yield from session.run.seeking(moment)
    session.tab.come_to_rest()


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
    # A tour, which is quiet, speaks of the very last veto.
    if found := (yield from searching(session.tab.presenter, forward, vetoes, choosy=not quietly)):
        yield from seek(session, found.moment)
        if not quietly:
            session.say(f"Just before the decision that led to a {found.name}. Space plays on.")
    else:
        sought = session.tab.presenter.failure_name + " or veto" * vetoes
        session.say(f"No {sought} lies close ahead." if forward else f"There was no {sought} before this.")
