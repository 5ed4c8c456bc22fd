"""What a maze or scenario file holds, for `giveway check`. Each world says it of its own."""

from sim.scenarios import open_scenario
from sim.words import counted
from sim.worlds import world_of


def inspect_file(name_or_file: str, legend: str | None = None, world: str | None = None) -> dict[str, object]:
    """Plain data for JSON."""
    opened = open_scenario(name_or_file, 0, world, legend)
    return world_of(opened.scenario).facts(opened) | {"reading": list(opened.reading)}


def describe_file(name_or_file: str, legend: str | None = None, world: str | None = None) -> str:
    opened = open_scenario(name_or_file, 0, world, legend)
    scenario = opened.scenario
    lines = world_of(scenario).summary(opened)
    if scenario.episodes:
        lines.append(f"It runs for {counted(scenario.episodes, 'episode')}.")
    return "\n".join(lines)
