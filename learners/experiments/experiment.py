"""The Python API: compare agents over seeds, or carry one run on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import Struct, structs

from learners.experiments.stopping import abruptly
from learners.experiments.traces import Chunks, Place, chunks_for, in_chunks
from learners.experiments.trials import Progress, Result, Trial, never, no_progress, perform
from learners.experiments.workers import spread
from learners.training.run import Run
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.scenarios import DEFAULT_EPISODES, load_scenario, open_scenario, scenario_name
from sim.spares import Deliveries, write_or_spare
from sim.world import Scenario


class Experiment(Struct, frozen=True):
    world: str
    scenario: str
    results: list[list[Result]]
    """For each agent, its runs in the order of the seeds."""
    interrupted: bool = False
    """Ctrl+C ended it, so only what had finished by then is here."""

    @property
    def runs(self) -> list[Result]:
        return [result for results in self.results for result in results]

    @property
    def fullest(self) -> list[Result]:
        """The runs of an agent that had the most seeds."""
        return max(self.results, key=len)

    def of(self, agent: str) -> list[Result]:
        return [result for result in self.runs if result.agent == agent]

    def only(self, *agents: str, seeds: int | None = None) -> Self:
        """These agents, or all, on so many of the first seeds."""
        chosen = map(self.of, agents) if agents else self.results
        return structs.replace(self, results=[results[:seeds] for results in chosen])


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
    ) -> None:
        """`scenario` is a name or a file. With `make`, it only names the scenarios made for each seed.

        `fewer_seeds` keeps a slow agent to so many of the first seeds.
        """
        if not seeds:
            raise InputError("There are no seeds to run. Give at least one.")
        self.world, self.seeds, self.name = world, seeds, scenario_name(world, scenario)
        self._make = make or _scenarios(self.name, world, seeds[0], legend)
        self.first_scenario = self._make(seeds[0])
        self.agents = agents or (TASKS[world].default_agent(self.name),)
        self._seed_counts = [len(seeds[: (fewer_seeds or {}).get(agent)]) for agent in self.agents]
        self.episodes = usual_episodes(self.first_scenario) if episodes is None else episodes
        for agent in self.agents:
            check_headless(Run.on(self.first_scenario, self.name, [agent], seeds[0]))

    @property
    def count(self) -> int:
        return sum(self._seed_counts)

    def run(
        self,
        jobs: int | None = None,
        cluster: str | None = None,
        trace: Path | None = None,
        limits: bool = True,
        progress: Progress = no_progress,
        deliveries: Deliveries | None = None,
    ) -> Experiment:
        """The same results and trace however the work is spread. Ctrl+C gives the runs that had finished.

        A trace that cannot be written is an InputError, unless there are `deliveries` to take note of it.
        """
        finished: dict[Place, Result] = {}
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
        return Experiment(self.world, self.name, list(results.values()), interrupted)

    def _trials(self, limits: bool, chunks: Chunks | None) -> Iterator[Trial]:
        """Seed by seed, so that an interrupted job still has pairs to compare."""
        for seed_number, seed in enumerate(self.seeds):
            scenario = self._make(seed) if seed_number else self.first_scenario
            for agent_number, agent in enumerate(self.agents):
                place = agent_number, seed_number
                if seed_number < self._seed_counts[agent_number]:
                    yield Trial(place, scenario, self.name, agent, seed, self.episodes, limits, chunks)


def compare(
    world: str,
    *agents: str,
    scenario: str | None = None,
    seeds: Sequence[int] = (0,),
    episodes: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    legend: str | None = None,
) -> Experiment:
    """What `giveway run` does: every agent on every seed."""
    comparison = Comparison(world, *agents, scenario=scenario, seeds=seeds, episodes=episodes, legend=legend)
    return comparison.run(jobs, cluster)


def carry_on(
    run: Run,
    episodes: int,
    trace: Path | None = None,
    limits: bool = True,
    progress: Progress = no_progress,
    stopped: Callable[[], bool] = never,
    deliveries: Deliveries | None = None,
) -> Experiment:
    """Advance a run in this process. An episode under way counts as the first, and a player hands back."""
    check_headless(run)
    last = run.state.episode + episodes
    with chunks_for(trace) as chunks:
        with in_chunks(partial(chunks.keep, (0, 0)) if chunks else None) as write:
            results = perform(run, episodes, limits, write, progress, stopped, rewindable=True)
        _write_trace(trace, chunks, [(0, 0)], deliveries)
    return Experiment(run.world, run.name, [[result] for result in results], run.state.episode < last)


def usual_episodes(scenario: Scenario) -> int:
    return scenario.episodes or DEFAULT_EPISODES


def check_headless(run: Run) -> None:
    for entrant in run.state.entrants:
        if any(learner.human for learner in entrant.loop.learners.values()):
            raise InputError(
                f"The agent {entrant.agent} needs a player at the keys. Use `giveway play` instead of `run`."
            )


def _scenarios(name: str, world: str, first_seed: int, legend: str | None) -> Callable[[int], Scenario]:
    """Most are the same for every seed, and then the file is read once."""
    opened = open_scenario(name, first_seed, world, legend)
    fixed = not opened.from_seed
    return lambda seed: opened.scenario if fixed or seed == first_seed else load_scenario(name, seed, world)


def _write_trace(
    trace: Path | None, chunks: Chunks | None, places: list[Place], deliveries: Deliveries | None
) -> None:
    if trace and chunks:
        (deliveries.write if deliveries else write_or_spare)(trace, partial(chunks.join, places))
