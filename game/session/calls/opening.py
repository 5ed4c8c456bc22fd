"""The calls that open, restart and save runs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.session.session import Session, Setup
from game.session.showing.picture import TOUR, Question
from game.session.storage import folders
from learners.commands import Supervise, Tune
from learners.training.run import Run
from learners.training.saves import SUFFIX, check_savable, load_run, save_run
from sim.errors import DoubtError, InputError
from sim.files import write_atomically
from sim.scenario_file import scenario_text
from sim.scenarios import open_scenario


def show(session: Session, world: str) -> None:
    if world not in session.tabs:
        session.put(Run.start(world))
    else:
        session.keep_now()
        session.name = world
        session.hurry(None)


def as_backdrop(session: Session, world: str, on: bool) -> None:
    if (tab := session.tabs.get(world)) and tab.keeper:
        tab.keeper.backdrop = on


def start(session: Session, setup: Setup, touring: bool = False) -> None:
    session.put(setup.run(), touring)


def resume(session: Session, path: Path, trust: str | None = None) -> None:
    try:
        session.put(load_run(path, trust))
    except DoubtError as error:
        session.ask(Question(path, error.doubt))
    else:
        session.say(f"Continuing {path.name}.")


def answer(session: Session, question: Question, legend: str | None) -> None:
    """Open a scenario or a drawing, or ask how to read it."""
    name, seed = str(question.path), session.run.seed if question.seed is None else question.seed
    try:
        opened = open_scenario(name, seed, question.world, legend, in_view=session.run.world)
    except DoubtError as error:
        session.ask(replace(question, doubt=error.doubt))
        return
    world = opened.scenario.world_name()
    agents = _agents_for(session, world) if question.agents is None else question.agents
    session.put(Run.of(opened, name, agents, seed))


def open_built_in(session: Session, name: str, agents: Sequence[str] = ()) -> None:
    run = session.run
    setup = Setup(run.world, tuple(agents) or _agents_for(session, run.world), name, run.seed)
    start(session, setup, session.name == TOUR)


def restart(session: Session, agents: Sequence[str] | None = None, seed: int | None = None) -> None:
    """Forget all that was learned. Edits stay, and with the same agents so do their settings."""
    old, tab = session.run, session.tab
    same = agents is None
    names = [entrant.agent for entrant in old.state.entrants] if agents is None else agents
    edited = tab.has_edits or bool(tab.edits.undo) or tab.edits.earlier
    scenario = old.state.scenario
    if seed is not None and not edited:
        with suppress(InputError):  # its file may be gone, or may have needed a legend
            opened = open_scenario(old.name, seed, old.world)
            scenario = opened.scenario if opened.from_seed else scenario
    run = Run.on(scenario, old.name, names, old.seed if seed is None else seed)
    for stamped in old.commands[: old.state.commands_done] if same else ():
        if isinstance(stamped.command, Supervise | Tune):
            run.issue(stamped.command)
    session.put(run, session.name == TOUR)
    session.tab.edits = tab.edits


def save(session: Session) -> None:
    check_savable(session.run)
    path = folders.save_new(folders.about(session.run), SUFFIX, partial(save_run, session.run))
    session.say(f"Saved the run as {folders.shown(path)}")


def save_scenario(session: Session) -> None:
    text = scenario_text(session.tab.presenter.as_shown())
    path = folders.save_new(session.run.world, ".toml", partial(write_atomically, data=text.encode()))
    session.say(f"Saved the scenario as {folders.shown(path)}")


def _agents_for(session: Session, world: str) -> tuple[str, ...]:
    """Those that the user chose for that world. Where they chose none, the new scenario's default."""
    tab = session.tab if session.run.world == world else session.tabs.get(world)
    agents = tuple(entrant.agent for entrant in tab.run.state.entrants) if tab else ()
    return () if tab and agents == (tab.run.task.default_agent(tab.run.name),) else agents
