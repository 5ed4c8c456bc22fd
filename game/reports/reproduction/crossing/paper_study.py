"""The crossing paper's experiment and claims."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from game.reports.curves import plot_curves
from game.reports.reproduction.bench import PAPER_REPEATS, USUAL_SEEDS, Bench, Section
from game.reports.reproduction.claims import (
    SIGNIFICANT,
    Claim,
    claims_table,
    mean_of,
    p_same_variance,
    p_smaller,
    p_text,
    ratio,
    values_of,
    verdict,
)
from game.reports.reproduction.crossing.roads import RLS, compare_on
from game.reports.reproduction.crossing.tree_figures import plot_leaves, plot_tree
from game.reports.tables import TextTable, last_count, means
from learners.experiments import Experiment
from learners.experiments.workers import mapped
from learners.general.tree import TreeSupervisor
from learners.training.crossing.loop import CrossingLoop
from learners.training.run import Run
from sim.crossing.observation import State, View
from sim.dice import Dice

QRL, RLSR = "qrl", "rlsr"


def section(bench: Bench) -> Section:
    paper = compare_on(bench, "paper", dict.fromkeys((QRL, RLSR, RLS), USUAL_SEEDS))
    supervisors = mapped(
        trained_supervisor, [(seed, paper.episodes) for seed in range(PAPER_REPEATS)], bench.jobs
    )
    by_repeats = {
        count: list(paper_claims(paper.only(seeds=count))) for count in (PAPER_REPEATS, bench.seeds)
    }
    rows = [
        [claims[0].says, claims[0].test, *(f"{verdict(claim.holds)}: {claim.figure}" for claim in claims)]
        for claims in zip(*by_repeats.values(), strict=True)
    ]
    leaves = list(leaf_claims(supervisors))
    text = f"""\
Each agent makes {paper.episodes} crossings on each of {bench.seeds} seeds.

{means(paper, "`{}`").markdown()}

The tests compare crash rates over the last {last_count(paper)} crossings.
The paper made {PAPER_REPEATS} repeats, and our conclusions count the verdicts on {bench.seeds}.

{TextTable(["claim", "it holds if", *(f"{count} repeats" for count in by_repeats)], rows).markdown()}

{bench.figure("crossing-3-repeats", plot_curves, paper.only(seeds=PAPER_REPEATS))}

{bench.figure("crossing-all-repeats", plot_curves, paper)}

The next claims are about the final trees of the first {PAPER_REPEATS} seeds.
Our trees are capped at about the paper's 100 nodes, so their size is no test.

{claims_table(leaves)}

{bench.figure("crossing-tree", plot_tree, supervisors[0])}

{bench.figure("crossing-leaves", plot_leaves, supervisors[0])}
"""
    rls, rlsr, qrl = (mean_of(paper, agent, "crash_rate") for agent in (RLS, RLSR, QRL))
    return Section(
        "The crossing paper",
        "A supervisor halves the collisions",
        f"`{RLS}` ends with a crash rate of {rls:.0%}, against {rlsr:.0%} and {qrl:.0%} unsupervised",
        [claim.holds for claim in by_repeats[bench.seeds] + leaves],
        text,
    )


def paper_claims(experiment: Experiment) -> Iterator[Claim]:
    last = last_count(experiment)
    rates = {agent: values_of(experiment, agent, "crash_rate") for agent in (QRL, RLSR, RLS)}
    ps = [p_smaller(rates[RLS], rates[other]) for other in (QRL, RLSR)]
    yield Claim(
        "RLS is safer than QRL and RLSR",
        "one-sided t-tests give p < 0.05",
        p_text(*ps),
        max(ps) < SIGNIFICANT,
    )
    ps = [p_same_variance(rates[RLS], rates[other]) for other in (QRL, RLSR)]
    yield Claim("Their variances are equal", "F-tests give p ≥ 0.05", p_text(*ps), min(ps) >= SIGNIFICANT)
    saved = [1 - ratio(fmean(rates[RLS]), fmean(rates[other])) for other in (QRL, RLSR)]
    yield Claim(
        "RLS ends with about half the collisions",
        "it has at least 40% fewer than QRL and RLSR",
        f"{saved[0]:.0%} and {saved[1]:.0%}",
        all(share >= 0.4 for share in saved),
    )

    early = {
        agent: [
            fmean(run.episodes[n].outcome == "crash" for n in range(last)) for run in experiment.of(agent)
        ]
        for agent in (QRL, RLSR)
    }
    p = p_smaller(early[RLSR], early[QRL])
    yield Claim(
        "RLSR learns faster than QRL",
        f"it crashes less in the first {last}, p < 0.05",
        f"{fmean(early[RLSR]):.0%} against {fmean(early[QRL]):.0%}, {p_text(p)}",
        p < SIGNIFICANT,
    )
    p = 2 * min(p_smaller(rates[QRL], rates[RLSR]), p_smaller(rates[RLSR], rates[QRL]))
    yield Claim(
        "QRL and RLSR end with similar collisions",
        "a two-sided t-test gives p ≥ 0.05",
        f"{fmean(rates[QRL]):.0%} against {fmean(rates[RLSR]):.0%}, {p_text(p)}",
        p >= SIGNIFICANT,
    )
    limit = mean_of(experiment, QRL, "limit")
    slowness = [ratio(mean_of(experiment, agent, "steps"), limit) for agent in (QRL, RLSR)]
    yield Claim(
        "QRL and RLSR stay suboptimal",
        "both take over 1.2 times the limit",
        f"{slowness[0]:.1f} and {slowness[1]:.1f} times",
        all(times > 1.2 for times in slowness),
    )


def trained_supervisor(seed: int, episodes: int) -> TreeSupervisor:
    run = Run.start("crossing", RLS, seed=seed)
    run.train(episodes)
    loop = run.state.entrants[0].loop
    assert isinstance(loop, CrossingLoop) and isinstance(loop.supervisor, TreeSupervisor)
    return loop.supervisor


def leaf_claims(supervisors: Sequence[TreeSupervisor]) -> Iterator[Claim]:
    """The paper's Figure 7 (a) and (b): standing one cell before the first lane."""
    count = len(supervisors)
    agreeing = sum(_rated_good(supervisor, 1) == [-1, 0, 1] for supervisor in supervisors)
    says = "Standing by the lane as a slow car enters it, every action is good"
    yield Claim(says, "most final trees rate all three so", f"{agreeing} of {count}", 2 * agreeing > count)
    agreeing = sum(_rated_good(supervisor, 2) in ([-1], [0], [-1, 0]) for supervisor in supervisors)
    says = "With that car two cells away, speeding up is bad and waiting is good"
    yield Claim(says, "most final trees rate them so", f"{agreeing} of {count}", 2 * agreeing > count)


def _rated_good(supervisor: TreeSupervisor, other_distance: int) -> list[int]:
    view = View(11, 0, State(9, 0, 1, other_distance, 1), (), (-1, 0, 1))
    review = supervisor.review(view, 0, Dice(0))
    rated = zip(view.actions, review.certainties or (), strict=False)
    return [action for action, certainty in rated if review.accepts(certainty)]
