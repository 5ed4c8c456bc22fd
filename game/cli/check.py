"""`giveway check`: what a file holds, or what is wrong with it."""

from json import dumps
from typing import Annotated

from typer import Argument

from game.cli.options import JsonOption, LegendOption


def check(
    file: Annotated[str, Argument(metavar="FILE", help="A maze file, a scenario file or a built-in name.")],
    legend: LegendOption = None,
    json: JsonOption = False,
) -> None:
    """Say what a maze or scenario file holds, or what is wrong with it."""
    from sim.inspection import describe_file, inspect_file

    print(dumps(inspect_file(file, legend)) if json else describe_file(file, legend))
