"""Write the report, its figures and its data. No figure or verdict in it is typed by hand."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import call
from pathlib import Path
from typing import Any

import numpy as np

from game.gym import study
from game.reports.curves import plot_curves
from game.reports.data import EPISODE_COLUMNS, episode_rows, write_csv
from game.reports.reproduction.claims import claims_table, mean_of
from game.reports.reproduction.crossing import calibration, chance
from game.reports.reproduction.crossing import claims as crossing_claims
from game.reports.reproduction.crossing.tree_figures import plot_leaves, plot_tree
from game.reports.reproduction.grid.section import write_grid_section
from game.reports.reproduction.maze import claims as maze_claims
from game.reports.reproduction.maze.examples import EPSILONS, Examples, examples, rule_curve
from game.reports.reproduction.maze.figures import UPDATES, plot_benchmark, plot_examples, plot_rule
from game.reports.reproduction.studies import (
    CHANCE_ROADS,
    FEW_SEEDS,
    MADE_ROADS,
    OUR_DRIVER,
    OURS,
    OURS_ONE_CAR,
    OURS_UNBLURRED,
    PAPER_AGENTS,
    PAPER_REPEATS,
    RLS,
    RLSR_ONE_CAR,
    scaled,
)
from game.reports.summary import title
from game.reports.tables import Table, last_count, means
from learners.experiments import Experiment
from learners.experiments.measures import measures
from learners.experiments.workers import mapped
from sim.files import write_atomically
from sim.scenario_file import scenario_text

EXAMPLE_SEEDS_PER_SEED = 100

TEXT = """\
# Results

`giveway reproduce --out DIR{options}` measures all of this, and writes it with its figures and data. Seeds
count from 0, and the results are the same on any number of workers. A figure after ± is the 95% confidence
interval of the mean over the seeds. *Steps* counts only the episodes that reached the goal or an exit, so
read it beside the crashes and stalls. *The limit* is a search that knows the rules and all the traffic.

## The crossing

{paper}

`foresight`'s {blurred:.1f} crashes rest on two things that the paper's supervisor lacks:

- **It blurs its features**, so that one crash stands for all that are like it. With no blur, which is
  `detail=6`, it crashes {unblurred:.1f} times.
- **It sees all the traffic.** `sight=nearest` limits it to the paper's one car, and loses the gain:
  {one_car:.1f} crashes with `quick` and {rlsr_one_car:.1f} with `rlsr`, against {rls:.1f} for `rls`.

{ours_figure}{rush}

{generated}

Each seed has a road of its own there: 1 to 7 lanes, some endless, gaps of 3 or more, top speeds of 2 to 4,
`delay` 0 or 1, and `max_change` 1 or 2.

### The paper's claims

Tests compare the crash rates of independent runs over the last {last} crossings.
The paper made {repeats} repeats.

{crossing_claims}

{paper_figures}These claims are put to the final trees of the first {repeats} seeds.
The paper's tree has about 100 nodes, and ours are capped there, so their size is no test.

{leaf_claims}

{tree_figures}### Our claims

{our_crossing_claims}

### Roads with chance

{chance_roads}

`generated-chance` is each seed's generated road, with `slip` and each lane's `jitter` from 0 to 0.2, and
`sight` from 10 to 20. `sight-8` is `paper` with `sight = 8`. The limit knows every draw.

{risk_figure}These are `foresight`'s forecasts in `storm`, on {calibration_seeds} seeds,
over {calibration_episodes} episodes after as many of practice. A lane is forecast up to {steps_ahead} steps
ahead. An action is tried on a copy of the run, which then drives as safely as it can. An action's chance
leaves out what the car will see in the meantime, so it errs towards caution.

{calibration}

{calibration_figure}{chance_claims}

## The maze

### The paper's claims

`adaptive` with its defaults, over {example_seeds:,} seeds. The paper shows one run of each example.

{maze_claims}

{maze_figures}### Exits that keep moving

The *search limit* is what a perfect search fails on average. Failed tries alone punish exploring, so each
robot also shows how often it took to a nearer exit, of the runs that had one. The baselines were tuned for
each size on seeds from 10000.

{benchmarks}

{benchmark_figure}### Our claims

Figures are for {sizes}, in that order.
Two robots are compared on the seeds that both ran.

{our_maze_claims}

## The grid

{grid}

{grid_figures}## The supervisor in other worlds

Plain Q-learning (α {study.ALPHA}, γ {study.GAMMA}, ε {study.EPSILON}) runs for {study.EPISODES} episodes
on each of {wrapper_seeds} seeds, alone and under the Gymnasium wrapper. Falls are over the whole run.
Arrivals and steps are over the last {study.LAST} episodes, and steps here count every episode.
*Most* and *fewest* are the worst seed's.

{wrapper}
"""


def write_report(
    found: dict[str, Experiment], wrapped: Sequence[study.Figures], out: Path, options: str, jobs: int | None
) -> None:
    """`report.md` shows the figures. `tables.md` is the same page without them."""
    paper, rush, generated = found["paper"], found["rush"], found["generated"]
    benchmarks = [experiment for experiment in found.values() if experiment.world == "maze"]
    seeds, episodes = len(paper.results[0]), len(paper.runs[0].episodes)
    trainings = [(crossing_claims.trained_supervisor, seed, episodes) for seed in range(PAPER_REPEATS)]
    practice = max(episodes // 3, 1)
    checks = [
        (calibration.forecasts, OURS, "storm", seed, practice) for seed in range(scaled(FEW_SEEDS, seeds))
    ]
    made: list[Any] = mapped(call, [(examples, seeds * EXAMPLE_SEEDS_PER_SEED), *trainings, *checks], jobs)
    mazes, *supervisors = made[: -len(checks)]
    bins = calibration.binned(chain.from_iterable(made[-len(checks) :]))

    figures: dict[str, dict[str, Callable[[Path], None]]] = {
        "ours_figure": {
            "crossing-ours": partial(plot_curves, paper.only(RLS, OUR_DRIVER, OURS_ONE_CAR, OURS)),
            "crossing-rush": partial(plot_curves, rush),
        },
        "paper_figures": {
            "crossing-3-repeats": partial(plot_curves, paper.only(*PAPER_AGENTS, seeds=PAPER_REPEATS)),
            "crossing-all-repeats": partial(plot_curves, paper.only(*PAPER_AGENTS)),
        },
        "tree_figures": {
            "crossing-tree": partial(plot_tree, supervisors[0]),
            "crossing-leaves": partial(plot_leaves, supervisors[0]),
        },
        "risk_figure": {"crossing-risk": partial(chance.plot_risk, found["storm"])},
        "calibration_figure": {"crossing-calibration": partial(chance.plot_calibration, bins)},
        "maze_figures": {"maze-rule": plot_rule, "maze-examples": partial(plot_examples, mazes)},
        "benchmark_figure": {"maze-benchmark": partial(plot_benchmark, benchmarks)},
    }
    _write_data(found, mazes, out / "data")
    write_csv(out / "data" / "wrapper.csv", study.Figures._fields, wrapped)
    write_csv(out / "data" / "calibration.csv", calibration.Bin._fields, bins)
    for group in figures.values():
        for name, plot in group.items():
            plot(out / f"{name}.png")

    grid = write_grid_section(out, seeds, jobs)

    page = partial(
        TEXT.format,
        options=options,
        grid=grid.text,
        blurred=mean_of(paper, OURS, "crashes"),
        unblurred=mean_of(paper, OURS_UNBLURRED, "crashes"),
        one_car=mean_of(paper, OURS_ONE_CAR, "crashes"),
        rlsr_one_car=mean_of(paper, RLSR_ONE_CAR, "crashes"),
        rls=mean_of(paper, RLS, "crashes"),
        study=study,
        wrapper_seeds=wrapped[0].seeds,
        wrapper=_wrapper_table(wrapped).markdown(),
        last=last_count(paper),
        repeats=PAPER_REPEATS,
        example_seeds=len(mazes.first),
        sizes=", ".join(f"`{test.scenario}`" for test in benchmarks),
        paper=_table(paper),
        rush=_table(rush),
        generated=_table(generated),
        chance_roads="\n\n".join(_table(found[name]) for name in CHANCE_ROADS),
        calibration=chance.calibration_table(bins).markdown(),
        calibration_seeds=len(checks),
        calibration_episodes=practice,
        steps_ahead=calibration.STEPS_AHEAD,
        chance_claims=claims_table(chance.claims(found, bins)).markdown(),
        benchmarks="\n\n".join(map(_table, benchmarks)),
        crossing_claims=crossing_claims.paper_table(paper, sorted({PAPER_REPEATS, seeds})).markdown(),
        leaf_claims=claims_table(crossing_claims.leaf_claims(supervisors)).markdown(),
        our_crossing_claims=claims_table(crossing_claims.our_claims(paper, rush, generated)).markdown(),
        maze_claims=claims_table(maze_claims.paper_claims(mazes)).markdown(),
        our_maze_claims=claims_table(maze_claims.our_claims(benchmarks)).markdown(),
    )
    drawn = {**figures, "grid_figures": grid.figures}
    shown = {slot: "".join(f"![{name}]({name}.png)\n\n" for name in group) for slot, group in drawn.items()}
    write_atomically(out / "report.md", page(**shown).encode())
    write_atomically(out / "tables.md", page(**dict.fromkeys(drawn, "")).encode())


def _table(experiment: Experiment) -> str:
    return f"**{title(experiment)}**\n\n{means(experiment, pattern='`{}`').markdown()}"


def _wrapper_table(wrapped: Sequence[study.Figures]) -> Table:
    rows = [
        [task, setup, f"{falls:.1f}", str(most), f"{arrivals:.1f}", str(fewest), f"{steps:.1f}"]
        for task, setup, _, falls, most, arrivals, fewest, steps in wrapped
    ]
    return Table(["world", "learner", "falls", "most falls", "arrivals", "fewest arrivals", "steps"], rows)


def _write_data(found: dict[str, Experiment], mazes: Examples, folder: Path) -> None:
    runs = [
        (name, result, measures(result)) for name, experiment in found.items() for result in experiment.runs
    ]
    heads = list(dict.fromkeys(measure for *_, values in runs for measure in values))
    rows = ([name, result.agent, result.seed, *map(values.get, heads)] for name, result, values in runs)
    write_csv(folder / "runs.csv", ["scenario", "agent", "seed", *heads], rows)
    for name, experiment in found.items():
        if experiment.world == "crossing":
            write_csv(folder / f"episodes-{name}.csv", EPISODE_COLUMNS, episode_rows(experiment))
    for name, stem in {"generated": "road", "generated-chance": "chance-road"}.items():
        for result in found[name].of(OURS):
            text = scenario_text(MADE_ROADS[name](result.seed))
            write_atomically(folder / f"{stem}-{result.seed}.toml", text.encode())
    rule = (
        (reward, epsilon, updates, chance)
        for reward, most in UPDATES.items()
        for epsilon in EPSILONS
        for updates, chance in enumerate(rule_curve(epsilon, reward, most))
    )
    write_csv(folder / "maze-rule.csv", ["reward", "epsilon", "updates", "probability"], rule)
    write_csv(folder / "maze-examples.csv", ["way", "seed", "tries", "probability"], _example_rows(mazes))


def _example_rows(mazes: Examples) -> Iterator[tuple[object, ...]]:
    for way, chances in {"first example": mazes.first, "switched": mazes.switched, **mazes.nested}.items():
        for seed, row in enumerate(np.round(chances, 6).tolist()):
            yield from ((way, seed, tries, chance) for tries, chance in enumerate(row))
