"""The crossing, as the table of worlds lists it: its scenario files, and what `check` says of them."""

from itertools import pairwise

from msgspec import structs, to_builtins

from sim.crossing.road import Lane, Road
from sim.errors import InputError
from sim.toml_structs import Settings, built, setting_lines
from sim.words import counted
from sim.world import Opened, World


class CrossingDefinition(World[Road]):
    scenario_type = Road
    built_in = {
        "paper": "The paper's crossing: three lanes of seven cars",
        "rush": "Endless traffic, so waiting it out does not work",
        "boulevard": "Seven lanes, from both sides",
        "wet": "The pedals slip one time in ten",
        "erratic": "Cross cars speed up and slow down",
        "blind": "Cross cars are hidden until ten cells away",
        "storm": "Wet, erratic and blind at once",
    }

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[Road]:
        road = built(Road, settings)
        for number, lane in enumerate(road.lanes, 1):
            if lane.at > road.length:
                raise InputError(
                    f"[[lane]] number {number}: at = {lane.at} is past the end of the road, whose length "
                    f"is {road.length}. Move the lane, or raise length."
                )
            for key, (low, high) in {"speeds": lane.speeds, "first": lane.first, "gaps": lane.gaps}.items():
                if low > high:
                    raise InputError(
                        f"[[lane]] number {number}: {key} = {[low, high]} is reversed. Write {[high, low]}."
                    )
        lanes = sorted(road.lanes, key=lambda lane: lane.at)
        for lane, following in pairwise(lanes):
            if lane.at == following.at:
                raise InputError(f"Two lanes have at = {lane.at}. Give each lane a place of its own.")
        return Opened(structs.replace(road, lanes=tuple(lanes)))

    def paragraphs(self, scenario: Road) -> list[list[str]]:
        lanes = (["[[lane]]", *setting_lines(lane)] for lane in scenario.lanes)
        return [['world = "crossing"', *setting_lines(scenario, but="lane")], *lanes]

    def facts(self, opened: Opened[Road]) -> dict[str, object]:
        facts = dict(to_builtins(opened.scenario))
        facts["lanes"] = list(facts.pop("lane"))
        return facts

    def summary(self, opened: Opened[Road]) -> list[str]:
        road = opened.scenario
        lanes = counted(len(road.lanes), "lane", zero="no")
        return [
            f"A crossing of {counted(road.length, 'cell')}, with {lanes}.",
            f"Our car has a top speed of {road.max_speed}, changes speed by up to {road.max_change} "
            f"{'a step late' if road.delay else 'at once'}, "
            f"and stalls after {counted(road.step_limit, 'step')}.",
            *([f"Its pedals slip in {_percent(road.slip)} of steps."] if road.slip else []),
            *([f"Cross cars are hidden until {counted(road.sight, 'cell')} away."] if road.sight else []),
            *map(_lane_line, road.lanes),
        ]


def _lane_line(lane: Lane) -> str:
    cars = "endless cars" if lane.cars == "endless" else counted(lane.cars, "car", zero="no")
    speeds, first, gaps = (f"{a} to {b}" if a < b else a for a, b in (lane.speeds, lane.first, lane.gaps))
    jitter = f" A car may change speed in {_percent(lane.jitter)} of steps." if lane.jitter else ""
    return (
        f"At {lane.at}: {cars} from the {lane.side}, speed {speeds}, the first {first} away, gaps of {gaps}."
        + jitter
    )


def _percent(chance: float) -> str:
    return f"{chance * 100:g}%"
