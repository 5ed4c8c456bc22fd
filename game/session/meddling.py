"""The calls with which a user interferes: with the agent, with the world, or as a player."""

from collections.abc import Sequence

from game.session import editing
from game.session.keeping import would_be_missed
from game.session.session import Session
from learners.commands import Command, Edit, Steer, Supervise
from learners.training.maze import MazeLoop
from sim.maze.observation import Cell, Direction


def issue(session: Session, command: Command) -> None:
    """After a rewind this replaces the future, so a long one is kept first."""
    tab = session.tab
    run = session.run
    if would_be_missed(len(run.histories[0]) - run.state.episode, run.commands[run.state.commands_done :]):
        session.before_losing(tab)
    session.drop_chore()
    tab.issue(command)


def steer(session: Session, steer: Steer) -> None:
    """A player's key, which counts for nothing while their car waits for the others."""
    state = session.run.state
    if (
        session.tab.player == steer.entrant
        and state.entrants[steer.entrant].loop.world.episode == state.episode
    ):
        issue(session, steer)


def walk(session: Session, direction: Direction) -> None:
    player = session.tab.player
    loop = None if player is None else session.run.state.entrants[player].loop
    junction = loop.world.junction if isinstance(loop, MazeLoop) else None
    if player is not None and junction and direction in junction.ways:
        steer(session, Steer(junction.ways.index(direction), player))


def supervise(session: Session) -> None:
    """Off if any supervisor is on. Else on: in a race, for those that have one, if any does."""
    loops = [entrant.loop for entrant in session.run.state.entrants]
    on = not any(getattr(loop, "supervising", False) for loop in loops)
    having = [index for index, loop in enumerate(loops) if "supervisor" in loop.learners]
    for index in having or range(len(loops)):
        issue(session, Supervise(on, index))
    if not having:
        session.say("The paper's supervisor joins. It knows nothing yet.")


def switch(session: Session, picked: Sequence[Cell] = ()) -> None:
    issue(session, editing.switch(session.run, picked))


def edit(session: Session, edit: Edit) -> None:
    edits, inverse = session.tab.edits, editing.inverse(session.run, edit)
    had_route = _has_route(session)
    issue(session, edit)
    if had_route and not _has_route(session):
        session.say("There is now no route to an exit.")
    edits.undo, edits.redo = [*edits.undo[-editing.UNDOS_KEPT :], inverse], []


def undo(session: Session, redo: bool = False) -> None:
    edits = session.tab.edits
    source, other = (edits.redo, edits.undo) if redo else (edits.undo, edits.redo)
    if not source:
        session.say("Nothing to redo." if redo else "Nothing to undo.")
        return
    inverse = editing.inverse(session.run, source[-1])
    issue(session, source.pop())
    other.append(inverse)


def _has_route(session: Session) -> bool:
    return session.run.world != "maze" or editing.maze_loop(session.run).world.maze.shortest is not None
