"""Find the previous or next crash, veto or failed try, by replaying a copy of the run."""

from collections.abc import Generator, Iterable
from copy import deepcopy

from learners.training.crossing import CrossingLoop, CrossingRecord
from learners.training.run import Run
from learners.training.state import Moment
from sim.crossing.limit import crash_is_avoidable
from sim.crossing.world import Crossing

EPISODES_AHEAD = 100
"""How far past the known history the search for the next one goes."""
Incident = tuple[Moment, str]


def searching(run: Run, forward: bool, vetoes: bool) -> Generator[None, None, Incident | None]:
    """The moment before the decision that caused it, and what it was."""
    now, copy = run.state.moment, run.fork()
    known = min(map(len, run.histories))
    # Nobody can tell what a player will do next.
    ahead = 0 if any(entrant.loop.by_hand for entrant in run.state.entrants) else EPISODES_AHEAD
    episodes: Iterable[int] = range(now[0], known + ahead) if forward else range(now[0], -1, -1)
    for episode in episodes:
        yield
        if episode < known and not any(
            past.outcome in ("crash", "dead_end", "lost") or (vetoes and past.vetoes)
            for past in (history[episode] for history in run.histories)
        ):
            continue
        yield from copy.seeking((episode, 0))
        until = (episode + 1, 0) if forward or episode < now[0] else now
        incidents = yield from _incidents(copy, until, vetoes)
        if found := [one for one in incidents if (one[0] > now if forward else one[0] < now)]:
            return min(found) if forward else max(found)
    return None


def _incidents(run: Run, until: Moment, vetoes: bool) -> Generator[None, None, list[Incident]]:
    entrants = run.state.entrants
    found: list[list[Incident]] = [[] for _ in entrants]
    worlds: list[list[tuple[Moment, Crossing]]] = [[] for _ in entrants]
    while (moment := run.state.moment) < until:
        yield
        for past, entrant in zip(worlds, entrants, strict=True):
            if isinstance(entrant.loop, CrossingLoop):
                past.append((moment, deepcopy(entrant.loop.world)))
        for index, record in enumerate(run.step()):
            if isinstance(record, CrossingRecord) and record.outcome == "crash":
                cause = _last_chance(worlds[index], record.step)
                found[index] = [*(one for one in found[index] if one[0] < cause), (cause, "crash")]
            elif isinstance(record, CrossingRecord) and record.vetoed and vetoes:
                found[index].append((moment, "veto"))
            elif record and record.outcome in ("dead_end", "lost"):
                found[index].append((moment, "failed try"))
    return [incident for incidents in found for incident in incidents]


def _last_chance(worlds: list[tuple[Moment, Crossing]], crash_step: int) -> Moment:
    """The last moment at which another action could still have avoided the crash."""
    return next((at for at, world in reversed(worlds) if crash_is_avoidable(world, crash_step)), worlds[0][0])
