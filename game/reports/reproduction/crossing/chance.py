"""Roads with chance: our claims, the risk dial, and the honesty of foresight's forecasts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from matplotlib.ticker import PercentFormatter, ScalarFormatter

from game.reports.reproduction.claims import Claim, mean_of, values_of
from game.reports.reproduction.crossing.calibration import CRASH, LANE, Bin
from game.reports.reproduction.crossing.claims import safe
from game.reports.reproduction.studies import (
    CHANCE_ROADS,
    OTHER_IN_STORM,
    OURS,
    OURS_SHORT_SIGHTED,
    RISKS,
    RLS,
)
from game.reports.style import COLOURS, FAINT, INK, figure
from game.reports.tables import TextTable, last_count
from learners.crossing.foresight.supervisor import Foresight
from learners.experiments import Experiment, estimate

AIMS: dict[str, tuple[int, float | None, float | None]] = {
    "wet": (6, None, 11.5),
    "erratic": (6, None, 13.5),
    "blind": (6, None, 11.5),
    "storm": (8, None, 16),
    "generated-chance": (12, 2, None),
    "sight-8": (15, None, None),
}
"""The most crashes, multiples of the limit, and steps."""
DIAL = dict(sorted((RISKS | {Foresight().risk: OURS}).items()))
ENOUGH_FORECASTS = 100
"""A bin with fewer is neither drawn nor judged."""


def claims(found: dict[str, Experiment], bins: Sequence[Bin]) -> Iterator[Claim]:
    for name, aim in AIMS.items():
        yield safe(found[name], OURS, f"`{OURS}` copes with `{name}`", *aim)
    storm = found["storm"]
    crashes = {name: mean_of(found[name], OURS, "crashes") for name in CHANCE_ROADS}
    worst, steps = max(crashes, key=crashes.__getitem__), mean_of(storm, OURS, "steps")
    yield Claim(
        "Chance costs it next to nothing",
        "at most 4 crashes on every road, and 13 steps in `storm`",
        f"{crashes[worst]:.1f} crashes on `{worst}`, and {steps:.1f} steps",
        crashes[worst] <= 4 and steps <= 13,
    )
    yield safe(storm, OTHER_IN_STORM, f"`{OTHER_IN_STORM}` is safe in `storm` too", 10)
    yield safe(
        found["paper"],
        OURS_SHORT_SIGHTED,
        f"`{OURS_SHORT_SIGHTED}` takes `paper` for `blind`",
        *AIMS["blind"],
    )

    crash_counts, times = (
        [mean_of(storm, agent, measure) for agent in DIAL.values()] for measure in ("crashes", "steps")
    )
    yield Claim(
        "`risk` trades crashes against time",
        "each higher setting crashes more, and is quicker",
        f"{crash_counts[0]:.1f} to {crash_counts[-1]:.1f} crashes, {times[0]:.1f} to {times[-1]:.1f} steps",
        all(a < b for a, b in pairwise(crash_counts)) and all(a > b for a, b in pairwise(times)),
    )
    for event, says in {
        LANE: "Its forecasts of the traffic are honest",
        CRASH: "So is each action's chance",
    }.items():
        full = _full(bins, event) or [Bin(event, 0, float("nan"), float("nan"))]
        tenth = min(full, key=lambda one: abs(one.chance - 0.1))
        off = sum(not abs(one.share - one.chance) <= one.chance / 5 + 0.005 for one in full)
        yield Claim(
            says,
            f"each bin of {ENOUGH_FORECASTS} or more is within a fifth of its chance, plus half a point",
            f"{off} of {len(full)} bins are not; what it calls {tenth.chance:.1%} happens {tenth.share:.1%}",
            not off,
        )


def calibration_table(bins: Sequence[Bin]) -> TextTable:
    rows = [[one.event, f"{one.forecasts:,}", f"{one.chance:.1%}", f"{one.share:.1%}"] for one in bins]
    return TextTable(["event", "forecasts", "their mean chance", "it happened"], rows)


def plot_risk(storm: Experiment, path: Path) -> None:
    with figure(path, "The risk dial trades crashes against time, in the storm", 7.5, 4.6) as drawn:
        axes = drawn.subplots()
        lines = {
            "quick+foresight": {f"risk = {risk}": agent for risk, agent in DIAL.items()},
            RLS: {RLS: RLS},
        }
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
        for axes, (title, most) in zip(
            drawn.subplots(1, 2), {"All chances": 1, "Small ones": 0.25}.items(), strict=True
        ):
            axes.plot([0, 1], [0, 1], color=FAINT, linewidth=1, label="An honest forecast")
            for colour, event, style in zip(COLOURS, (LANE, CRASH), ("o-", "s--"), strict=False):
                full = _full(bins, event)
                axes.plot(
                    [one.chance for one in full],
                    [one.share for one in full],
                    style,
                    color=colour,
                    label=event,
                )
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
