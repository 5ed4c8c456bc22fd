"""`giveway check`: what a file holds, or what is wrong with it."""

from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from game.cli.options import JsonOption, LegendOption, known_world
from game.cli.window import check_panels, tour_problems
from sim.errors import InputError
from sim.file_kinds import kind_of
from sim.scenarios import is_built_in
from sim.words import counted

Account = tuple[dict[str, object], list[str]]
"""For --json, and in words."""


def check(
    file: Annotated[
        str,
        Argument(metavar="FILE", help="A map, a scenario, a tour, a level, a saved run or a built-in name."),
    ],
    world: Annotated[
        str | None,
        Option("--world", metavar="WORLD", callback=known_world, help="Read a map as `run WORLD` would."),
    ] = None,
    legend: LegendOption = None,
    json: JsonOption = False,
) -> None:
    """Say what a file holds and how it is read, or what is wrong with it."""
    from sim.inspection import describe_file, inspect_file

    kind = "scenario" if is_built_in(file) else kind_of(Path(file))
    if kind == "scenario":
        print(
            dumps({"kind": kind} | inspect_file(file, legend, world))
            if json
            else describe_file(file, legend, world)
        )
    elif world or legend is not None:
        raise InputError(f"{file} is a {kind}, and --world and --legend are for maps. Leave them out.")
    else:
        facts, lines = {"tour": _tour, "level": _level, "saved run": _saved_run}[kind](Path(file))
        print(dumps({"kind": kind} | facts) if json else "\n".join(lines))


def _tour(path: Path) -> Account:
    from game.session.tours.script import read_script

    script = read_script(path)
    notes = tour_problems(script)
    chapters = [{"title": one.title, "world": one.world, "beats": len(one.beats)} for one in script.chapters]
    lines = [f"A tour of {counted(len(chapters), 'chapter')}."]
    for number, one in enumerate(script.chapters, 1):
        lines.append(f"{number}. {one.title}: {counted(len(one.beats), 'beat')} in the {one.world}")
    return {"chapters": chapters, "notes": notes}, lines + notes


def _level(path: Path) -> Account:
    from game.challenges.files import read_challenge

    check_panels([challenge := read_challenge(path)])
    level = challenge.level
    return {"title": level.title, "world": level.world, "stages": len(level.stages)}, [
        f"A level in the {level.world}, with {counted(len(level.stages), 'stage')}: {level.title}",
        *(f"Star {number} needs {star.needs}." for number, star in enumerate(level.stars, 1)),
        "`giveway challenge --verify` says whether its solution earns them.",
    ]


def _saved_run(path: Path) -> Account:
    from learners.training.saves import read_run

    run = read_run(path)
    agents, episodes = [entrant.agent for entrant in run.state.entrants], run.state.episode
    facts = {"world": run.world, "scenario": run.name, "agents": agents, "seed": run.seed}
    return facts | {"episodes": episodes}, [
        f"A saved run of {', '.join(agents)} in the {run.world}, on {run.name} with seed {run.seed}, "
        f"after {counted(episodes, 'episode')}."
    ]
