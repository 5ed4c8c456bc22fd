"""What a `scout` saved in format 1 knew, in today's fields."""

from typing import Any

from msgspec import convert, msgpack, structs

from learners.maze.map import Destination, Map, Place
from learners.maze.records import Way
from sim.maze.observation import OPPOSITE


def scout_from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Its map had each junction's open `sides`, and `links` for every walked way, however short."""
    old = fields["map"]
    links = convert(old["links"], dict[Way, Destination])
    chart = Map(looped=old["looped"], clock=old["clock"], corrections=old["corrections"])
    for cell, sides in old["sides"].items():
        chart.places[cell] = Place(tuple(side for side in OPPOSITE.values() if side not in sides), 0)
        chart.ways_seen += len(sides)
    for (cell, _), link in links.items():
        for visited in (cell, link.cell) if link.heading else (cell,):
            chart.places[visited].seen = max(chart.places[visited].seen, link.checked)
    for way, link in links.items():
        next_door = chart.destination(way)
        if not next_door or structs.replace(next_door, checked=link.checked) != link:
            chart.corridors[way] = link
    ways = (way for cell in chart.places for way in chart.onward(cell, None))
    chart.untried = {way: True for way in ways if not chart.destination(way)}
    return fields | {"map": msgpack.decode(msgpack.encode(chart))}
