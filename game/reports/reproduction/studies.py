"""Which agents are run where, and on how many seeds."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from learners.experiments import Comparison
from learners.training.maze.shifting import TUNED
from sim.crossing.road import Lane, Road
from sim.dice import Dice
from sim.scenarios import load_scenario
from sim.world import Scenario

PAPER_AGENTS = QRL, RLSR, RLS = "qrl", "rlsr", "rls"
OURS, OURS_ONE_CAR, OUR_DRIVER = "quick+foresight", "quick+foresight:sight=nearest", "quick"
OURS_UNBLURRED, RLSR_ONE_CAR = "quick+foresight:detail=6", "rlsr+foresight:sight=nearest"
OTHER_DRIVERS = ("qrl+foresight", "rlsr+foresight", "random+foresight")
OURS_SHORT_SIGHTED, OTHER_IN_STORM = "quick+foresight:sight=10", "rlsr+foresight"
RISKS = {risk: f"{OURS}:risk={risk}" for risk in (0.002, 0.02, 0.06)}
"""Other settings of the dial, which are tried in the storm."""
CHANCE_ROADS = ("wet", "erratic", "blind", "storm", "generated-chance", "sight-8")
SCOUT, INCURIOUS_SCOUT = "scout", "scout:curiosity=0"

PAPER_REPEATS = 3
USUAL_SEEDS = 20
"""The numbers of seeds below go with this one, and are scaled with it."""
WRAPPER_SEEDS = 10
FEW_SEEDS = 5
"""For the side studies whose effect is far larger than its noise."""
MAZE_SEEDS = {5: (200,) * 5, 20: (200,) * 5, 100: (10, 60, 4, 10, 10)}
"""For each size and each robot. Adoption is the noisiest figure, so `scout` gets the most of the largest."""


def scaled(count: int, seeds: int) -> int:
    return max(count * seeds // USUAL_SEEDS, 2)


def studies(
    seeds: int, episodes: int | None = None, sizes: Sequence[int] = tuple(TUNED)
) -> dict[str, Comparison]:
    """By the name of the scenario. `episodes` shortens the crossings."""

    def study(
        world: str, name: str, agents: dict[str, int], make: Callable[[int], Scenario] | None = None
    ) -> Comparison:
        counts = {agent: scaled(count, seeds) for agent, count in agents.items()}
        span, length = range(max(counts.values())), episodes if world == "crossing" else None
        return Comparison(
            world, *agents, scenario=name, seeds=span, episodes=length, make=make, fewer_seeds=counts
        )

    on_paper = dict.fromkeys((*PAPER_AGENTS, OURS, OUR_DRIVER), USUAL_SEEDS)
    on_paper |= dict.fromkeys((*OTHER_DRIVERS, OURS_UNBLURRED, OURS_ONE_CAR, RLSR_ONE_CAR), FEW_SEEDS)
    on_paper[OURS_SHORT_SIGHTED] = FEW_SEEDS
    comparisons = [
        study("crossing", "paper", on_paper),
        study("crossing", "rush", {RLS: USUAL_SEEDS // 2, OURS: USUAL_SEEDS}),
        study("crossing", "generated", {OURS: USUAL_SEEDS}, generated_road),
    ]
    for name in CHANCE_ROADS:
        others = (*RISKS.values(), OTHER_IN_STORM) if name == "storm" else ()
        agents = {RLS: FEW_SEEDS, OURS: USUAL_SEEDS} | dict.fromkeys(others, FEW_SEEDS)
        comparisons.append(study("crossing", name, agents, MADE_ROADS.get(name)))
    for size in sizes:
        robots = INCURIOUS_SCOUT, SCOUT, *(TUNED[size][name] for name in ("dyna", "q", "adaptive"))
        counts = dict(zip(robots, MAZE_SEEDS[size], strict=True))
        comparisons.append(study("maze", f"shifting-{size}", counts))
    return {comparison.name: comparison for comparison in comparisons}


def generated_road(seed: int) -> Road:
    """1 to 7 lanes, endless or not, gaps of 3 or more, top speeds 2 to 4, and either delay and change."""
    dice = Dice.seeded("generated road", seed)
    at, lanes = dice.between(6, 12), []
    for _ in range(dice.between(1, 7)):
        gap = dice.between(3, 5)
        lanes.append(
            Lane(
                at,
                "top" if dice.random() < 0.5 else "bottom",
                "endless" if dice.random() < 0.25 else dice.between(3, 9),
                speeds=(1, dice.between(2, 4)),
                gaps=(gap, gap + dice.between(3, 6)),
            )
        )
        at += dice.pick((1, 1, 2))
    return Road(
        tuple(lanes),
        length=at + dice.between(2, 6),
        max_speed=dice.between(2, 4),
        max_change=dice.between(1, 2),
        delay=1 if dice.random() < 0.5 else 0,
    )


def generated_chance_road(seed: int) -> Road:
    """The generated road with `slip` and each lane's `jitter` up to 0.2, and `sight` from 10 to 20."""
    road, dice = generated_road(seed), Dice.seeded("generated chance", seed)
    lanes = tuple(replace(lane, jitter=dice.between(0, 20) / 100) for lane in road.lanes)
    return replace(road, lanes=lanes, slip=dice.between(0, 20) / 100, sight=dice.between(10, 20))


def short_sighted_road(seed: int) -> Road:
    """The paper's, on which a fast car can come from out of sight sooner than we can cross."""
    paper = load_scenario("paper")
    assert isinstance(paper, Road)
    return replace(paper, sight=8)


MADE_ROADS = {
    "generated": generated_road,
    "generated-chance": generated_chance_road,
    "sight-8": short_sighted_road,
}
"""The studies' roads that are not built in."""
