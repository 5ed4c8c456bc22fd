"""The part of the help that comes from the tables of agents and scenarios."""

from collections.abc import Mapping

from learners.agents import DRIVERS, ROBOTS, SHORT_NAMES, SUPERVISORS
from learners.learner import Learner
from sim.scenarios import BUILT_IN


def catalogue() -> str:
    """Every agent with its parameters, and every built-in scenario."""
    sections = {
        "An AGENT is DRIVER[+SUPERVISOR] at the crossing and a robot in the maze:": [
            "rls   quick+foresight   rlsr+tree:rigor=0.8   adaptive:epsilon=0.3,expected=last",
            "my_agent.py:MyDriver, for a learner of your own",
            *(f"{short} is short for {full}" for short, full in SHORT_NAMES.items()),
        ],
        "Drivers:": _learners(DRIVERS),
        "Supervisors:": _learners(SUPERVISORS),
        "Robots:": _learners(ROBOTS),
    }
    for world, scenarios in BUILT_IN.items():
        sections[f"Scenarios of the {world}:"] = [f"{name:14}{about}" for name, about in scenarios.items()]
    # A paragraph that starts with \b is not rewrapped.
    return "\n\n".join("\n  ".join([f"\b\n{title}", *lines]) for title, lines in sections.items())


def _learners(kinds: Mapping[str, type[Learner]]) -> list[str]:
    lines = []
    for name, kind in kinds.items():
        lines.append(f"{name:22}{kind.about}")
        for parameter in kind.parameters().values():
            symbol = f"{parameter.dial.symbol}: " if parameter.dial.symbol else ""
            setting = f"{parameter.name}={parameter.default}"
            lines.append(f"  {setting:19} {symbol}{parameter.dial.about} ({parameter.allowed})")
    return lines
