"""The open runs, and the queue of what the window asks of them. Long work comes in short pieces."""

import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

from msgspec import Struct

from game.session.showing.compose import picture_of
from game.session.showing.picture import (
    TOUR,
    Focus,
    Kept,
    Message,
    Picture,
    Question,
    Reply,
    TabName,
    TourAnswer,
)
from game.session.storage.keeping import Keeper
from game.session.tab import Tab
from learners.agents import split_file
from learners.training.run import Run, departure_words
from learners.training.saves import load_run
from sim.errors import BreakdownError, DoubtError, InputError
from sim.worlds import first_world, world_of

Job = Iterator[None]
Call = Callable[["Session"], Job | None]

FOREVER = 2**62
SLICE_SECONDS = 0.004


class Setup(Struct, frozen=True):
    """What to open, as on the command line."""

    world: str = first_world()
    agents: tuple[str, ...] = ()
    scenario: str | None = None
    seed: int = 0
    resume: Path | None = None
    legend: str | None = None
    trust: str | None = None
    """The code that the saved run may use."""

    def run(self) -> Run:
        if self.resume:
            return load_run(self.resume, self.trust)
        return Run.start(self.world, *self.agents, scenario=self.scenario, seed=self.seed, legend=self.legend)

    def session(self, keeping: bool) -> "Session":
        try:
            return Session(self.run(), keeping)
        except DoubtError as error:
            session = Session(Run.start(self.world, *self.agents, seed=self.seed), keeping)
            session.ask(
                Question(
                    self.resume or Path(self.scenario or ""), error.doubt, self.world, self.agents, self.seed
                )
            )
            return session


class Session:
    def __init__(self, run: Run, keeping: bool = True) -> None:
        self.name: TabName = run.world
        self.tabs: dict[TabName, Tab] = {}
        self.focus = Focus()
        self.keeping = keeping
        self.hurry_until: int | None = None
        self.allowed = FOREVER
        """Fast-forward waits at this episode, until it is allowed more."""
        self.asked_at: Picture | None = None
        """As things stood at a tour's latest question."""
        self.tour_answer: TourAnswer | None = None
        self._calls: deque[Call] = deque()
        self._job: Job | None = None
        self._chore: Job | None = None
        self._messages: list[Message] = []
        self._question: Question | None = None
        self._stepping = False
        self.put(run)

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
        return self.asked or self._may_hurry or self._chore is not None

    @property
    def _may_hurry(self) -> bool:
        return self.hurry_until is not None and self.run.state.episode < self.allowed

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
            elif self._may_hurry:
                self._hurry_on()
            elif self._chore:
                self._chore = _advanced(self._chore)
            for tab in self.tabs.values():
                if tab.keeper:
                    tab.keeper.tend()
        except Exception as error:
            self._job = self._chore = self.hurry_until = None
            text = str(error)
            if not isinstance(error, InputError):
                traceback.print_exc()
                text = f"A fault in Giveway: {error!r}"
            elif isinstance(error, BreakdownError):
                print(text, file=sys.stderr)
                text = f"{text.rstrip('.')}. What was learned is kept: mend it, then press Space."
            elif self._stepping and any(split_file(each.agent)[0] for each in self.run.state.entrants):
                # They will want the fault in their own learner beside their editor.
                print(text, file=sys.stderr)
                text = f"{text.rstrip('.')}. Mend the file, then press R."
            self._messages.append(Message(text, error=True, halts=self._stepping))
        self._stepping = False

    def reply(self) -> Reply:
        hurrying = self.hurry_until is not None
        picture = picture_of(self.tab, self.name, self.focus, hurrying or self._job is not None)
        if not (self.busy or hurrying):
            self._chore = self.tab.presenter.chore()
        question, self._question = self._question, None
        messages, self._messages = tuple(self._messages), []
        return Reply(
            picture, messages, self.asked, self.busy, hurrying, self._kept(), question, self.tour_answer
        )

    def look(self, focus: Focus) -> None:
        self.focus = focus

    def drop_chore(self) -> None:
        """The presenter's work no longer fits the run."""
        self._chore = None

    def advance(self, steps: int = 1) -> None:
        """Of several, only the last is shown. An episode's end always is."""
        tab, episode = self.tab, self.run.state.episode
        for _ in range(steps):
            if self.hurry_until is None and not tab.needs_player and self.run.state.episode == episode:
                self._stepping = True
                tab.step()
                tab.stepped += 1

    def hurry(self, until: int | None, allowed: int = FOREVER) -> None:
        """Learn at full speed up to an episode, or stop doing so."""
        self.hurry_until, self.allowed, self._chore = until, allowed, None

    def allow(self, episodes: int) -> None:
        self.allowed = episodes
        self._hurry_on()

    def reach(self, episode: int) -> Job:
        """As `hurry`, but later calls wait for it."""
        self.hurry(None)
        while self.run.state.episode < episode and not self.tab.needs_player:
            self._hurry(episode)
            yield

    def finish_episode(self) -> Job:
        return self.reach(self.run.state.episode + 1)

    def keep_now(self) -> None:
        for tab in self.tabs.values():
            if tab.keeper:
                tab.keeper.flush()

    def wind_up(self, calls: Sequence[Call]) -> dict[TabName, Kept]:
        """The window is closing. Each call that waits still counts, but a long job is cut short."""
        self.accept(calls)
        while self._calls:
            self._job = None
            self.work()
        self.keep_now()
        return self._kept()

    def before_losing(self, tab: Tab) -> None:
        """A run, or its future, is about to go. If it cannot be kept, that is refused once."""
        if tab.keeper is None:
            return
        tab.keeper.flush()
        if tab.keeper.fault and not tab.warned_of_loss:
            tab.warned_of_loss = True
            raise InputError("The run could not be kept, so it stays open. Ask again to go on without it.")
        if tab.keeper.file.path and not tab.keeper.fault:
            self.say("The earlier run was kept. Ctrl+O brings it back.")

    def say(self, text: str, error: bool = False) -> None:
        self._messages.append(Message(text, error))

    def ask(self, question: Question) -> None:
        self._question = question

    def put(self, run: Run, touring: bool = False) -> None:
        name: TabName = TOUR if touring else run.world
        self.show(name, Tab(run, Keeper(run, only_edits=touring) if self.keeping else None))

    def show(self, name: TabName, tab: Tab) -> None:
        """In place of any that had this name."""
        run = tab.run
        if run.source:
            _check_showable(tab, name)
        if old := self.tabs.get(name):
            self.before_losing(old)
            if old.keeper:
                old.keeper.file.release()
        self.keep_now()  # the next learner may never give the turn back
        run.on_departure = self._say_departure
        self.name, self.tabs[name], self.focus = name, tab, Focus()
        self.hurry(None)
        if notes := [*run.reading, *world_of(run.state.scenario).notes(run.state.scenario)]:
            self.say(" ".join(notes))

    def _kept(self) -> dict[TabName, Kept]:
        return {
            name: Kept(keeper.file.path, keeper.holds_learning, tab.run.source, keeper.pending, keeper.fault)
            for name, tab in self.tabs.items()
            if (keeper := tab.keeper)
        }

    def _say_departure(self, episode: int) -> None:
        self.say(departure_words(f"{self.tab.presenter.episode_noun.one} {episode + 1:,}"))

    def _hurry_on(self) -> None:
        if self.hurry_until is not None and self._may_hurry:
            self._hurry(min(self.hurry_until, self.allowed))

    def _hurry(self, until: int) -> None:
        tab, run, state = self.tab, self.run, self.run.state
        started, self._stepping = perf_counter(), True
        if tab.player is None and state.episode + 1 < until:
            # Most steps are never shown, so they skip the tab's bookkeeping.
            while state.episode + 1 < until and perf_counter() - started < SLICE_SECONDS:
                run.step(stride=True)
            tab.forget_motion()
        for _ in range(8):
            if state.episode < until and not tab.needs_player:
                tab.step()
        tab.jumped += 1
        if state.episode >= (self.hurry_until or 0) or tab.needs_player:
            self.hurry_until = None


class MeantFor(Struct, frozen=True):
    """What the user did to the run on screen. The session may have turned to another by the time it comes."""

    tab: TabName
    world: str
    scenario: str
    call: Call

    def __call__(self, session: Session) -> Job | None:
        tab = session.tabs.get(self.tab)
        if tab is None or (tab.run.world, tab.run.name) != (self.world, self.scenario):
            raise InputError(f"That was meant for {Path(self.scenario).name}, which is no longer open.")
        if tab is session.tab:
            return self.call(session)
        shown, focus, session.name = session.name, session.focus, self.tab
        try:
            self.call(session)
        finally:
            session.name, session.focus = shown, focus
        return None


def _check_showable(tab: Tab, name: TabName) -> None:
    try:
        picture_of(tab, name, Focus(), hurrying=False)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{tab.run.source} is damaged: {error!r}. Use another copy of it.") from error


def call(method: Callable[..., Job | None], *arguments: object) -> Call:
    """A function of a session with its other arguments, in a form that can be sent to another process."""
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
