"""`giveway agents`, and the few lines of names that end the help of other commands."""

import textwrap
from typing import Annotated

from typer import Argument

from game.cli.options import known_world
from learners.agents import SUPERVISOR
from learners.general.agents import AGENTS as GENERAL
from learners.learner import Learner
from learners.training.worlds import TASKS
from sim.worlds import WORLDS

HELP_WIDTH = 78
SYNTAX = """\
An AGENT is a learner of its world, and may add +SUPERVISOR. For example:
  quick+foresight   adaptive+guard   rlsr+tree:rigor=0.8   my_agent.py:MyDriver"""


def agents(
    world: Annotated[
        str | None, Argument(metavar="[WORLD]", callback=known_world, help="Default: every world.")
    ] = None,
) -> None:
    """List the agents with their parameters, and the built-in scenarios."""
    print(SYNTAX, "Each parameter is shown with its default.", sep="\n")
    for name in [world] if world else WORLDS:
        table = TASKS[name].agents
        for role, kinds in table.roles.items():
            print(f"\n{role.capitalize()}s of the {name}:")
            for called, kind in kinds.items():
                _describe(called, table.new(kind))
            for short, full in table.short_names.items() if role == table.actor else ():
                print(f"  {short:22}Short for {full}")
        print(f"\nScenarios of the {name}:")
        for scenario, about in WORLDS[name].built_in.items():
            print(f"  {scenario:22}{about}")


def names() -> str:
    """Of each world's agents and scenarios."""
    general = {"learners": [*GENERAL.roles["learner"]], "supervisors": [*GENERAL.roles[SUPERVISOR]]}
    sections = {"every world": general}
    for name, world in WORLDS.items():
        table = TASKS[name].agents
        sections[name] = {
            f"{role}s": [one for one in kinds if one not in shared]
            for (role, kinds), shared in zip(table.roles.items(), general.values(), strict=True)
        } | {"scenarios": list(world.built_in)}
        sections[name][f"{table.actor}s"] += table.short_names
    lines = [SYNTAX]
    for name, lists in sections.items():
        lines.append(f"{name}:")
        for title, listed in lists.items():
            lines += textwrap.wrap(
                " ".join(listed),
                HELP_WIDTH,
                initial_indent=f"  {title:13}",
                subsequent_indent=" " * 15,
                break_on_hyphens=False,
            )
    lines.append("`giveway agents [WORLD]` describes each, with its parameters and defaults.")
    return "\b\n" + "\n".join(lines)  # a paragraph that starts with \b is not rewrapped


def _describe(name: str, learner: Learner) -> None:
    print(f"  {name:22}{learner.about}")
    for parameter in learner.parameters().values():
        symbol = f"{parameter.dial.symbol}: " if parameter.dial.symbol else ""
        setting = f"{parameter.name}={getattr(learner, parameter.name)}"
        print(f"    {setting:19} {symbol}{parameter.dial.about} ({parameter.allowed})")
