"""From WORLD, AGENT, --scenario, --seed and --resume to a run."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from learners.training.run import Run, departure_words
from sim.errors import InputError
from sim.scenarios import load_scenario
from sim.world import Scenario
from sim.worlds import WORLDS, world_of


def open_run(
    world: str | None,
    agents: list[str] | None,
    scenario: str | None,
    seed: int | None,
    resume: Path | None,
    legend: str | None = None,
) -> Run:
    """A new run, or the saved one. What is typed beside --resume must agree with the file."""
    if resume is None:
        run = Run.start(named_world(world), *agents or (), scenario=scenario, seed=seed or 0, legend=legend)
        tell_notes(run.state.scenario, run.reading)
        return run

    if legend is not None:
        raise InputError(
            "--legend is for a maze file, and a saved run has its maze already. Leave one of them out."
        )

    from learners.training.saves import load_run

    run = load_run(resume, scenario and code_in(scenario))
    run.on_departure = lambda episode: tell([departure_words(f"episode {episode + 1:,}")])
    saved_agents = " ".join(entrant.agent for entrant in run.state.entrants)
    for what, typed, saved in (
        ("world", world, run.world),
        ("agent", " ".join(agents) if agents else None, saved_agents),
        ("scenario", None if run.state.scenario.code else scenario, run.name),
        ("seed", seed, run.seed),
    ):
        if typed is not None and typed != saved:
            raise InputError(
                f"{resume} was saved with the {what} {saved}, not {typed}. "
                f"Leave the {what} out to go on with it, or leave --resume out to start anew."
            )
    return run


def code_in(scenario: str) -> str | None:
    """What the user says may be run, by typing this scenario."""
    with suppress(InputError):
        return load_scenario(scenario).code
    return None


def named_world(world: str | None) -> str:
    if world is None:
        raise InputError(f"Name a world, {' or '.join(WORLDS)}, or give a saved run with --resume FILE.")
    return world


def tell_notes(scenario: Scenario, reading: Iterable[str]) -> None:
    tell([*reading, *world_of(scenario).notes(scenario)])


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
