"""The commands that draw: play, record and tour."""

from pathlib import Path
from typing import Annotated

from typer import Option

from game.cli.options import AgentsArgument, ResumeOption, ScenarioOption, SeedOption, WorldArgument


def play(
    world: WorldArgument = None,
    agents: AgentsArgument = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
) -> None:
    """Open the window. Several agents race."""
    raise NotImplementedError


def record(
    out: Annotated[Path, Option("--out", metavar="FILE", help="A .png, .gif or .mp4 file.")],
    world: WorldArgument = None,
    agents: AgentsArgument = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    skip: Annotated[int, Option("--skip", metavar="EPISODES", min=0, help="Learn this long first.")] = 0,
    seconds: Annotated[float, Option("--seconds", metavar="S", help="The length of a film.")] = 10,
    size: Annotated[str, Option("--size", metavar="WxH", help="In pixels.")] = "1280x720",
) -> None:
    """Draw a picture or a film of a run, with no display."""
    raise NotImplementedError


def tour() -> None:
    """Start the guided demo."""
    raise NotImplementedError
