"""What `giveway check` says of a road."""

from msgspec import to_builtins

from sim.crossing.road import Lane, Road
from sim.words import counted


def road_facts(road: Road) -> dict[str, object]:
    facts = dict(to_builtins(road))
    facts["lanes"] = list(facts.pop("lane"))
    return facts


def road_lines(road: Road) -> list[str]:
    return [
        f"A crossing of {counted(road.length, 'cell')}, with {counted(len(road.lanes), 'lane', zero='no')}.",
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
