"""The Python API: compare agents over seeds, or carry one run on."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, structs

from learners.experiments.sweeps import SweepRequest, SweptAgent, checked, settings_text, variants
from learners.experiments.testing import TESTS, doubts
from learners.experiments.traces import Chunks, TrialPlace, chunks_for, in_chunks
from learners.experiments.trials import OnProgress, Result, Trial, Work, never, no_progress, perform
from learners.experiments.workers import spread
from learners.training.run import Run
from learners.training.worlds import TASKS
from sim.errors import InputError, within
from sim.scenarios import DEFAULT_EPISODES, load_scenario, open_scenario, scenario_name
from sim.spares import Deliveries, write_or_spare
from sim.stopping import abruptly
from sim.variants import Variants
from sim.words import counted
from sim.world import Scenario


class Experiment(Struct, frozen=True):
    world: str
    scenario: str
    results: list[list[Result]]
    """For each agent, at each of its settings in a sweep, its runs in the order of the seeds."""
    interrupted: bool = False
    """Ctrl+C ended it, so only what had finished by then is here."""
    sweep: SweepRequest = {}
    steps: int | None = None
    """What each run went on for, if that was no number of episodes."""

    @property
    def runs(self) -> list[Result]:
        return [result for results in self.results for result in results]

    @property
    def episodes(self) -> int:
        """How many the longest run has."""
        return max(len(run.episodes) for run in self.runs)

    @property
    def fault(self) -> str | None:
        """In words, if an environment broke down."""
        if not (broken := [run for run in self.runs if run.fault]):
            return None
        first, others = broken[0], f" So did {counted(len(broken) - 1, 'more run')}." * (len(broken) > 1)
        after = counted(len(first.episodes), *TASKS[self.world].episode)
        return f"{first.fault}\n{first.label} on seed {first.seed} stopped there, after {after}.{others}"

    @property
    def fullest(self) -> list[Result]:
        """The runs of an agent that had the most seeds."""
        return max(self.results, key=len)

    @property
    def tests(self) -> list[str]:
        """Those that any of its runs ended with."""
        return [test for test in TESTS if any(test in result.tests for result in self.runs)]

    def of(self, agent: str, settings: Mapping[str, object] | None = None) -> list[Result]:
        """In a sweep, all its runs that have these settings."""
        wanted = (settings or {}).items()
        return [run for run in self.runs if run.agent == agent and wanted <= run.settings.items()]

    def tested(self, test: str) -> Self:
        """The runs that had this test, with its episodes in place of the training's."""
        results = [[run.tested(test) for run in runs if test in run.tests] for runs in self.results]
        return structs.replace(self, results=[runs for runs in results if runs])

    def only(self, *agents: str, seeds: int | None = None) -> Self:
        """These agents, or all, on so many of the first seeds."""
        chosen = [runs for agent in agents for runs in self.results if runs[0].agent == agent]
        return structs.replace(self, results=[runs[:seeds] for runs in (chosen if agents else self.results)])


class Comparison:
    """Agents that are to be run on the same seeds. Making one checks it, before any work is done."""

    def __init__(
        self,
        world: str,
        *agents: str,
        scenario: str | None = None,
        seeds: Sequence[int] = (0,),
        episodes: int | None = None,
        make: Callable[[int], Scenario] | None = None,
        fewer_seeds: Mapping[str, int] | None = None,
        legend: str | None = None,
        sweep: Mapping[str, Iterable[Any]] | None = None,
        test: int = 0,
        steps: int | None = None,
    ) -> None:
        """`scenario` is a name or a file. With `make`, it only names the scenarios made for each seed.

        `fewer_seeds` keeps a slow agent to so many of the first seeds.
        """
        if not seeds:
            raise InputError("There are no seeds to run. Give at least one.")
        if test < 0:
            raise InputError(f"A test cannot have {test} episodes. Give 0 or more.")
        if steps is not None and steps < 1:
            raise InputError(f"A run cannot have {steps} steps. Give 1 or more.")
        self.world, self.seeds, self.name = world, seeds, scenario_name(world, scenario)
        self.sweep = checked(sweep or {})
        self.reading: tuple[str, ...] = ()
        """How the scenario's file was read."""
        if make:
            self._make, self.first_scenario, from_seed = make, make(seeds[0]), False
        else:
            opened = open_scenario(self.name, seeds[0], world, legend)
            self.first_scenario, from_seed, self.reading = opened.scenario, opened.from_seed, opened.reading
            # Most are the same for every seed, and then the file is read once.
            self._make = lambda seed: load_scenario(self.name, seed, world) if from_seed else opened.scenario
        self.agents = agents or (TASKS[world].default_agent(self.name),)
        self.work = usual_work(self.first_scenario, episodes, steps, test)
        runs = [Run.on(self.first_scenario, self.name, [agent], seeds[0]) for agent in self.agents]
        for run in runs:
            check_headless(run)
        self.doubts = list(dict.fromkeys(doubt for run in runs if test for doubt in doubts(run)))
        self._variants = [SweptAgent(agent, {}, agent, None) for agent in self.agents]
        if self.sweep:
            self._variants = self._swept(runs, Variants.source(self.name, world) if from_seed else None)
            if make and any(variant.make for variant in self._variants):
                raise InputError("A scenario that comes from `make` has no keys to sweep. Set them there.")
        self._seed_counts = [len(seeds[: (fewer_seeds or {}).get(one.agent)]) for one in self._variants]
        self.count = sum(self._seed_counts)

    def run(
        self,
        jobs: int | None = None,
        cluster: str | None = None,
        trace: Path | None = None,
        limits: bool = True,
        progress: OnProgress = no_progress,
        deliveries: Deliveries | None = None,
    ) -> Experiment:
        """The same results and trace however the work is spread. Ctrl+C gives the runs that had finished.

        A trace that cannot be written is an InputError, unless there are `deliveries` to take note of it.
        """
        finished: dict[TrialPlace, Result] = {}
        interrupted = False

        def collect(trial: Trial, result: Result) -> None:
            finished[trial.place] = result

        with chunks_for(trace) as chunks:
            try:
                with abruptly():
                    spread(self._trials(limits, chunks), self.count, collect, jobs, cluster, progress)
            except KeyboardInterrupt:
                if not finished:
                    raise
                interrupted = True
            _write_trace(trace, chunks, sorted(finished), deliveries)
        results: dict[int, list[Result]] = {}
        for place in sorted(finished):
            results.setdefault(place[0], []).append(finished[place])
        steps = self.work.steps if self.work.episodes is None else None
        return Experiment(self.world, self.name, list(results.values()), interrupted, self.sweep, steps)

    def _trials(self, limits: bool, chunks: Chunks | None) -> Iterator[Trial]:
        """Seed by seed, so that an interrupted job still has pairs to compare."""
        for seed_number, seed in enumerate(self.seeds):
            scenario = self._make(seed) if seed_number else self.first_scenario
            for number, variant in enumerate(self._variants):
                if seed_number < self._seed_counts[number]:
                    work = structs.replace(
                        self.work, limits=limits, agent=variant.agent, settings=variant.settings
                    )
                    # Under another name, since a benchmark's judge knows its scenario by that.
                    name = f"{self.name} (varied)" if variant.make else self.name
                    its = variant.make(seed) if variant.make else scenario
                    yield Trial((number, seed_number), its, name, variant.tuned, seed, work, chunks)

    def _swept(self, runs: Sequence[Run], source: str | None) -> list[SweptAgent]:
        """Each is begun once, which finds any bad value."""
        agents = [(run.state.entrants[0].agent, run.state.entrants[0].loop.learners) for run in runs]
        found = variants(self.sweep, TASKS[self.world].agents, agents, Variants(self.first_scenario, source))
        for variant in found:
            with within(f"With {settings_text(variant.settings)}"):
                scenario = variant.make(self.seeds[0]) if variant.make else self.first_scenario
                Run.on(scenario, self.name, [variant.tuned], self.seeds[0])
        return found


def compare(
    world: str,
    *agents: str,
    scenario: str | None = None,
    seeds: Sequence[int] = (0,),
    episodes: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    legend: str | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    test: int = 0,
    steps: int | None = None,
) -> Experiment:
    """What `giveway run` does: every agent on every seed."""
    comparison = Comparison(
        world,
        *agents,
        scenario=scenario,
        seeds=seeds,
        episodes=episodes,
        legend=legend,
        sweep=sweep,
        test=test,
        steps=steps,
    )
    experiment = comparison.run(jobs, cluster)
    if experiment.fault:
        warnings.warn(experiment.fault, stacklevel=2)  # to raise would lose what had been run
    return experiment


def carry_on(
    run: Run,
    episodes: int | None,
    trace: Path | None = None,
    limits: bool = True,
    progress: OnProgress = no_progress,
    stopped: Callable[[], bool] = never,
    deliveries: Deliveries | None = None,
    test: int = 0,
    steps: int | None = None,
) -> Experiment:
    """Advance a run in this process. An episode under way counts as the first, and a player hands back."""
    check_headless(run)
    work = structs.replace(usual_work(run.state.scenario, episodes, steps, test), limits=limits)
    last, enough = run.state.episode + (work.episodes or 0), run.steps + (steps or 0)
    with chunks_for(trace) as chunks:
        with in_chunks(partial(chunks.keep, (0, 0)) if chunks else None) as write:
            results = perform(run, work, write, progress, stopped, rewindable=True)
        _write_trace(trace, chunks, [(0, 0)], deliveries)
    done = (work.episodes is not None and run.state.episode >= last) or (steps and run.steps >= enough)
    interrupted = not results[-1].fault and (not done or (test > 0 and not results[-1].tests))
    return Experiment(run.world, run.name, [[result] for result in results], interrupted)


def usual_work(scenario: Scenario, episodes: int | None, steps: int | None, test: int) -> Work:
    if episodes is None and steps is None:
        episodes = scenario.episodes or DEFAULT_EPISODES
    return Work(episodes, steps, test)


def check_headless(run: Run) -> None:
    for entrant in run.state.entrants:
        if any(learner.human for learner in entrant.loop.learners.values()):
            raise InputError(
                f"The agent {entrant.agent} needs a player at the keys. Use `giveway play` instead of `run`."
            )


def _write_trace(
    trace: Path | None, chunks: Chunks | None, places: list[TrialPlace], deliveries: Deliveries | None
) -> None:
    if trace and chunks:
        (deliveries.write if deliveries else write_or_spare)(trace, partial(chunks.join, places))
