"""The open runs, and all that the window can ask of them. Long work comes in short pieces."""

import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

from msgspec import Struct

from game.session import editing, shelf
from game.session.incidents import searching
from game.session.picture import Focus, Message, Reply, TabName
from game.session.scenes import picture_of
from game.session.tab import Tab
from learners.agents import default_agent
from learners.commands import Command, Edit, Steer, Supervise, Tune
from learners.training.maze import MazeLoop
from learners.training.run import Run
from learners.training.saves import SUFFIX, check_savable, is_saved_run, load_run, save_run
from learners.training.state import Moment
from sim.errors import InputError
from sim.files import write_atomically
from sim.maze.generate import generated
from sim.maze.layout import Content, MazeScenario
from sim.maze.observation import Cell, Direction
from sim.scenario_file import scenario_text
from sim.scenarios import World, load_scenario, world_of

Job = Iterator[None]
Call = Callable[["Session"], Job | None]

LONG_RUN = 20
"""A run of so many episodes is kept when it is left."""
FOREVER = 2**62
SLICE_SECONDS = 0.004


class Setup(Struct, frozen=True):
    """What to open, as on the command line."""

    world: World = "crossing"
    agents: tuple[str, ...] = ()
    scenario: str | None = None
    seed: int = 0
    resume: Path | None = None

    def run(self) -> Run:
        if self.resume:
            return load_run(self.resume)
        return Run.start(self.world, *self.agents, scenario=self.scenario, seed=self.seed)


class Session:
    def __init__(self, run: Run, keeping: bool = True) -> None:
        self.name: TabName = run.world
        self.tabs: dict[TabName, Tab] = {}
        self.focus = Focus()
        self.keeping = keeping
        self.hurry_until: int | None = None
        self._calls: deque[Call] = deque()
        self._job: Job | None = None
        self._chore: Job | None = None
        self._messages: list[Message] = []
        self._stepping = False
        self._put(run)

    @property
    def tab(self) -> Tab:
        return self.tabs[self.name]

    @property
    def run(self) -> Run:
        return self.tab.run

    @property
    def asked(self) -> bool:
        """A call is waiting or under way."""
        return bool(self._job or self._calls)

    @property
    def busy(self) -> bool:
        return self.asked or self.hurry_until is not None or self._chore is not None

    def accept(self, calls: Sequence[Call], interrupt: bool = False) -> None:
        if interrupt:
            self._job = None
        self._calls += calls

    def work(self) -> None:
        """A short piece of whatever is most urgent. A failure becomes a message, and the session lives on."""
        try:
            if self._job:
                self._job = _advanced(self._job)
            elif self._calls:
                self._job = self._calls.popleft()(self)
            elif self.hurry_until is not None:
                self._hurry(self.hurry_until)
            elif self._chore:
                self._chore = _advanced(self._chore)
        except Exception as error:
            self._job = self._chore = self.hurry_until = None
            if not isinstance(error, InputError):
                traceback.print_exc()
            text = str(error) if isinstance(error, InputError) else f"A fault in Giveway: {error!r}"
            self._messages.append(Message(text, error=True, halts=self._stepping))
        self._stepping = False

    def reply(self) -> Reply:
        hurrying = self.hurry_until is not None
        picture = picture_of(self.tab, self.name, self.focus, hurrying or self._job is not None)
        if not self.busy and self.tab.watch.missing(self.run):
            self._chore = self.tab.watch.filling(self.run)
        messages, self._messages = tuple(self._messages), []
        return Reply(picture, messages, self.busy, hurrying)

    def look(self, focus: Focus) -> None:
        if focus.watched != self.focus.watched:
            self._chore = None
        self.focus = focus

    # Time

    def advance(self) -> None:
        if self.hurry_until is None and not self.tab.needs_player:
            started, self._stepping = perf_counter(), True
            self.tab.step()
            self.tab.stepped += 1
            self.run.snapshots.worked(perf_counter() - started, self.run.state)

    def hurry(self, until: int | None) -> None:
        """Learn at full speed up to an episode, or stop doing so."""
        self.hurry_until, self._chore = until, None

    def reach(self, episode: int) -> Job:
        """As `hurry`, but later calls wait for it."""
        self.hurry(None)
        while self.run.state.episode < episode and not self.tab.needs_player:
            self._hurry(episode)
            yield

    def finish_episode(self) -> Job:
        return self.reach(self.run.state.episode + 1)

    def seek(self, moment: Moment) -> Job:
        self.hurry(None)
        self.tab.forget_motion()
        if self.run.world == "maze" and moment > (0, 0):
            # The try so far is replayed in view, for its trail and its last update.
            yield from self.run.seeking((moment[0] - (not moment[1]), 0))
            while self.run.state.moment < moment:
                self.tab.step()
                yield
            self.tab.records, self.tab.mazes = [None for _ in self.tab.records], {}
            if not moment[1]:
                for trail in self.tab.trails:
                    trail.clear()
        else:
            yield from self.run.seeking(moment)

    def rest(self) -> Job:
        """Show the present at rest: after an episode's end, the start of the next."""
        return self.seek(self.run.state.moment)

    def back_a_step(self) -> Job:
        episode, step = self.run.state.moment
        if episode and not step:
            copy = self.run.fork()
            yield from copy.seeking((episode - 1, 0))
            while copy.state.episode < episode:
                step = copy.state.step + 1
                copy.step()
                yield
            episode -= 1
        yield from self.seek((episode, max(step - 1, 0)))

    def back_an_episode(self) -> Job:
        episode, step = self.run.state.moment
        return self.seek((episode if step else max(episode - 1, 0), 0))

    def jump(self, forward: bool, vetoes: bool, quietly: bool = False) -> Job:
        self.hurry(None)
        if found := (yield from searching(self.run, forward, vetoes)):
            yield from self.seek(found[0])
            if not quietly:
                self.say(f"Just before the decision that led to a {found[1]}. Space plays on.")
        else:
            sought = "failed try" if self.run.world == "maze" else "crash or veto" if vetoes else "crash"
            self.say(f"No {sought} lies close ahead." if forward else f"There was no {sought} before this.")

    # Interference

    def issue(self, command: Command) -> None:
        """After a rewind this replaces the future, so a long one is kept first."""
        tab = self.tab
        dropped_edits = any(
            isinstance(one.command, Edit) for one in self.run.commands[self.run.state.commands_done :]
        )
        if dropped_edits or len(self.run.histories[0]) - self.run.state.episode >= LONG_RUN:
            self.keep(tab)
            tab.kept_at = None
        self._chore = None
        tab.issue(command)

    def steer(self, steer: Steer) -> None:
        """A player's key, which counts for nothing while their car waits for the others."""
        state = self.run.state
        if (
            self.tab.player == steer.entrant
            and state.entrants[steer.entrant].loop.world.episode == state.episode
        ):
            self.issue(steer)

    def walk(self, direction: Direction) -> None:
        player = self.tab.player
        loop = None if player is None else self.run.state.entrants[player].loop
        junction = loop.world.junction if isinstance(loop, MazeLoop) else None
        if player is not None and junction and direction in junction.ways:
            self.steer(Steer(junction.ways.index(direction), player))

    def supervise(self) -> None:
        """Off if any supervisor is on. Else on: in a race, for those that have one, if any does."""
        loops = [entrant.loop for entrant in self.run.state.entrants]
        on = not any(getattr(loop, "supervising", False) for loop in loops)
        having = [index for index, loop in enumerate(loops) if "supervisor" in loop.learners]
        for index in having or range(len(loops)):
            self.issue(Supervise(on, index))
        if not having:
            self.say("The paper's supervisor joins. It knows nothing yet.")

    def switch(self, picked: Sequence[Cell] = ()) -> None:
        self.issue(editing.switch(self.run, picked))

    def edit(self, edit: Edit) -> None:
        edits, inverse = self.tab.edits, editing.inverse(self.run, edit)
        self.issue(edit)
        edits.undo, edits.redo = [*edits.undo[-editing.UNDOS_KEPT :], inverse], []

    def paint(self, cells: Sequence[Cell], content: Content) -> None:
        self.edit(editing.painted(self.run, cells, content))

    def generate(self, rooms: int, loops: float) -> None:
        self.edit(Edit(MazeScenario(generated(rooms, loops, self.run.seed + len(self.run.commands)))))

    def undo(self, redo: bool = False) -> None:
        edits = self.tab.edits
        source, other = (edits.redo, edits.undo) if redo else (edits.undo, edits.redo)
        if not source:
            self.say("Nothing to redo." if redo else "Nothing to undo.")
            return
        inverse = editing.inverse(self.run, source[-1])
        self.issue(source.pop())
        other.append(inverse)

    # Opening and saving

    def show(self, name: TabName) -> None:
        if name not in self.tabs and name != "tour":
            self.tabs[name] = Tab(Run.start(name))
        if name in self.tabs:
            self.name = name
            self.hurry(None)

    def start(self, setup: Setup, touring: bool = False) -> None:
        self._put(setup.run(), touring)

    def open_file(self, path: Path) -> None:
        if is_saved_run(path):
            self._put(load_run(path))
            self.say(f"Continuing {path.name}.")
            return
        scenario = load_scenario(str(path), self.run.seed)
        self._put(Run.on(scenario, str(path), self._agents_for(world_of(scenario)), self.run.seed))

    def open_built_in(self, name: str) -> None:
        self.start(
            Setup(self.run.world, self._agents_for(self.run.world), name, self.run.seed), self.name == "tour"
        )

    def restart(self, agents: Sequence[str] | None = None, seed: int | None = None) -> None:
        """Forget all that was learned. Edits stay, and with the same agents so do their settings."""
        old, tab = self.run, self.tab
        same = agents is None
        names = [entrant.agent for entrant in old.state.entrants] if agents is None else agents
        edited = any(isinstance(stamped.command, Edit) for stamped in old.commands) or bool(tab.edits.undo)
        scenario = old.state.scenario if seed is None or edited else load_scenario(old.name, seed)
        run = Run.on(scenario, old.name, names, old.seed if seed is None else seed)
        for stamped in old.commands[: old.state.commands_done] if same else ():
            if isinstance(stamped.command, Supervise | Tune):
                run.issue(stamped.command)
        self._put(run, self.name == "tour")
        self.tab.edits = tab.edits

    def save(self) -> None:
        check_savable(self.run)
        path = shelf.fresh_path(shelf.saved_folder(), self._about(self.run), SUFFIX)
        save_run(self.run, path)
        self.tab.unsaved = False
        self.say(f"Saved the run as {shelf.shown(path)}")

    def save_scenario(self) -> None:
        path = shelf.fresh_path(shelf.saved_folder(), self.run.world, ".toml")
        write_atomically(path, scenario_text(self.run.state.scenario).encode())
        self.say(f"Saved the scenario as {shelf.shown(path)}")

    def keep(self, tab: Tab) -> Path | None:
        """Put a run aside if it was edited or is long, so that leaving it loses nothing."""
        run = tab.run
        edited = any(isinstance(stamped.command, Edit) for stamped in run.commands)
        long = len(run.histories[0]) >= LONG_RUN and tab is not self.tabs.get("tour")
        if not (self.keeping and tab.unsaved and (edited or long)):
            return None
        try:
            check_savable(run)
        except InputError:
            if not edited:
                return None
            # A user's own learner cannot be saved, but the edited world can.
            run = Run.on(run.state.scenario, run.name, (), run.seed)
        try:
            tab.kept_at = tab.kept_at or shelf.fresh_path(shelf.kept_folder(), self._about(run), SUFFIX)
            save_run(run, tab.kept_at)
        except InputError as error:
            tab.unsaved = False  # or a full disk would leave no way to restart
            advice = "The run could not be put aside, so it stays open. Ask again to go on without it."
            raise InputError(f"{advice} {error}") from error
        tab.unsaved = False
        self.say("The earlier run was kept. Ctrl+O brings it back.")
        return tab.kept_at

    def say(self, text: str) -> None:
        self._messages.append(Message(text))

    def _put(self, run: Run, touring: bool = False) -> None:
        name: TabName = "tour" if touring else run.world
        if name in self.tabs:
            self.keep(self.tabs[name])
        self.name, self.tabs[name], self.focus = name, Tab(run), Focus()
        self.hurry(None)
        for note in run.state.scenario.notes if isinstance(run.state.scenario, MazeScenario) else ():
            self.say(note)

    def _agents_for(self, world: World) -> tuple[str, ...]:
        """Those that the user chose for that world. Where they chose none, the new scenario's default."""
        run = self.run if self.run.world == world else self.tabs[world].run if world in self.tabs else None
        agents = tuple(entrant.agent for entrant in run.state.entrants) if run else ()
        return () if run and agents == (default_agent(world, run.name),) else agents

    def _about(self, run: Run) -> str:
        return " ".join([Path(run.name).stem, *(entrant.agent for entrant in run.state.entrants)])

    def _hurry(self, until: int) -> None:
        tab, run, state = self.tab, self.run, self.run.state
        started, self._stepping = perf_counter(), True
        if tab.player is None and state.episode + 1 < until:
            # Most steps are never shown, so they skip the tab's bookkeeping.
            while state.episode + 1 < until and perf_counter() - started < SLICE_SECONDS:
                run.step()
            tab.forget_motion()
        for _ in range(8):
            if state.episode < until and not tab.needs_player:
                tab.step()
        tab.jumped += 1
        run.snapshots.worked(perf_counter() - started, state)
        if state.episode >= until or tab.needs_player:
            self.hurry_until = None


def call(method: Callable[..., Job | None], *arguments: object) -> Call:
    """A method of Session with its arguments, in a form that can be sent to another process."""
    return partial(_called, method, arguments)


def _called(method: Callable[..., Job | None], arguments: tuple[object, ...], session: Session) -> Job | None:
    return method(session, *arguments)


def _advanced(job: Job) -> Job | None:
    """The job after a slice of time, or None once it is done."""
    deadline = perf_counter() + SLICE_SECONDS
    for _ in job:
        if perf_counter() > deadline:
            return job
    return None
