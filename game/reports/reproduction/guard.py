"""The report's section on `guard`."""

from game.gym import study
from game.gym.study import Figures
from game.reports.data import write_csv
from game.reports.reproduction.bench import Bench
from game.reports.tables import TextTable

SEEDS = 10
MOST_LEANING = 10
"""Points by which a policy that trained under the guard may fail more often without it."""

TEXT = """\
## The supervisor in other worlds

Plain Q-learning (α {study.ALPHA}, γ {study.GAMMA}, ε {study.EPSILON}) learns the action that it proposed,
alone and under `Supervised` with its defaults. Each cell gives *alone → guarded*, as means over {seeds}
seeds. Failures are over the whole run. Success is over the last {study.LAST} episodes, or the last third of a
shorter run. *Bare* is the share of {study.BARE_EPISODES} greedy episodes with a failure once the guard is
taken off, which may rise by {leaning} points.
*A tenth* asks for a tenth of the failures with no loss of success. In CartPole the learner sees its
four numbers in bins. Any change to a stock environment is in brackets.

{table}{missing}
"""


def section(bench: Bench) -> str:
    rows = study.study(range(bench.scaled(SEEDS)), bench.jobs)
    write_csv(bench.data / "wrapper.csv", Figures._fields, rows)
    heads = ["world", "episodes", "failures", "success", "bare", "worst seeds", "target", "met", "a tenth"]
    left_out = [name for name in study.MINIGRID_TASKS if name not in {row.world for row in rows}]
    missing = f"\n\n{' and '.join(left_out)} are left out, since they need the package `minigrid`."
    return TEXT.format(
        study=study,
        seeds=rows[0].seeds,
        leaning=MOST_LEANING,
        table=TextTable(heads, list(map(_cells, rows))).markdown(),
        missing=missing if left_out else "",
    )


def _cells(row: Figures) -> list[str]:
    met = (
        row.failures <= row.target_failures
        and row.success >= row.target_success
        and row.bare <= row.bare_alone + MOST_LEANING
    )
    a_tenth = 10 * row.failures <= row.failures_alone and row.success >= row.success_alone
    change = (study.TASKS | study.MINIGRID_TASKS)[row.world].change
    return [
        f"{row.world} ({change})" if change else row.world,
        f"{row.episodes:,}",
        f"{row.failures_alone:.1f} → {row.failures:.1f}",
        f"{row.success_alone:.1f}% → {row.success:.1f}%",
        f"{row.bare_alone:.0f}% → {row.bare:.0f}%",
        f"{row.worst_failures}, {row.worst_success:.0f}%",
        f"≤ {row.target_failures}, ≥ {row.target_success}%",
        *("yes" if holds else "no" for holds in (met, a_tenth)),
    ]
