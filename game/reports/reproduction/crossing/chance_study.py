"""Foresight on roads with chance: our claims, the risk dial, and the honesty of its forecasts."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import inf
from pathlib import Path

from matplotlib.ticker import PercentFormatter, ScalarFormatter

from game.reports.data import write_csv
from game.reports.reproduction.bench import USUAL_SEEDS, Bench, Section
from game.reports.reproduction.claims import Claim, claims_table, mean_of, values_of
from game.reports.reproduction.crossing.aims import FEW_SEEDS, RULE, Target, aims_table, run_aims
from game.reports.reproduction.crossing.calibration import CRASH, LANE, STEPS_AHEAD, Bin, binned, forecasts
from game.reports.reproduction.crossing.roads import OURS, RLS
from game.reports.style import COLOURS, FAINT, INK, figure
from game.reports.tables import last_count
from learners.crossing.foresight.supervisor import Foresight
from learners.experiments import Experiment, estimate
from learners.experiments.workers import mapped

RISKS = {risk: f"{OURS}:risk={risk}" for risk in (0.002, 0.02, 0.06)}
DIAL = dict(sorted((RISKS | {Foresight().risk: OURS}).items()))
AIMS = (
    Target("wet", OURS, FEW_SEEDS, 6, 11.5),
    Target("erratic", OURS, FEW_SEEDS, 6, 13.5),
    Target("blind", OURS, FEW_SEEDS, 6, 11.5),
    Target("paper", f"{OURS}:sight=10", FEW_SEEDS, 6, 11.5),
    Target("sight-8", OURS, FEW_SEEDS, 15),
    Target("generated-chance", OURS, USUAL_SEEDS, 12, times_the_limit=2),
    Target("storm", OURS, USUAL_SEEDS, 8, 16),
    Target("storm", "rlsr+foresight", FEW_SEEDS, 10),
    *(Target("storm", agent, FEW_SEEDS) for agent in (*RISKS.values(), RLS)),
)
ENOUGH_FORECASTS = 100
"""A bin with fewer is neither shown nor judged."""


def section(bench: Bench) -> Section:
    found = run_aims(bench, AIMS, "short-sighted")
    storm = found["storm"]
    practice, seeds = max(storm.episodes // 3, 1), bench.scaled(FEW_SEEDS)
    checks = [(OURS, "storm", seed, practice) for seed in range(seeds)]
    bins = binned(chain.from_iterable(mapped(forecasts, checks, bench.jobs)))
    write_csv(bench.data / "calibration.csv", Bin._fields, bins)
    claims = list(_claims(found, bins))
    lane, crash = (
        ", ".join(f"{100 * one.chance:.1f} → {100 * one.share:.1f}" for one in _full(bins, event))
        for event in (LANE, CRASH)
    )
    text = f"""\
{aims_table(AIMS, found)}

{RULE}
`sight-8` is `paper` with `sight = 8`. `generated-chance` is `generated` with `slip` and each lane's `jitter`
from 0 to 0.2, and `sight` from 10 to 20.

{bench.figure("crossing-risk", plot_risk, storm)}

We also check `foresight`'s forecasts in `storm`, on {seeds} seeds, over {practice} episodes after as many
of practice. Each pair is *forecast → happened*, in percent, for a bin of {ENOUGH_FORECASTS} or more
similar forecasts.

- **{LANE}**, up to {STEPS_AHEAD} steps ahead: {lane}.
- **{CRASH}**, when a copy of the run takes it and then drives as safely as it can: {crash}.
  This forecast leaves out what the car will see on the way, so it errs towards caution.

{bench.figure("crossing-calibration", plot_calibration, bins)}

{claims_table(claims)}
"""
    ours, theirs = (mean_of(storm, agent, "crashes") for agent in (OURS, RLS))
    return Section(
        "Roads with chance",
        "`foresight` copes with slips, erratic cars and fog",
        f"{ours:.1f} crashes in `storm`, against {theirs:.1f} for `{RLS}`",
        [aim.holds(found) for aim in AIMS if aim.crashes] + [claim.holds for claim in claims],
        text,
    )


def _claims(found: dict[str, Experiment], bins: Sequence[Bin]) -> Iterator[Claim]:
    storm = found["storm"]
    strict = [
        Target(one.road, OURS, one.seeds, 4, 13 if one.road == "storm" else inf)
        for one in AIMS
        if one.agent == OURS
    ]
    missed = [f"`{aim.road}`" for aim in strict if not aim.holds(found)]
    yield Claim(
        f"Chance costs `{OURS}` next to nothing",
        "it meets an aim of 4 crashes on every road, and 13 steps in `storm`",
        f"missed on {', '.join(missed) or 'none'}",
        not missed,
    )
    crashes, steps = (
        [mean_of(storm, agent, measure) for agent in DIAL.values()] for measure in ("crashes", "steps")
    )
    trades = [a < b and c > d for (a, c), (b, d) in pairwise(zip(crashes, steps, strict=True))]
    yield Claim(
        "`risk` trades crashes against time",
        "each higher setting crashes more, and is quicker",
        f"{sum(trades)} of {len(trades)} do",
        all(trades),
    )
    for event, says in (
        (LANE, "Its forecasts of traffic are honest"),
        (CRASH, "Its forecasts of crashes are honest"),
    ):
        near = [abs(one.share - one.chance) <= one.chance / 5 + 0.005 for one in _full(bins, event)]
        test = "each bin is within a fifth of its forecast, plus half a point"
        yield Claim(says, test, f"{sum(near)} of {len(near)} are", bool(near) and all(near))


def plot_risk(storm: Experiment, path: Path) -> None:
    with figure(path, "The risk dial trades crashes against time, in the storm", 7.5, 4.6) as drawn:
        axes = drawn.subplots()
        lines = {OURS: {f"risk = {risk}": agent for risk, agent in DIAL.items()}, RLS: {RLS: RLS}}
        for colour, (name, agents) in zip(COLOURS, lines.items(), strict=False):
            steps, crashes = (
                [estimate(values_of(storm, agent, measure)) for agent in agents.values()]
                for measure in ("steps", "crashes")
            )
            xs, ys = [one.mean or 0 for one in steps], [one.mean or 0 for one in crashes]
            margins = [[one.margin or 0 for one in some] for some in (crashes, steps)]
            axes.errorbar(xs, ys, margins[0], margins[1], "o-", color=colour, elinewidth=1, label=name)
            for words, x, y in zip(agents, xs, ys, strict=True):
                axes.annotate(words, (x, y), (7, 6), textcoords="offset points", color=colour)
        axes.plot(
            mean_of(storm, OURS, "limit"), 0, "*", color=INK, markersize=13, clip_on=False, label="the limit"
        )
        axes.set_yscale("symlog", linthresh=10)
        axes.set_yticks([0, 2, 5, 10, 20, 50, 100, 200])
        axes.yaxis.set_major_formatter(ScalarFormatter())
        axes.margins(x=0.08)
        axes.set(
            xlabel=f"steps to cross, last {last_count(storm)}",
            ylabel="crashes (log scale above 10)",
            ylim=(0, None),
        )
        axes.legend(loc="lower right")


def plot_calibration(bins: Sequence[Bin], path: Path) -> None:
    with figure(path, "What foresight forecasts in the storm, and what happens", 9, 4.6) as drawn:
        for axes, title, most in zip(
            drawn.subplots(1, 2), ("All chances", "Small ones"), (1, 0.25), strict=True
        ):
            axes.plot([0, 1], [0, 1], color=FAINT, linewidth=1, label="An honest forecast")
            for colour, event, style in zip(COLOURS, (LANE, CRASH), ("o-", "s--"), strict=False):
                full = _full(bins, event)
                chances, shares = [one.chance for one in full], [one.share for one in full]
                axes.plot(chances, shares, style, color=colour, label=event)
            axes.set(
                title=title,
                xlabel="its forecast",
                ylabel="how often it happens",
                xlim=(0, most),
                ylim=(0, most),
            )
            for axis in axes.xaxis, axes.yaxis:
                axis.set_major_formatter(PercentFormatter(1, decimals=0))
        drawn.axes[0].legend(loc="upper left")


def _full(bins: Sequence[Bin], event: str) -> list[Bin]:
    return [one for one in bins if one.event == event and one.forecasts >= ENOUGH_FORECASTS]
