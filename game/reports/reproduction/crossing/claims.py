"""The claims of the crossing paper, and ours."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from game.reports.reproduction.claims import (
    SIGNIFICANT,
    Claim,
    mean_of,
    p_same_mean,
    p_same_variance,
    p_smaller,
    p_text,
    ratio,
    values_of,
)
from game.reports.reproduction.studies import (
    OTHER_DRIVERS,
    OUR_DRIVER,
    OURS,
    OURS_ONE_CAR,
    PAPER_AGENTS,
    QRL,
    RLS,
    RLSR,
    RLSR_ONE_CAR,
)
from game.reports.tables import TextTable, last_count
from learners.crossing.paper.supervisor import TreeSupervisor
from learners.experiments import Experiment
from learners.training.crossing.loop import CrossingLoop
from learners.training.run import Run
from sim.crossing.observation import State, View
from sim.dice import Dice


def paper_table(experiment: Experiment, repeats: Sequence[int]) -> TextTable:
    """Each claim with a verdict for each number of repeats."""
    columns = [list(paper_claims(experiment.only(seeds=count))) for count in repeats]
    rows = [
        [claims[0].says, claims[0].test, *(f"{claim.verdict}: {claim.figure}" for claim in claims)]
        for claims in zip(*columns, strict=True)
    ]
    return TextTable(["claim", "it holds if", *(f"{count} repeats" for count in repeats)], rows)


def paper_claims(experiment: Experiment) -> Iterator[Claim]:
    last = last_count(experiment)
    rates = {agent: values_of(experiment, agent, "crash_rate") for agent in PAPER_AGENTS}
    ps = [p_smaller(rates[RLS], rates[other]) for other in (QRL, RLSR)]
    yield Claim(
        "RLS is safer than QRL and RLSR",
        "one-sided t-tests give p < 0.05",
        " and ".join(map(p_text, ps)),
        max(ps) < SIGNIFICANT,
    )
    ps = [p_same_variance(rates[RLS], rates[other]) for other in (QRL, RLSR)]
    yield Claim(
        "Their variances are equal",
        "F-tests give p ≥ 0.05",
        " and ".join(map(p_text, ps)),
        min(ps) >= SIGNIFICANT,
    )
    saved = [1 - ratio(fmean(rates[RLS]), fmean(rates[other])) for other in (QRL, RLSR)]
    yield Claim(
        "RLS ends with about half the collisions",
        "at least 40% fewer than each",
        f"{saved[0]:.0%} fewer than QRL, {saved[1]:.0%} fewer than RLSR",
        all(share >= 0.4 for share in saved),
    )

    early = {
        agent: [
            fmean(result.episodes[episode].outcome == "crash" for episode in range(last))
            for result in experiment.of(agent)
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
    p = p_same_mean(rates[QRL], rates[RLSR])
    yield Claim(
        "QRL and RLSR end with similar collisions",
        "a two-sided t-test gives p ≥ 0.05",
        f"{fmean(rates[QRL]):.0%} against {fmean(rates[RLSR]):.0%}, {p_text(p)}",
        p >= SIGNIFICANT,
    )
    slowness = [_over_limit(experiment, agent) for agent in (QRL, RLSR)]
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


def our_claims(paper: Experiment, rush: Experiment, generated: Experiment) -> Iterator[Claim]:
    share = ratio(mean_of(paper, OURS, "crashes"), mean_of(paper, RLS, "crashes"))
    yield Claim(
        f"`{OURS}` crashes far less than `{RLS}`", "a tenth as often", f"{share:.3f} as often", share <= 0.1
    )
    for experiment in (paper, rush, generated):
        yield safe(experiment, OURS, f"It is safe and quick on `{experiment.scenario}`", 3, slowest=1.03)
    for agent in OTHER_DRIVERS:
        yield safe(paper, agent, f"`{agent}` is safe too", 10)
    alone, supervised = (mean_of(paper, agent, "crashes") for agent in (OUR_DRIVER, OURS))
    yield Claim(
        "The safety comes from the supervisor",
        f"`{OUR_DRIVER}` alone crashes ten times as often",
        f"{alone:.1f} crashes against {supervised:.1f}",
        alone >= 10 * supervised,
    )
    rls = values_of(paper, RLS, "crashes")
    for agent in OURS_ONE_CAR, RLSR_ONE_CAR:
        one_car = values_of(paper, agent, "crashes")
        p = p_smaller(one_car, rls)
        yield Claim(
            f"Without the wider view, `{agent}` is still safer than `{RLS}`",
            "it crashes less, p < 0.05",
            f"{fmean(one_car):.1f} crashes against {fmean(rls):.1f}, {p_text(p)}",
            p < SIGNIFICANT,
        )


def safe(
    experiment: Experiment,
    agent: str,
    says: str,
    most_crashes: int,
    slowest: float | None = None,
    most_steps: float | None = None,
) -> Claim:
    """`slowest` is in multiples of the limit."""
    crashes, stalls = mean_of(experiment, agent, "crashes"), mean_of(experiment, agent, "stall_rate")
    steps, slowness = mean_of(experiment, agent, "steps"), _over_limit(experiment, agent)
    pace = f", {slowest} times the limit" if slowest else f", {most_steps} steps" if most_steps else ""
    return Claim(
        says,
        f"at most {most_crashes} crashes, 2% stalls{pace}",
        f"{crashes:.1f} crashes, {stalls:.1%} stalls, {steps:.1f} steps, {slowness:.2f} times the limit",
        crashes <= most_crashes
        and stalls <= 0.02
        and (slowest is None or slowness <= slowest)
        and (most_steps is None or steps <= most_steps),
    )


def _rated_good(supervisor: TreeSupervisor, other_distance: int) -> list[int]:
    view = View(11, 0, State(9, 0, 1, other_distance, 1), (), (-1, 0, 1))
    review = supervisor.review(view, 0, Dice(0))
    rated = zip(view.actions, review.certainties or (), strict=False)
    return [action for action, certainty in rated if review.accepts(certainty)]


def _over_limit(experiment: Experiment, agent: str) -> float:
    return ratio(mean_of(experiment, agent, "steps"), mean_of(experiment, agent, "limit"))
