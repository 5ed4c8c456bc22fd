"""Foresight on roads with chance."""

from itertools import chain

from game.reports.data import write_csv
from game.reports.reproduction.bench import FEW_SEEDS, USUAL_SEEDS, Bench, table
from game.reports.reproduction.claims import claims_table
from game.reports.reproduction.crossing import calibration, chance
from game.reports.reproduction.crossing.roads import compare_on
from game.reports.reproduction.studies import (
    CHANCE_ROADS,
    OTHER_IN_STORM,
    OURS,
    OURS_SHORT_SIGHTED,
    RISKS,
    RLS,
)
from learners.experiments.workers import mapped

TEXT = """\
## Roads with chance

{chance_roads}

`generated-chance` is each seed's generated road, with `slip` and each lane's `jitter` from 0 to 0.2, and
`sight` from 10 to 20. `sight-8` is `paper` with `sight = 8`. The limit knows every draw.

{risk_figure}

These are `foresight`'s forecasts in `storm`, on {calibration_seeds} seeds,
over {calibration_episodes} episodes after as many of practice. A lane is forecast up to {steps_ahead} steps
ahead. An action is tried on a copy of the run, which then drives as safely as it can. An action's chance
leaves out what the car will see in the meantime, so it errs towards caution.

{calibration}

{calibration_figure}

{chance_claims}
"""


def section(bench: Bench) -> str:
    found = {}
    for name in CHANCE_ROADS:
        others = (*RISKS.values(), OTHER_IN_STORM) if name == "storm" else ()
        agents = {RLS: FEW_SEEDS, OURS: USUAL_SEEDS} | dict.fromkeys(others, FEW_SEEDS)
        found[name] = compare_on(bench, name, agents)
    found["paper"] = compare_on(bench, "paper", {OURS_SHORT_SIGHTED: FEW_SEEDS}, "short-sighted")

    practice = max(len(found["storm"].runs[0].episodes) // 3, 1)
    checks = [(OURS, "storm", seed, practice) for seed in range(bench.scaled(FEW_SEEDS))]
    bins = calibration.binned(chain.from_iterable(mapped(calibration.forecasts, checks, bench.jobs)))
    write_csv(bench.data / "calibration.csv", calibration.Bin._fields, bins)
    return TEXT.format(
        chance_roads="\n\n".join(map(table, found.values())),
        risk_figure=bench.figure("crossing-risk", chance.plot_risk, found["storm"]),
        calibration_seeds=len(checks),
        calibration_episodes=practice,
        steps_ahead=calibration.STEPS_AHEAD,
        calibration=chance.calibration_table(bins).markdown(),
        calibration_figure=bench.figure("crossing-calibration", chance.plot_calibration, bins),
        chance_claims=claims_table(chance.claims(found, bins)).markdown(),
    )
