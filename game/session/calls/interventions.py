"""The calls with which a user interferes: with the agent, with the world, or as a player."""

from collections.abc import Sequence

from game.session.session import Session
from game.session.storage.keeping import would_be_missed
from learners.agents import SUPERVISOR
from learners.commands import Command, Edit, Steer, Supervise, Veto
from sim.cells import Cell

UNDOS_KEPT = 200


def issue(session: Session, command: Command) -> None:
    """After a rewind this replaces the future, so a long one is kept first."""
    tab = session.tab
    run = session.run
    if would_be_missed(len(run.histories[0]) - run.state.episode, run.commands[run.state.commands_done :]):
        session.before_losing(tab)
    session.drop_chore()
    tab.issue(command)


def steer(session: Session, steer: Steer) -> None:
    """A player's key, which counts for nothing while they wait for the others."""
    state = session.run.state
    if (
        session.tab.player == steer.entrant
        and state.entrants[steer.entrant].loop.world.episode == state.episode
    ):
        issue(session, steer)


def veto(session: Session, entrant: int) -> None:
    """Like a player's key, it counts for nothing while their car waits for the others."""
    state = session.run.state
    loops = [one.loop for one in state.entrants[entrant : entrant + 1]]
    if any(loop.holds_veto and loop.world.episode == state.episode for loop in loops):
        issue(session, Veto(entrant))


def supervise(session: Session) -> None:
    """Off if any supervisor is on. Else on: in a race, for those that have one, if any does."""
    loops = [entrant.loop for entrant in session.run.state.entrants]
    on = not any(loop.supervising for loop in loops)
    having = [index for index, loop in enumerate(loops) if SUPERVISOR in loop.learners]
    for index in having or range(len(loops)):
        issue(session, Supervise(on, index))
    if not having:
        session.say(f"A supervisor joins: {loops[0].learners[SUPERVISOR].label}. It knows nothing yet.")


def switch(session: Session, picked: Sequence[Cell] = ()) -> None:
    issue(session, session.tab.presenter.switch(picked))


def edit(session: Session, edit: Edit) -> None:
    edits, presenter = session.tab.edits, session.tab.presenter
    inverse, earlier_flaw = presenter.inverse(edit), presenter.flaw()
    issue(session, edit)
    if (flaw := presenter.flaw()) and flaw != earlier_flaw:
        session.say(flaw)
    edits.undo, edits.redo = [*edits.undo[-UNDOS_KEPT:], inverse], []


def undo(session: Session, redo: bool = False) -> None:
    edits = session.tab.edits
    source, other = (edits.redo, edits.undo) if redo else (edits.undo, edits.redo)
    if not source:
        session.say("Nothing to redo." if redo else "Nothing to undo.")
        return
    inverse = session.tab.presenter.inverse(source[-1])
    issue(session, source.pop())
    other.append(inverse)
