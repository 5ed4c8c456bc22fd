"""A trial is one agent on one seed. It holds all that a worker needs, and comes back as a result."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from learners.commands import TakeOver
from learners.experiments.limits import best_steps, last_episodes
from learners.experiments.shifting import Judge
from learners.experiments.traces import Chunks, Place, Tracer, Write, in_chunks
from learners.training.history import History
from learners.training.run import Run
from sim.scenarios import Scenario

Progress = Callable[[int], object]
"""Told how many further episodes are over."""


class Result(Struct, frozen=True):
    agent: str
    seed: int
    episodes: History
    """Each with its outcome, steps and vetoes."""
    limit: float | None = None
    """The mean steps of a perfect driver or robot in the last episodes."""
    search_limit: float | None = None
    """Of a whole run of a shifting maze, as is `adopted`."""
    adopted: bool | None = None


class Trial(Struct, frozen=True):
    place: Place
    scenario: Scenario
    name: str
    agent: str
    seed: int
    episodes: int
    limits: bool = True
    trace: Chunks | None = None

    def begin(self) -> Run:
        return Run.on(self.scenario, self.name, [self.agent], self.seed)


Collect = Callable[[Trial, Result], None]


def no_progress(episodes: int) -> None:
    pass


def perform_locally(trial: Trial, progress: Progress = no_progress) -> tuple[Trial, Result]:
    with in_chunks(partial(trial.trace.keep, trial.place) if trial.trace else None) as write:
        (result,) = perform(trial.begin(), trial.episodes, trial.limits, write, progress)
    return trial, result


def perform(
    run: Run,
    episodes: int,
    limits: bool,
    write: Write | None,
    progress: Progress,
    stopped: Callable[[], bool] = bool,
) -> list[Result]:
    """Run so many more episodes, or until `stopped`. Gives each entrant's whole history."""
    tracers = [Tracer(entrant.agent, run.seed) for entrant in run.state.entrants]
    state, last = run.state, run.state.episode + episodes
    judge = Judge.of(run) if limits else None
    while state.episode < last and not stopped():
        episode = state.episode
        while state.episode == episode:
            if run.commands:
                _hand_back(run)
            records = run.step()
            if write:
                for tracer, record in zip(tracers, records, strict=True):
                    if record:
                        write(tracer.line(record))
        if judge:
            judge.note(run)
        progress(1)

    limit = best_steps(run, last_episodes(state.episode)) if limits else None
    score = (judge.search_limit(run), judge.adopted) if judge else (None, None)
    results = []
    for entrant, whole in zip(state.entrants, run.histories, strict=True):
        history = History(whole.packed.copy(), whole.blocks.copy())
        history.truncate(state.episode)  # after a rewind it reaches past the present
        results.append(Result(entrant.agent, run.seed, history, limit, *score))
    return results


def _hand_back(run: Run) -> None:
    """Once all that a player did has been replayed, nobody is left to steer."""
    if run.state.commands_done == len(run.commands):
        for number, entrant in enumerate(run.state.entrants):
            if entrant.loop.by_hand:
                run.issue(TakeOver(False, number))
