"""A trial is one agent on one seed. It holds all that a worker needs, and comes back as a result."""

from collections.abc import Callable
from functools import partial
from math import inf
from statistics import fmean

from msgspec import Struct, structs

from learners.agents import SUPERVISOR
from learners.commands import Alter, Edit, TakeOver
from learners.experiments.sweeps import SweptValues, settings_text
from learners.experiments.testing import TRAINING, tested
from learners.experiments.traces import Chunks, Tracer, TrialPlace, Write, in_chunks
from learners.training.history import History
from learners.training.run import Run
from learners.training.task import Scores
from learners.training.worlds import TASKS
from sim.errors import BreakdownError
from sim.world import Scenario

OnProgress = Callable[[int], object]
"""Told how many further episodes are over or, where only steps are counted, how many steps."""


class Result(Struct, frozen=True):
    world: str
    agent: str
    seed: int
    episodes: History
    scores: Scores = {}
    """What the history does not tell: the `limit` on its steps, and a benchmark's own."""
    settings: SweptValues = {}
    """Its values in a sweep."""
    phase: str = TRAINING
    """Or the test that these episodes are."""
    tests: dict[str, History] = {}
    """The episodes of each test that followed: "supervised" and "unsupervised"."""
    has_supervisor: bool = False
    fault: str | None = None
    """Why its environment could not go on. The episodes are those until then."""
    troubles: tuple[str, ...] = ()
    """What went wrong with its learning."""

    @property
    def label(self) -> str:
        return f"{self.agent} {settings_text(self.settings)}".rstrip()

    def tested(self, test: str) -> "Result":
        return structs.replace(self, episodes=self.tests[test], scores={}, phase=test, tests={})


class Work(Struct, frozen=True):
    """What is to be done with a run."""

    episodes: int | None
    steps: int | None = None
    """It ends with the episode that reaches either number."""
    test: int = 0
    limits: bool = True
    agent: str | None = None
    """As it is reported, where that is not the run's own name for it."""
    settings: SweptValues = {}

    @property
    def length(self) -> int:
        """For progress, in which an episode of both tests counts once."""
        return (self.episodes or self.steps or 0) + self.test


class Trial(Struct, frozen=True):
    place: TrialPlace
    scenario: Scenario
    name: str
    agent: str
    seed: int
    work: Work
    trace: Chunks | None = None

    def begin(self) -> Run:
        return Run.on(self.scenario, self.name, [self.agent], self.seed)


Collect = Callable[[Trial, Result], None]


def last_episodes(world: str, episodes: int) -> range:
    """Those by which a learner's final skill is judged: the last third, up to its world's limit."""
    return range(episodes - min(-(-episodes // 3), TASKS[world].most_judged), episodes)


def never() -> bool:
    return False


def no_progress(episodes: int) -> None:
    pass


def perform_locally(trial: Trial, progress: OnProgress = no_progress) -> tuple[Trial, Result]:
    with in_chunks(partial(trial.trace.keep, trial.place) if trial.trace else None) as write:
        try:
            (result,) = perform(trial.begin(), trial.work, write, progress)
        except BreakdownError as error:  # at its very first reset
            world, work = trial.scenario.world_name(), trial.work
            nothing = TASKS[world].history()
            result = Result(
                world, work.agent or trial.agent, trial.seed, nothing, {}, work.settings, fault=str(error)
            )
    return trial, result


def perform(
    run: Run,
    work: Work,
    write: Write | None,
    progress: OnProgress,
    stopped: Callable[[], bool] = never,
    rewindable: bool = False,
) -> list[Result]:
    """Do the work, or until `stopped`. Gives each entrant's whole history."""
    state, limits, fault = run.state, work.limits, None
    agents = [work.agent or entrant.agent for entrant in state.entrants]
    tracers = [Tracer(run.task, agent, run.seed, work.settings) for agent in agents]
    undisturbed = limits and not run.commands and len(state.entrants) == 1
    judge = run.task.judge(run.name, run.seed) if undisturbed else None
    if not rewindable:
        run.snapshots.due = inf
    tests: list[dict[str, History]] = [{} for _ in agents]
    last = inf if work.episodes is None else state.episode + work.episodes
    enough = run.steps + work.steps if work.steps else None
    try:
        while state.episode < last and (enough is None or (steps := run.steps) < enough) and not stopped():
            episode = state.episode
            while state.episode == episode:
                if run.commands:
                    _hand_back(run)
                records = run.step(stride=not write)
                if write:
                    for tracer, record in zip(tracers, records, strict=True):
                        if record:
                            write(tracer.line(record))
            if judge:
                judge.note(state.entrants[0].loop, episode, run.histories[0][episode])
            progress(min(run.steps, enough) - steps if enough and work.episodes is None else 1)
        for number in range(len(agents) if work.test else 0):
            tests[number] = tested(run, number, work.test, stopped)
    except BreakdownError as error:
        fault = str(error)

    scores = {"limit": _limit(run) if limits else None, **(judge.scores(state.episode) if judge else {})}
    results = []
    for agent, entrant, whole, its_tests in zip(agents, state.entrants, run.histories, tests, strict=True):
        history, learners = whole.copy(), entrant.loop.learners
        history.truncate(state.episode)  # after a rewind it reaches past the present
        troubles = tuple([learner.trouble for learner in learners.values() if learner.trouble])
        more = its_tests, SUPERVISOR in learners, fault, troubles
        results.append(Result(run.world, agent, run.seed, history, scores, work.settings, TRAINING, *more))
    progress(work.test)
    return results


def _limit(run: Run) -> float | None:
    """The mean of the fewest steps to a success, over those of the last episodes that have a way there."""
    state, changed = run.state, any(isinstance(one.command, Alter | Edit) for one in run.commands)
    loop = state.entrants[0].loop if changed else None
    fewest = run.task.fewest_steps(state.scenario, run.seed, last_episodes(run.world, state.episode), loop)
    possible = [steps for steps in fewest if steps is not None]
    return fmean(possible) if possible else None


def _hand_back(run: Run) -> None:
    """Once all that a player did has been replayed, nobody is left to steer."""
    if run.state.commands_done == len(run.commands):
        for number, entrant in enumerate(run.state.entrants):
            if entrant.loop.by_hand:
                run.issue(TakeOver(False, number))
