"""The commands that draw: play, record and tour."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from game.cli.opening import open_run
from game.cli.options import (
    AgentsArgument,
    LegendOption,
    LightOption,
    ResumeOption,
    ScenarioOption,
    SeedOption,
    WorldArgument,
)
from game.cli.outputs import check_outputs
from game.cli.window import show
from sim.errors import InputError
from sim.worlds import first_world

SIZES = ((320, 180), (7680, 4320))
FILM_SECONDS = 10
MOST_SECONDS = 3600
ProjectorOption = Annotated[bool, Option("--projector", help="Few panels, and large text.")]


def play(
    world: WorldArgument = None,
    agents: AgentsArgument = None,
    scenario: ScenarioOption = None,
    legend: LegendOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    light: LightOption = False,
    projector: ProjectorOption = False,
) -> None:
    """Open the window. Several agents race."""
    from game.session.session import Setup

    if resume is None:
        show(
            Setup(world or first_world(), tuple(agents or ()), scenario, seed or 0, legend=legend),
            light,
            projector,
        )
        return
    trust = None
    if world or agents or scenario or legend or seed is not None:
        # This refuses what disagrees with the file.
        trust = open_run(world, agents, scenario, seed, resume, legend).state.scenario.code
    show(Setup(resume=resume, trust=trust), light, projector)


def record(
    out: Annotated[Path, Option("--out", metavar="FILE", help="A .png, .gif or .mp4 file.")],
    world: WorldArgument = None,
    agents: AgentsArgument = None,
    scenario: ScenarioOption = None,
    legend: LegendOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    skip: Annotated[int, Option("--skip", metavar="EPISODES", min=0, help="Learn this long first.")] = 0,
    seconds: Annotated[
        float | None,
        Option(
            "--seconds",
            metavar="S",
            help="A film's length (default 10), or how far in a picture is taken (0).",
        ),
    ] = None,
    size: Annotated[str, Option("--size", metavar="WxH", help="In pixels.")] = "1280x720",
    speed: Annotated[float, Option("--speed", metavar="X", help="As in the window, from 0.25 to 16.")] = 1,
    light: LightOption = False,
    projector: ProjectorOption = False,
    panel: Annotated[
        str, Option("--panel", metavar="NAME", help="One panel alone, such as stage, outcomes or return.")
    ] = "",
    no_toolbar: Annotated[bool, Option("--no-toolbar", help="Leave out the bars and buttons.")] = False,
) -> None:
    """Draw a picture or a film of a run, with no display."""
    if out.suffix.lower() not in (".png", ".gif", ".mp4"):
        raise InputError(
            f"{out} is no kind of file that can be recorded. End its name in .png, .gif or .mp4."
        )
    still = out.suffix.lower() == ".png"
    seconds = (0 if still else FILM_SECONDS) if seconds is None else seconds
    if not (0 <= seconds <= MOST_SECONDS and (seconds or still)):
        raise InputError(f"--seconds cannot be {seconds:g}. Give a length of up to {MOST_SECONDS}.")
    if not 0.25 <= speed <= 16:
        raise InputError(f"--speed cannot be {speed:g}. Give a number from 0.25 to 16.")
    pixels = _pixels(size)
    check_outputs({"--out": out}, {"--resume": resume, "--scenario": Path(scenario) if scenario else None})
    run = open_run(world or (None if resume else first_world()), agents, scenario, seed, resume, legend)
    if any(entrant.loop.by_hand or entrant.loop.holds_veto for entrant in run.state.entrants):
        raise InputError("A recording has nobody to play by hand. Use `giveway play`, and press V to record.")

    from game.window import offscreen

    shot = offscreen.Shot(
        pixels, skip, seconds, speed, light, projector, panel.strip().lower(), not no_toolbar
    )
    offscreen.record(run, out, shot)


def tour(
    name: Annotated[
        str | None, Argument(metavar="[NAME_OR_FILE]", help="A built-in tour, or your own chapters.")
    ] = None,
    loop: Annotated[bool, Option("--loop", help="Run unattended, over and over.")] = False,
    light: LightOption = False,
) -> None:
    """Start the guided demo. Page Down and Page Up move through it."""
    from game.session.session import Setup
    from game.session.tours.script import BUILT_IN_SCRIPT, read_script, tour_file

    show(Setup(), light, False, read_script(tour_file(name) if name else BUILT_IN_SCRIPT), loop)


def _pixels(size: str) -> tuple[int, int]:
    (least_width, least_height), (most_width, most_height) = SIZES
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", size.lower())
    if found and least_width <= int(found[1]) <= most_width and least_height <= int(found[2]) <= most_height:
        return int(found[1]), int(found[2])
    limits = " to ".join(f"{width}x{height}" for width, height in SIZES)
    raise InputError(f"--size cannot be {size!r}. Write it like 1280x720, from {limits}.")
