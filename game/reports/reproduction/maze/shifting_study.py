"""Scout and its tuned baselines, where the exits keep moving."""

from game.reports.reproduction.bench import Bench, table
from game.reports.reproduction.claims import claims_table
from game.reports.reproduction.maze.claims import our_claims
from game.reports.reproduction.maze.figures import plot_benchmark
from game.reports.reproduction.studies import INCURIOUS_SCOUT, SCOUT
from learners.training.maze.shifting import TUNED

SEEDS = {5: (200,) * 5, 20: (200,) * 5, 100: (10, 60, 4, 10, 10)}
"""For each size and each robot. Adoption is the noisiest figure, so `scout` gets the most of the largest."""

TEXT = """\
## Exits that keep moving

The *search limit* is what a perfect search fails on average. Failed tries alone punish exploring, so each
robot also shows how often it took to a nearer exit, of the runs that had one. The baselines were tuned for
each size on seeds from 10000.

{benchmarks}

{benchmark_figure}

### Our claims

Figures are for {sizes}, in that order.
Two robots are compared on the seeds that both ran.

{our_maze_claims}
"""


def section(bench: Bench) -> str:
    benchmarks = []
    for size, seeds in SEEDS.items():
        robots = INCURIOUS_SCOUT, SCOUT, *(TUNED[size][name] for name in ("dyna", "q", "adaptive"))
        benchmarks.append(bench.compare("maze", f"shifting-{size}", dict(zip(robots, seeds, strict=True))))
    return TEXT.format(
        benchmarks="\n\n".join(map(table, benchmarks)),
        benchmark_figure=bench.figure("maze-benchmark", plot_benchmark, benchmarks),
        sizes=", ".join(f"`{test.scenario}`" for test in benchmarks),
        our_maze_claims=claims_table(our_claims(benchmarks)).markdown(),
    )
