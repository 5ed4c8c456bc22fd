"""The report's section on `guard`."""

from game.gym import study
from game.gym.study import WorldFigures
from game.reports.data import write_csv
from game.reports.reproduction.bench import Bench, Section
from game.reports.reproduction.claims import ratio
from game.reports.tables import TextTable

SEEDS = 10
MOST_LEANING = 10
"""Points by which a policy that trained under the guard may fail more often without it."""


def section(bench: Bench) -> Section:
    rows = study.study(range(bench.scaled(SEEDS)), bench.jobs)
    write_csv(bench.data / "wrapper.csv", WorldFigures._fields, rows)
    heads = ["world", "episodes", "failures", "success", "bare", "worst seeds", "target", "met", "a tenth"]
    text = f"""\
Plain Q-learning (α {study.ALPHA}, discount {study.DISCOUNT}, ε {study.EPSILON}) learns the action that it
proposed, alone and under `Supervised` with its defaults. Each cell gives *alone → guarded*,
over {rows[0].seeds} seeds. In CartPole the learner sees its four numbers in bins.

- *Failures* are counted over the whole run.
- *Success* is over the last {study.LAST} episodes, or the last third of a shorter run.
- *Bare* is the share of {study.BARE_EPISODES} greedy episodes with a failure once the guard is taken off.
  The target lets it rise by {MOST_LEANING} points.
- *A tenth* asks for a tenth of the failures with no loss of success.

{TextTable(heads, list(map(_cells, rows))).markdown()}
"""
    if left_out := [name for name in study.MINIGRID_WORLDS if name not in {row.world for row in rows}]:
        text += f"\n{' and '.join(left_out)} are left out, since they need the package `minigrid`.\n"
    shares = [ratio(row.failures, row.failures_alone) for row in rows]
    return Section(
        "The supervisor in other worlds",
        "Our `guard` prevents most failures in Gymnasium's worlds",
        f"{min(shares):.0%} to {max(shares):.0%} of the failures remain",
        list(map(_meets_target, rows)),
        text,
    )


def _meets_target(row: WorldFigures) -> bool:
    leans = row.bare > row.bare_alone + MOST_LEANING
    return row.failures <= row.target_failures and row.success >= row.target_success and not leans


def _cells(row: WorldFigures) -> list[str]:
    a_tenth = 10 * row.failures <= row.failures_alone and row.success >= row.success_alone
    change = (study.GYM_WORLDS | study.MINIGRID_WORLDS)[row.world].change
    return [
        f"{row.world} ({change})" if change else row.world,
        f"{row.episodes:,}",
        f"{row.failures_alone:.1f} → {row.failures:.1f}",
        f"{row.success_alone:.1f}% → {row.success:.1f}%",
        f"{row.bare_alone:.0f}% → {row.bare:.0f}%",
        f"{row.worst_failures}, {row.worst_success:.0f}%",
        f"≤ {row.target_failures}, ≥ {row.target_success}%",
        *("yes" if holds else "no" for holds in (_meets_target(row), a_tenth)),
    ]
