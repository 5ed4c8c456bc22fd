"""What a maze or scenario file holds, for `giveway check`."""

from msgspec import to_builtins

from sim.crossing.road import Lane, Road
from sim.maze.formats.drawing import Drawing
from sim.maze.layout import MazeScenario
from sim.scenarios import open_scenario

_TITLES = {
    "giveway": "A maze",
    "generated": "A generated maze (here from seed 0)",
    "cs50": "A CS50 maze",
    "micromouse": "A micromouse maze",
    "pacman": "A Pac-Man layout",
    "movingai": "A MovingAI map",
    "frozenlake": "A FrozenLake map",
    "csv": "A CSV maze",
}


def inspect_file(name_or_file: str, legend: str | None = None) -> dict[str, object]:
    """Plain data for JSON. Starts, exits and the shortest route are the file's own, never placed ones."""
    opened = open_scenario(name_or_file, legend=legend)
    if isinstance(opened.scenario, Road):
        facts = dict(to_builtins(opened.scenario))
        facts["lanes"] = list(facts.pop("lane"))
        return facts
    return _maze_facts(opened.scenario, opened.drawing)


def describe_file(name_or_file: str, legend: str | None = None) -> str:
    opened = open_scenario(name_or_file, legend=legend)
    scenario = opened.scenario
    lines = _road_lines(scenario) if isinstance(scenario, Road) else _maze_lines(scenario, opened.drawing)
    if scenario.episodes:
        lines.append(f"It runs for {_counted(scenario.episodes, 'episode')}.")
    return "\n".join(lines)


def _markers(scenario: MazeScenario, drawing: Drawing | None) -> tuple[int, int]:
    return (len(drawing.starts), len(drawing.exits)) if drawing else (1, len(scenario.maze.exits))


def _maze_facts(scenario: MazeScenario, drawing: Drawing | None) -> dict[str, object]:
    maze, (starts, exits) = scenario.maze, _markers(scenario, drawing)
    return {
        "world": "maze",
        "format": drawing.format if drawing else "generated",
        "width": maze.grid.width,
        "height": maze.grid.height,
        "starts": starts,
        "exits": exits,
        "shortest": maze.shortest if starts and exits else None,
        "changes": len(scenario.changes),
        "episodes": scenario.episodes,
        "notes": list(scenario.notes),
    }


def _maze_lines(scenario: MazeScenario, drawing: Drawing | None) -> list[str]:
    maze, (starts, exits) = scenario.maze, _markers(scenario, drawing)
    title = _TITLES[drawing.format if drawing else "generated"]
    lines = [
        f"{title} of {maze.grid.width}×{maze.grid.height} cells, "
        f"with {_counted(starts, 'start')} and {_counted(exits, 'exit')}.",
        *scenario.notes,
    ]
    if maze.shortest is not None:
        lines.append(f"The shortest route takes {_counted(maze.shortest, 'move')}.")
    if scenario.changes:
        first = min(change.after for change in scenario.changes)
        lines.append(f"It has {_counted(len(scenario.changes), 'scheduled change')}, from after try {first}.")
    return lines


def _road_lines(road: Road) -> list[str]:
    return [
        f"A crossing of {_counted(road.length, 'cell')}, with {_counted(len(road.lanes), 'lane')}.",
        f"Our car has a top speed of {road.max_speed}, changes speed by up to {road.max_change} "
        f"{'a step late' if road.delay else 'at once'}, "
        f"and stalls after {_counted(road.step_limit, 'step')}.",
        *map(_lane_line, road.lanes),
    ]


def _lane_line(lane: Lane) -> str:
    cars = "endless cars" if lane.cars == "endless" else _counted(lane.cars, "car")
    speeds, first, gaps = (f"{a} to {b}" if a < b else a for a, b in (lane.speeds, lane.first, lane.gaps))
    return (
        f"At {lane.at}: {cars} from the {lane.side}, speed {speeds}, the first {first} away, gaps of {gaps}."
    )


def _counted(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
