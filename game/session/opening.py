"""The calls that open, restart and save runs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.session import editing, shelf
from game.session.picture import TabName
from game.session.session import Session, Setup
from learners.agents import default_agent
from learners.commands import Supervise, Tune
from learners.training.run import Run
from learners.training.saves import SUFFIX, check_savable, is_saved_run, load_run, save_run
from sim.errors import InputError
from sim.files import write_atomically
from sim.scenario_file import scenario_text
from sim.scenarios import World, load_scenario, world_of


def show(session: Session, name: TabName) -> None:
    if name not in session.tabs and name != "tour":
        session.put(Run.start(name))
    elif name in session.tabs:
        session.keep_now()
        session.name = name
        session.hurry(None)


def start(session: Session, setup: Setup, touring: bool = False) -> None:
    session.put(setup.run(), touring)


def open_file(session: Session, path: Path) -> None:
    if is_saved_run(path):
        session.put(load_run(path))
        session.say(f"Continuing {path.name}.")
        return
    scenario = load_scenario(str(path), session.run.seed)
    session.put(Run.on(scenario, str(path), _agents_for(session, world_of(scenario)), session.run.seed))


def open_built_in(session: Session, name: str) -> None:
    start(
        session,
        Setup(session.run.world, _agents_for(session, session.run.world), name, session.run.seed),
        session.name == "tour",
    )


def restart(session: Session, agents: Sequence[str] | None = None, seed: int | None = None) -> None:
    """Forget all that was learned. Edits stay, and with the same agents so do their settings."""
    old, tab = session.run, session.tab
    same = agents is None
    names = [entrant.agent for entrant in old.state.entrants] if agents is None else agents
    edited = tab.has_edits or bool(tab.edits.undo)
    scenario = old.state.scenario
    if seed is not None and not edited:
        with suppress(InputError):  # its file may be gone, or may have needed a legend
            scenario = load_scenario(old.name, seed, old.world)
    run = Run.on(scenario, old.name, names, old.seed if seed is None else seed)
    for stamped in old.commands[: old.state.commands_done] if same else ():
        if isinstance(stamped.command, Supervise | Tune):
            run.issue(stamped.command)
    session.put(run, session.name == "tour")
    session.tab.edits = tab.edits


def save(session: Session) -> None:
    check_savable(session.run)
    path = shelf.fresh_path(shelf.saved_folder(), shelf.about(session.run), SUFFIX)
    save_run(session.run, path)
    session.say(f"Saved the run as {shelf.shown(path)}")


def save_scenario(session: Session) -> None:
    path = shelf.fresh_path(shelf.saved_folder(), session.run.world, ".toml")
    write_atomically(path, scenario_text(editing.as_shown(session.run)).encode())
    session.say(f"Saved the scenario as {shelf.shown(path)}")


def _agents_for(session: Session, world: World) -> tuple[str, ...]:
    """Those that the user chose for that world. Where they chose none, the new scenario's default."""
    run = (
        session.run
        if session.run.world == world
        else session.tabs[world].run
        if world in session.tabs
        else None
    )
    agents = tuple(entrant.agent for entrant in run.state.entrants) if run else ()
    return () if run and agents == (default_agent(world, run.name),) else agents
