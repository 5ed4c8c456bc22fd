"""`giveway run`: learn with no window, and report."""

import re
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from game.cli.opening import named_world, open_run, tell, tell_notes
from game.cli.options import (
    AgentsArgument,
    ClusterOption,
    JobsOption,
    JsonOption,
    LegendOption,
    ResumeOption,
    ScenarioOption,
    SeedOption,
    WorldArgument,
    check_spreading,
)
from game.cli.outputs import check_not_stdout, check_outputs
from game.cli.progress import INTERRUPTED, progress_bar
from game.reports.data import write_episodes, write_json
from learners.experiments import Comparison, Experiment, carry_on
from learners.experiments.experiment import usual_work
from learners.experiments.sweeps import read_sweep
from learners.experiments.testing import doubts
from learners.training.saves import check_savable, save_run
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.scenarios import is_built_in
from sim.spares import Deliveries
from sim.stopping import abruptly, stopping

MOST_SEEDS = 100_000
MOST_EPISODES = 100_000_000
MOST_STEPS = 10_000_000_000
PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def run(
    world: WorldArgument = None,
    agents: AgentsArgument = None,
    scenario: ScenarioOption = None,
    legend: LegendOption = None,
    seed: SeedOption = None,
    seeds: Annotated[
        int, Option("--seeds", metavar="K", min=1, max=MOST_SEEDS, help="Run K seeds, from --seed on.")
    ] = 1,
    episodes: Annotated[
        int | None,
        Option(
            "--episodes",
            metavar="N",
            min=0,
            max=MOST_EPISODES,
            help="How many (more) to run. Default: the scenario's own, or 300.",
        ),
    ] = None,
    steps: Annotated[
        int | None,
        Option(
            "--steps",
            metavar="N",
            min=1,
            max=MOST_STEPS,
            help="Stop at the end of the episode in which so many (more) steps are reached.",
        ),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        Option(
            "--sweep",
            metavar="NAME=A,B,C",
            help="Run at each value of a parameter or a scenario key. Give it twice for all pairs.",
        ),
    ] = None,
    test: Annotated[
        int,
        Option(
            "--test",
            metavar="N",
            min=0,
            max=MOST_EPISODES,
            help="End with N episodes of no learning and no exploring, with the supervisor on and off.",
        ),
    ] = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    json: JsonOption = False,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write a row for each episode.")] = None,
    plot: Annotated[
        Path | None,
        Option("--plot", metavar="FILE", help="Draw learning curves, or a sweep: .png, .svg or .pdf."),
    ] = None,
    trace: Annotated[
        Path | None, Option("--trace", metavar="FILE", help="Write a line of JSON for each step.")
    ] = None,
    save: Annotated[Path | None, Option("--save", metavar="FILE", help="Save one run's whole state.")] = None,
    resume: ResumeOption = None,
) -> None:
    """Learn with no window. Several agents are compared."""
    if episodes == 0 and not resume:
        raise InputError("--episodes 0 would run nothing. Give 1 or more.")
    if save or resume:
        only_one = f"{'--resume' if resume else '--save'} is for one run"
        if seeds > 1 or cluster is not None or (not resume and len(agents or ()) > 1):
            raise InputError(f"{only_one}, on this machine. Give one agent, one seed and no --cluster.")
        if sweep:
            raise InputError(f"{only_one}, and --sweep makes several.")
    if plot and plot.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"--plot cannot draw {plot}. End its name in {', '.join(PLOT_SUFFIXES)}.")
    check_spreading(jobs, cluster)
    outputs = {"--csv": csv, "--plot": plot, "--trace": trace, "--save": save}
    check_outputs(outputs, {"--resume": resume, **_sources(world, scenario, agents or ())})
    if json:
        check_not_stdout(outputs)

    limits = bool(plot) or not json
    with stopping() as stop, Deliveries() as deliveries:
        if save or resume:
            with abruptly():
                single = open_run(world, agents, scenario, seed, resume, legend)
            check_outputs(outputs, _sources(world, single.name, ()))
            if save:
                check_savable(single)
            tell(doubts(single) if test else ())
            with progress_bar(usual_work(single.state.scenario, episodes, steps, test).length) as progress:
                experiment = carry_on(
                    single, episodes, trace, limits, progress, lambda: stop.asked, deliveries, test, steps
                )
            if save:
                deliveries.write(save, partial(save_run, single))
        else:
            seed_range = range(seed or 0, (seed or 0) + seeds)
            with abruptly():
                comparison = Comparison(
                    named_world(world),
                    *agents or (),
                    scenario=scenario,
                    seeds=seed_range,
                    episodes=episodes,
                    legend=legend,
                    sweep=read_sweep(sweep or ()),
                    test=test,
                    steps=steps,
                )
            tell_notes(comparison.first_scenario, comparison.reading)
            tell(comparison.doubts)
            with progress_bar(comparison.count * comparison.work.length) as progress:
                experiment = comparison.run(jobs, cluster, trace, limits, progress, deliveries)
        _report(experiment, json, csv, plot, deliveries)


def _report(
    experiment: Experiment, json: bool, csv: Path | None, plot: Path | None, deliveries: Deliveries
) -> None:
    """Files come first, since a closed pipe ends the program."""
    if experiment.fault and not experiment.episodes:
        raise InputError(experiment.fault)
    if csv:
        deliveries.write(csv, partial(write_episodes, experiment))
    if plot:
        from game.reports.curves import plot_curves
        from game.reports.sweeps import plot_sweep

        deliveries.write(plot, partial(plot_sweep if experiment.sweep else plot_curves, experiment))
    if json:
        write_json(experiment, sys.stdout)
    else:
        from game.reports.summary import write_summary

        write_summary(experiment, sys.stdout)
    for trouble in dict.fromkeys(trouble for run in experiment.runs for trouble in run.troubles):
        runs = [f"{run.label} on seed {run.seed}" for run in experiment.runs if trouble in run.troubles]
        tell([f"{runs[0]}{f' and {len(runs) - 1} more' * (len(runs) > 1)}: {trouble}"])
    if experiment.fault:
        raise InputError(f"{experiment.fault} All that had been run is reported and kept.")
    if experiment.interrupted:
        print("Interrupted. What had finished is reported and kept.", file=sys.stderr)
        raise Exit(INTERRUPTED)


def _sources(world: str | None, scenario: str | None, agents: Iterable[str]) -> dict[str, Path]:
    """The files that a run reads."""
    files = {
        f"the agent {part}": Path(part.file).expanduser()
        for agent in agents
        for part in (TASKS[world].agents.parts(agent).values() if world else ())
        if part.file
    }
    if scenario and not is_built_in(scenario):
        files["--scenario"] = Path(re.sub(r"(?i)(?<=\.py):\w+$", "", scenario))
    return files
