"""The studies' roads that are not built in, and a comparison on any road."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.reports.data import write_episodes
from game.reports.reproduction.bench import Bench
from learners.experiments import Experiment
from sim.crossing.road import Lane, Road
from sim.dice import Dice
from sim.files import write_atomically
from sim.scenario_file import scenario_text
from sim.scenarios import load_scenario

RLS, OURS = "rls", "quick+foresight"


def generated_road(seed: int) -> Road:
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
FILE_NAMES = {"generated": "road", "generated-chance": "chance-road"}
"""Of those that differ from seed to seed."""


def compare_on(bench: Bench, road: str, agents: Mapping[str, int], name: str | None = None) -> Experiment:
    """With every crossing, and every generated road, kept as data."""
    experiment = bench.compare("crossing", road, agents, MADE_ROADS.get(road), name)
    write_episodes(experiment, bench.data / f"episodes-{name or road}.csv")
    for result in experiment.fullest if road in FILE_NAMES else ():
        text = scenario_text(MADE_ROADS[road](result.seed))
        write_atomically(bench.data / f"{FILE_NAMES[road]}-{result.seed}.toml", text.encode())
    return experiment
