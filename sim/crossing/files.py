"""A crossing's part of a scenario file."""

from itertools import pairwise

from msgspec import structs

from sim.crossing.road import Road
from sim.errors import InputError
from sim.toml_structs import Settings, built, setting_lines


def road_blocks(road: Road) -> list[list[str]]:
    """The lines of a file that reads back as this road, in paragraphs."""
    lanes = (["[[lane]]", *setting_lines(lane)] for lane in road.lanes)
    return [['world = "crossing"', *setting_lines(road, but="lane")], *lanes]


def read_road(settings: Settings) -> Road:
    road = built(Road, settings)
    for number, lane in enumerate(road.lanes, 1):
        if lane.at > road.length:
            raise InputError(
                f"[[lane]] number {number}: at = {lane.at} is past the end of the road, whose length is "
                f"{road.length}. Move the lane, or raise length."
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
    return structs.replace(road, lanes=tuple(lanes))
