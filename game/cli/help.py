"""The part of the help that comes from the tables of agents and scenarios."""

from collections.abc import Mapping

from learners.learner import Learner
from learners.training.worlds import TASKS
from sim.worlds import WORLDS


def catalogue() -> str:
    """Every agent with its parameters, and every built-in scenario."""
    sections = {
        "An AGENT is a learner of its world, and then +SUPERVISOR if that world has any:": [
            "rls   quick+foresight   rlsr+tree:rigor=0.8   adaptive:epsilon=0.3,expected=last",
            "my_agent.py:MyDriver, for a learner of your own",
            *(
                f"{short} is short for {full}"
                for task in TASKS.values()
                for short, full in task.agents.short_names.items()
            ),
        ]
    }
    for name, world in WORLDS.items():
        for role, kinds in TASKS[name].agents.roles.items():
            sections[f"{role.capitalize()}s of the {name}:"] = _learners(kinds)
        sections[f"Scenarios of the {name}:"] = [f"{one:14}{about}" for one, about in world.built_in.items()]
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
