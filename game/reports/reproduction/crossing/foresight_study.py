"""Our own agent on roads without chance, beside the paper's."""

from collections.abc import Iterator

from msgspec import structs

from game.reports.curves import plot_curves
from game.reports.reproduction.bench import USUAL_SEEDS, Bench, Section
from game.reports.reproduction.claims import (
    SIGNIFICANT,
    Claim,
    claims_table,
    mean_of,
    p_smaller,
    p_text,
    ratio,
    values_of,
)
from game.reports.reproduction.crossing.aims import FEW_SEEDS, RULE, Target, aims_table, run_aims
from game.reports.reproduction.crossing.roads import OURS, RLS
from learners.experiments import Experiment

OUR_DRIVER = "quick"
ONE_CAR = f"{OURS}:sight=nearest", "rlsr+foresight:sight=nearest"
AIMS = (
    Target("paper", OURS, USUAL_SEEDS, 3, times_the_limit=1.03),
    *(Target("paper", f"{driver}+foresight", FEW_SEEDS, 10) for driver in ("qrl", "rlsr", "random")),
    Target("paper", OUR_DRIVER, USUAL_SEEDS),
    *(Target("paper", agent, FEW_SEEDS) for agent in (f"{OURS}:detail=6", *ONE_CAR)),
    Target("rush", RLS, FEW_SEEDS),
    Target("rush", OURS, FEW_SEEDS, 3, times_the_limit=1.03),
    Target("generated", OURS, USUAL_SEEDS, 3, times_the_limit=1.03),
)


def section(bench: Bench) -> Section:
    """It follows the paper's section, and takes that one's runs."""
    found = run_aims(bench, AIMS, "paper-foresight")
    paper = structs.replace(found["paper"], results=bench.found["paper"].results + found["paper"].results)
    claims = list(_claims(paper))
    text = f"""\
`foresight` has two things that the paper's supervisor lacks. It blurs its features, so that one crash stands
for all that are like it, and `detail=6` takes that away. It also sees all the traffic, and `sight=nearest`
leaves it the paper's one car.

{aims_table(AIMS, found)}

{RULE}
On `generated` each seed has its own road: 1 to 7 lanes, some endless, gaps of 3 or more, top speeds of
2 to 4, `delay` 0 or 1, and `max_change` 1 or 2.

{claims_table(claims)}

{bench.figure("crossing-ours", plot_curves, paper.only(RLS, OUR_DRIVER, ONE_CAR[0], OURS))}

{bench.figure("crossing-rush", plot_curves, found["rush"])}
"""
    ours, theirs = (
        f"{mean_of(paper, agent, 'crashes'):.1f} crashes and {mean_of(paper, agent, 'steps'):.1f} steps"
        for agent in (OURS, RLS)
    )
    return Section(
        "Foresight",
        f"Our `{OURS}` is far safer than `{RLS}`, and as quick as possible",
        f"{ours}, against {theirs}",
        [aim.holds(found) for aim in AIMS if aim.crashes] + [claim.holds for claim in claims],
        text,
    )


def _claims(paper: Experiment) -> Iterator[Claim]:
    for says, rival in (
        (f"`{OURS}` is far safer than `{RLS}`", RLS),
        ("The safety comes from the supervisor", OUR_DRIVER),
    ):
        share = ratio(mean_of(paper, OURS, "crashes"), mean_of(paper, rival, "crashes"))
        yield Claim(says, f"it has at most a tenth of the crashes of `{rival}`", f"{share:.1%}", share <= 0.1)
    for agent in ONE_CAR:
        p = p_smaller(values_of(paper, agent, "crashes"), values_of(paper, RLS, "crashes"))
        yield Claim(
            f"`{agent}` is safer than `{RLS}`", "it crashes less, p < 0.05", p_text(p), p < SIGNIFICANT
        )
