"""One table of agents on roads, each row with what we aim at."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from game.reports.reproduction.bench import Bench
from game.reports.reproduction.claims import verdict
from game.reports.reproduction.crossing.roads import compare_on
from game.reports.tables import TextTable, columns, measure_cells
from learners.experiments import Experiment, estimate, measured

FEW_SEEDS = 5
"""For rows whose effect is far larger than its noise."""
MOST_STALLS = 0.02
RULE = f"Every aim allows {MOST_STALLS:.0%} stalls, and holds only if the whole confidence interval meets it."


class Target(NamedTuple):
    """An agent on a road, and the most that it may take. A row with no `crashes` is only for comparison."""

    road: str
    agent: str
    seeds: int
    crashes: int | None = None
    steps: float = inf
    times_the_limit: float = inf

    def holds(self, found: Mapping[str, Experiment]) -> bool:
        """By the upper end of each interval, so that too few seeds fail an aim rather than flatter it."""
        values = measured(found[self.road].of(self.agent))
        paces = zip(values["steps"], values["limit"], strict=True)
        slowness = [steps / limit for steps, limit in paces if steps and limit]
        for figures, most in (
            (values["crashes"], self.crashes or 0),
            (values["stall_rate"], MOST_STALLS),
            (values["steps"], self.steps),
            (slowness, self.times_the_limit),
        ):
            mean, margin, _ = estimate(figures)
            if mean is None or mean + (margin or 0) > most:
                return False
        return True


def run_aims(bench: Bench, aims: Sequence[Target], paper_as: str) -> dict[str, Experiment]:
    """By road. `paper_as` names the data of the road `paper`, which several sections run on."""
    found = {}
    for road in dict.fromkeys(aim.road for aim in aims):
        agents = {aim.agent: aim.seeds for aim in aims if aim.road == road}
        found[road] = compare_on(bench, road, agents, paper_as if road == "paper" else road)
    return found


def aims_table(aims: Sequence[Target], found: Mapping[str, Experiment]) -> str:
    shown = [one for one in columns(found["paper"]) if one.name in ("crashes", "stall_rate", "steps")]
    rows = []
    for aim in aims:
        runs = found[aim.road].of(aim.agent)
        limit = estimate(run.scores["limit"] for run in runs).mean or inf
        most = {"crashes": aim.crashes, "steps": aim.steps, "× limit": aim.times_the_limit}
        wanted = ", ".join(f"{number} {unit}" for unit, number in most.items() if number != inf)
        judged = [wanted, verdict(aim.holds(found))] if aim.crashes else ["", ""]
        named = f"`{aim.road}`", f"`{aim.agent}`", str(len(runs))
        rows.append([*named, *measure_cells(shown, runs), f"{limit:.1f}", *judged])
    heads = ["road", "agent", "seeds", *(one.title for one in shown), "the limit", "aim: at most", "verdict"]
    return TextTable(heads, rows).markdown()
