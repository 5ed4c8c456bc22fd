"""Find the previous or next failure or veto, by replaying a copy of the run."""

from collections.abc import Generator, Iterable
from typing import Any, NamedTuple

from game.session.showing.presenter import Presenter
from learners.training.run import Run
from learners.training.state import Moment

EPISODES_AHEAD = 100
"""How far past the known history the search for the next one goes."""
EPISODES_PASSED = 20
"""So many episodes beyond a veto that did not matter are searched for something that did."""


class Incident(NamedTuple):
    moment: Moment
    """Before the decision that caused it."""
    name: str
    mattered: bool = True


def searching(
    presenter: Presenter, forward: bool, vetoes: bool, choosy: bool
) -> Generator[None, None, Incident | None]:
    """The nearest. If `choosy`, a veto that did not matter is only the last resort."""
    run = presenter.run
    now, copy = run.state.moment, run.fork()
    known = min(map(len, run.histories))
    # Nobody can tell what a player will do next.
    ahead = 0 if any(loop.by_hand for loop in presenter.loops) else EPISODES_AHEAD
    episodes: Iterable[int] = range(now[0], known + ahead) if forward else range(now[0], -1, -1)
    nearest, last_resort = min if forward else max, None
    for episode in episodes:
        yield
        if last_resort and abs(episode - last_resort.moment[0]) > EPISODES_PASSED:
            break
        if episode < known and not any(
            past.failures or _ends_badly(presenter, past.outcome) or (vetoes and past.vetoes)
            for past in (history[episode] for history in run.histories)
        ):
            continue
        yield from copy.seeking((episode, 0))
        until = (episode + 1, 0) if forward or episode < now[0] else now
        incidents = yield from _incidents(presenter, copy, until, vetoes)
        found = [one for one in incidents if (one.moment > now if forward else one.moment < now)]
        if wanted := [one for one in found if one.mattered or not choosy]:
            return nearest(wanted)
        last_resort = last_resort or nearest(found, default=None)
    return last_resort


def _incidents(
    presenter: Presenter, run: Run, until: Moment, vetoes: bool
) -> Generator[None, None, list[Incident]]:
    """From the start of an episode."""
    found: list[list[Incident]] = [[] for _ in run.histories]
    steps: list[list[tuple[Moment, Any]]] = [[] for _ in run.histories]
    counts = [(0, 0) for _ in run.histories]
    while (moment := run.state.moment) < until:
        yield
        for past, entrant in zip(steps, run.state.entrants, strict=True):
            past.append((moment, presenter.remembered(entrant.loop)))
        for index, record in enumerate(run.step()):
            if record is None:
                continue
            (failures, vetoed), counts[index] = counts[index], (record.failures, record.vetoes)
            if record.failures > failures or _ends_badly(presenter, record.outcome):
                cause = presenter.cause(steps[index])
                found[index] = [
                    *(one for one in found[index] if one.moment < cause),
                    Incident(cause, presenter.failure_name),
                ]
            elif vetoes and record.vetoes > vetoed:
                found[index].append(Incident(moment, "veto", presenter.mattered(steps[index][-1][1], record)))
    return [incident for incidents in found for incident in incidents]


def _ends_badly(presenter: Presenter, outcome: str | None) -> bool:
    return outcome is not None and presenter.run.task.outcomes[outcome].kind in presenter.failing
