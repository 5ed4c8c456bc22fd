"""What a maze or scenario file holds, for `giveway check`. Each world says it of its own."""

from sim.crossing.inspection import road_facts, road_lines
from sim.crossing.road import Road
from sim.maze.inspection import maze_facts, maze_summary
from sim.scenarios import open_scenario
from sim.words import counted


def inspect_file(name_or_file: str, legend: str | None = None) -> dict[str, object]:
    """Plain data for JSON."""
    opened = open_scenario(name_or_file, legend=legend)
    scenario = opened.scenario
    return road_facts(scenario) if isinstance(scenario, Road) else maze_facts(scenario, opened.drawing)


def describe_file(name_or_file: str, legend: str | None = None) -> str:
    opened = open_scenario(name_or_file, legend=legend)
    scenario = opened.scenario
    lines = road_lines(scenario) if isinstance(scenario, Road) else maze_summary(scenario, opened.drawing)
    if scenario.episodes:
        lines.append(f"It runs for {counted(scenario.episodes, 'episode')}.")
    return "\n".join(lines)
