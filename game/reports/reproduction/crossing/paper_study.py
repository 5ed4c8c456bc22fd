"""The crossing paper's experiment and claims, beside foresight's."""

from game.reports.curves import plot_curves
from game.reports.reproduction.bench import FEW_SEEDS, USUAL_SEEDS, Bench, table
from game.reports.reproduction.claims import claims_table, mean_of
from game.reports.reproduction.crossing import claims
from game.reports.reproduction.crossing.roads import compare_on
from game.reports.reproduction.crossing.tree_figures import plot_leaves, plot_tree
from game.reports.reproduction.studies import (
    OTHER_DRIVERS,
    OUR_DRIVER,
    OURS,
    OURS_ONE_CAR,
    OURS_UNBLURRED,
    PAPER_AGENTS,
    PAPER_REPEATS,
    RLS,
    RLSR_ONE_CAR,
)
from game.reports.tables import last_count
from learners.experiments.workers import mapped

TEXT = """\
## The crossing

{paper}

`foresight`'s {blurred:.1f} crashes rest on two things that the paper's supervisor lacks:

- **It blurs its features**, so that one crash stands for all that are like it. With no blur, which is
  `detail=6`, it crashes {unblurred:.1f} times.
- **It sees all the traffic.** `sight=nearest` limits it to the paper's one car, and loses the gain:
  {one_car:.1f} crashes with `quick` and {rlsr_one_car:.1f} with `rlsr`, against {rls:.1f} for `rls`.

{ours_figure}

{rush}

{generated}

Each seed has a road of its own there: 1 to 7 lanes, some endless, gaps of 3 or more, top speeds of 2 to 4,
`delay` 0 or 1, and `max_change` 1 or 2.

### The paper's claims

Tests compare the crash rates of independent runs over the last {last} crossings.
The paper made {repeats} repeats.

{crossing_claims}

{paper_figures}

These claims are put to the final trees of the first {repeats} seeds.
The paper's tree has about 100 nodes, and ours are capped there, so their size is no test.

{leaf_claims}

{tree_figures}

### Our claims

{our_crossing_claims}
"""


def section(bench: Bench) -> str:
    agents = dict.fromkeys((*PAPER_AGENTS, OURS, OUR_DRIVER), USUAL_SEEDS)
    agents |= dict.fromkeys((*OTHER_DRIVERS, OURS_UNBLURRED, OURS_ONE_CAR, RLSR_ONE_CAR), FEW_SEEDS)
    paper = compare_on(bench, "paper", agents)
    rush = compare_on(bench, "rush", {RLS: USUAL_SEEDS // 2, OURS: USUAL_SEEDS})
    generated = compare_on(bench, "generated", {OURS: USUAL_SEEDS})
    trainings = [(seed, len(paper.runs[0].episodes)) for seed in range(PAPER_REPEATS)]
    supervisors = mapped(claims.trained_supervisor, trainings, bench.jobs)

    ours_figures = (
        bench.figure("crossing-ours", plot_curves, paper.only(RLS, OUR_DRIVER, OURS_ONE_CAR, OURS)),
        bench.figure("crossing-rush", plot_curves, rush),
    )
    paper_figures = (
        bench.figure("crossing-3-repeats", plot_curves, paper.only(*PAPER_AGENTS, seeds=PAPER_REPEATS)),
        bench.figure("crossing-all-repeats", plot_curves, paper.only(*PAPER_AGENTS)),
    )
    tree_figures = (
        bench.figure("crossing-tree", plot_tree, supervisors[0]),
        bench.figure("crossing-leaves", plot_leaves, supervisors[0]),
    )
    return TEXT.format(
        paper=table(paper),
        blurred=mean_of(paper, OURS, "crashes"),
        unblurred=mean_of(paper, OURS_UNBLURRED, "crashes"),
        one_car=mean_of(paper, OURS_ONE_CAR, "crashes"),
        rlsr_one_car=mean_of(paper, RLSR_ONE_CAR, "crashes"),
        rls=mean_of(paper, RLS, "crashes"),
        ours_figure="\n\n".join(ours_figures),
        rush=table(rush),
        generated=table(generated),
        last=last_count(paper),
        repeats=PAPER_REPEATS,
        crossing_claims=claims.paper_table(paper, sorted({PAPER_REPEATS, bench.seeds})).markdown(),
        paper_figures="\n\n".join(paper_figures),
        leaf_claims=claims_table(claims.leaf_claims(supervisors)).markdown(),
        tree_figures="\n\n".join(tree_figures),
        our_crossing_claims=claims_table(claims.our_claims(paper, rush, generated)).markdown(),
    )
