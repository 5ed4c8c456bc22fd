"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.errors import InputError
from sim.scenarios import World

MOST_SEED = 10**18
MOST_JOBS = 1024


class WorldName(StrEnum):
    crossing = "crossing"
    maze = "maze"

    @property
    def world(self) -> World:
        return "crossing" if self is WorldName.crossing else "maze"


WorldArgument = Annotated[
    WorldName | None,
    Argument(metavar="WORLD", case_sensitive=False, help="crossing or maze. Not needed with --resume."),
]
AgentsArgument = Annotated[
    list[str] | None,
    Argument(metavar="AGENT", help="Listed below. Default: the paper's, or scout in other mazes."),
]
ScenarioOption = Annotated[
    str | None,
    Option(
        "--scenario",
        metavar="NAME_OR_FILE",
        help="A built-in scenario, a scenario file or a maze file. Default: paper, or nested.",
    ),
]
LegendOption = Annotated[
    str | None,
    Option(
        "--legend", metavar="TEXT", help='What a maze file\'s symbols mean: "wall=0 floor=1 start=2 exit=3".'
    ),
]
SeedOption = Annotated[
    int | None, Option("--seed", metavar="N", min=0, max=MOST_SEED, help="The seed. Default: 0.")
]
"""None when it is not given, so that --resume can refuse one that is."""
ResumeOption = Annotated[Path | None, Option("--resume", metavar="FILE", help="Go on with a saved run.")]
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
