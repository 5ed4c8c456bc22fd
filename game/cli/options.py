"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from sim.errors import InputError
from sim.worlds import WORLDS

MOST_SEED = 10**18
MOST_JOBS = 1024


def known_world(typed: str | None) -> str | None:
    if typed is not None and typed.lower() not in WORLDS:
        raise BadParameter(f"{typed!r} is not one of {', '.join(map(repr, WORLDS))}")
    return typed and typed.lower()


WorldArgument = Annotated[
    str | None,
    Argument(metavar="WORLD", callback=known_world, help=f"{' or '.join(WORLDS)}. Not needed with --resume."),
]
AgentsArgument = Annotated[
    list[str] | None,
    Argument(metavar="AGENT", help="Listed below. Default: the scenario's usual one."),
]
ScenarioOption = Annotated[
    str | None,
    Option(
        "--scenario",
        metavar="NAME_OR_FILE",
        help="A built-in scenario, a scenario file or a map; for the gym also an id, MODULE:ID or "
        "FILE.py:CLASS. Default: the first listed below.",
    ),
]
LegendOption = Annotated[
    str | None,
    Option(
        "--legend",
        metavar="TEXT",
        help='What a map\'s symbols mean: "wall=0 start=2 exit=3". '
        "A grid also takes goal, hole, cliff, ice and reward.",
    ),
]
SeedOption = Annotated[
    int | None, Option("--seed", metavar="N", min=0, max=MOST_SEED, help="The seed. Default: 0.")
]
"""None when it is not given, so that --resume can refuse one that is."""
ResumeOption = Annotated[Path | None, Option("--resume", metavar="FILE", help="Go on with a saved run.")]
LightOption = Annotated[bool, Option("--light", help="Use the light theme.")]
JsonOption = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]
JobsOption = Annotated[
    int | None,
    Option(
        "--jobs",
        metavar="N",
        min=1,
        max=MOST_JOBS,
        help="Local workers. Default: all cores, if the job is big enough.",
    ),
]
ClusterOption = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
]


def check_spreading(jobs: int | None, cluster: str | None) -> None:
    if jobs is not None and cluster is not None:
        raise InputError("--jobs counts local workers, and a cluster has its own. Give only one of the two.")
    if cluster is not None:
        import logging

        from learners.experiments.cluster import check_scheduler

        logging.disable()  # Dask logs with tracebacks what also reaches us as an exception
        check_scheduler(cluster)
