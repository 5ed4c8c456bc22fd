"""Scout and its tuned baselines, where the exits keep moving."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from game.reports.reproduction.bench import Bench, Section
from game.reports.reproduction.claims import Claim, claims_table, mean_of, ratio
from game.reports.style import COLOURS, INK, figure
from game.reports.tables import TextTable, columns, figure_text, measure_cells
from learners.experiments import Estimate, Experiment, estimate, measured
from learners.training.maze.shifting import TUNED

SCOUT, INCURIOUS_SCOUT = "scout", "scout:curiosity=0"
ROBOTS = INCURIOUS_SCOUT, SCOUT, "dyna", "q", "adaptive"
SEEDS = {5: (100,) * 5, 20: (100,) * 5, 100: (10, 60, 4, 10, 10)}
"""For each size and each robot. Adoption is the noisiest figure, so `scout` gets the most of the largest."""


def section(bench: Bench) -> Section:
    benchmarks, tunings = [], []
    for size, seeds in SEEDS.items():
        robots = [TUNED[size].get(robot, robot) for robot in ROBOTS]
        benchmarks.append(bench.compare("maze", f"shifting-{size}", dict(zip(robots, seeds, strict=True))))
        tunings.append(
            f"{' and '.join(f'`{one}`' for one in robots if one not in ROBOTS)} for {size} junctions"
        )
    claims = list(_claims(benchmarks))
    text = f"""\
Failed tries alone would punish exploring, so the table also shows how often a robot adopts a nearer exit,
of the runs that have one. The *search limit* is what a perfect search fails on average.

{_table(benchmarks)}

The baselines were tuned on seeds from 10000. These differ from the defaults:
{", ".join(tunings)}.

{bench.figure("maze-benchmark", plot_benchmark, benchmarks)}

A claim must hold in every maze. Two robots are compared on the seeds that both ran.

{claims_table(claims)}
"""
    middle = benchmarks[len(benchmarks) // 2]
    _, scout, *_, adaptive = (mean_of(middle, runs[0].agent, "failed_tries") for runs in middle.results)
    return Section(
        "Exits that keep moving",
        "Our `scout` fails far less than the paper's robot",
        f"{scout:.0f} failed tries in `{middle.scenario}`, against {adaptive:.0f}",
        [claim.holds for claim in claims],
        text,
    )


def _table(benchmarks: Sequence[Experiment]) -> str:
    heads, limits = ["robot", "seeds"], ["search limit", ""]
    by_robot = zip(ROBOTS, zip(*(test.results for test in benchmarks), strict=True), strict=True)
    rows = [[f"`{robot}`", ", ".join(str(len(runs)) for runs in its)] for robot, its in by_robot]
    for test in benchmarks:
        shown = [one for one in columns(test) if one.name in ("failed_tries", "adopted")]
        heads += [f"failed tries in `{test.scenario}`", "adopts"]
        limits += [figure_text(_search_limit(test)), ""]
        for row, runs in zip(rows, test.results, strict=True):
            row += measure_cells(shown, runs)
    return TextTable(heads, [*rows, limits]).markdown()


def _claims(benchmarks: Sequence[Experiment]) -> Iterator[Claim]:
    for agent, rival, most in (
        (INCURIOUS_SCOUT, "the search limit", 1.1),
        (INCURIOUS_SCOUT, "dyna", 1.0),
        (INCURIOUS_SCOUT, "q", 0.5),
        (INCURIOUS_SCOUT, "adaptive", 0.1),
        (SCOUT, "adaptive", 0.2),
    ):
        shares = [_against(test, agent, rival) for test in benchmarks]
        yield Claim(
            f"`{agent}` against {rival if ' ' in rival else f'`{rival}`'}",
            f"at most {most:g} times the failed tries",
            ", ".join(f"{share:.2f}" for share in shares),
            all(share <= most for share in shares),
        )
    shares = [mean_of(test, SCOUT, "adopted") for test in benchmarks]
    figure = ", ".join(f"{share:.0%}" for share in shares)
    yield Claim(f"`{SCOUT}` adopts a nearer exit", "in 45% of runs", figure, all(s >= 0.45 for s in shares))


def _against(test: Experiment, agent: str, rival: str) -> float:
    """Failed tries as a share of a baseline's on the same seeds, or of the search limit."""
    if rival not in ROBOTS:
        return ratio(mean_of(test, agent, "failed_tries"), mean_of(test, agent, "search_limit"))
    theirs = test.results[ROBOTS.index(rival)]
    shared = test.only(seeds=min(len(theirs), len(test.of(agent))))
    return ratio(*(mean_of(shared, name, "failed_tries") for name in (agent, theirs[0].agent)))


def _search_limit(test: Experiment) -> Estimate:
    return estimate(run.scores.get("search_limit") for run in test.fullest)


def plot_benchmark(benchmarks: Sequence[Experiment], path: Path) -> None:
    with figure(path, "Mazes whose exit keeps moving: means with 95% confidence", 13, 7) as drawn:
        grid = drawn.subplots(2, len(benchmarks), squeeze=False)
        for test, failures, adoption in zip(benchmarks, *grid, strict=True):
            values = [measured(results) for results in test.results]
            names = [f"{name}\n{len(runs)} seeds" for name, runs in zip(ROBOTS, test.results, strict=True)]
            _bars(failures, names, [column["failed_tries"] for column in values], "{:,.0f}")
            limit = _search_limit(test).mean or 0
            failures.axvline(limit, color=INK, linewidth=1, label=f"search limit: {limit:.0f}")
            failures.legend(loc="upper right", fontsize=9)
            failures.set(title=test.scenario, xlabel="failed tries")
            _bars(adoption, names, [column["adopted"] for column in values], "{:.0%}")
            adoption.set(xlim=(0, 1), xlabel="runs that adopt a nearer exit")
            adoption.xaxis.set_major_formatter(PercentFormatter(1))


def _bars(axes: Axes, names: list[str], values: list[list[float | None]], pattern: str) -> None:
    figures = [estimate(column) for column in values]
    means, margins = [f.mean or 0 for f in figures], [f.margin or 0 for f in figures]
    bars = axes.barh(names, means, 0.65, xerr=margins, color=COLOURS[: len(names)], ecolor=INK)
    axes.bar_label(bars, [pattern.format(mean) for mean in means], padding=4, size=9)
    axes.margins(x=0.18)
    axes.set_xlim(left=0)
    axes.invert_yaxis()
    axes.grid(False)
