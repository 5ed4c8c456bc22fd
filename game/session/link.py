"""How the frame loop reaches a session: in a worker process for the window, or directly for a recording."""

import multiprocessing
import os
import shlex
import signal
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Timer
from time import perf_counter
from typing import Protocol

from game.session.picture import Reply
from game.session.session import Call, Session, Setup
from sim.errors import InputError

PATIENCE_SECONDS = 0.004
"""How long a frame waits for a reply. Most come sooner, and then motion has no hitch between steps."""
WORK_PER_PICTURE = 10
"""In fast-forward, at least this much learning is done for each unit of time spent on pictures."""


class WorkerLostError(Exception):
    """The worker process ended, such as when the system ran out of memory."""


class Link(Protocol):
    first: Reply

    @property
    def waiting(self) -> float:
        """For how many seconds a reply has been due; 0 when none is."""

    def send(self, calls: list[Call], interrupt: bool) -> None: ...

    def receive(self) -> Reply | None: ...

    def restart(self) -> None: ...


class DirectLink:
    """Does the work before it answers, so that what is drawn does not depend on the machine's speed."""

    waiting = 0.0

    def __init__(self, session: Session) -> None:
        self.session = session
        self.first = session.reply()
        self._reply: Reply | None = None

    def send(self, calls: list[Call], interrupt: bool) -> None:
        session = self.session
        session.accept(calls, interrupt)
        session.work()
        while session.asked or (session.busy and session.hurry_until is None):
            session.work()
        self._reply = session.reply()

    def receive(self) -> Reply | None:
        reply, self._reply = self._reply, None
        return reply

    def restart(self) -> None:
        """It cannot be stuck while the frame loop runs."""


class WorkerLink:
    """A process and not a thread: refits, imports and a user's endless loop then cannot hold up a frame."""

    def __init__(self, setup: Setup, keeping: bool = True) -> None:
        self._setup, self._keeping = setup, keeping
        self._due: Future[Reply] | None = None
        self._spawn()

    def wait_for_first(self) -> None:
        try:
            answer = self._pipe.recv()
        except EOFError:
            raise InputError("The process that runs the learners ended as it started.") from None
        if isinstance(answer, InputError):
            raise answer
        self.first: Reply = answer

    @property
    def waiting(self) -> float:
        return max(perf_counter() - self._sent_at, 1e-9) if self._due else 0.0

    def send(self, calls: list[Call], interrupt: bool) -> None:
        self._sent_at = perf_counter()
        self._due = self._postman.submit(_exchange, self._pipe, (calls, interrupt))
        if calls:
            wait([self._due], PATIENCE_SECONDS)

    def receive(self) -> Reply | None:
        if not (self._due and self._due.done()):
            return None
        due, self._due = self._due, None
        try:
            return due.result()
        except (EOFError, OSError) as error:
            raise WorkerLostError from error

    def restart(self) -> None:
        self._process.kill()
        self._postman.shutdown(wait=False)
        self._spawn()
        self.wait_for_first()

    def close(self) -> None:
        """Gives the worker time to put its runs aside."""
        self._postman.submit(self._pipe.close)
        if self._due:
            wait([self._due], 10)
        self._process.join(0 if self._due and not self._due.done() else 120)
        self._process.kill()
        self._postman.shutdown()

    def _spawn(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._setup, self._keeping))
        self._process.start()
        theirs.close()
        self._postman = ThreadPoolExecutor(1)
        self._due = None
        self._sent_at = 0.0


def _exchange(pipe: Connection, request: tuple[list[Call], bool]) -> Reply:
    pipe.send(request)
    reply: Reply = pipe.recv()
    return reply


def _serve(pipe: Connection, setup: Setup, keeping: bool) -> None:
    # The window hears these too and closes the pipe, upon which the runs are put aside between two steps.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    try:
        session = Session(setup.run(), keeping)
        pipe.send(session.reply())
    except InputError as error:
        pipe.send(error)
        return
    if session.run.world == "crossing":
        # In the background, so that the first crash need not wait for it.
        Timer(0.3, import_module, ["sklearn.tree"]).start()
    try:
        with suppress(EOFError, OSError):
            _answer(pipe, session)
    finally:
        _keep_all(session)
    os._exit(0)  # and do not wait for the import above, or for threads of a user's learner


def _answer(pipe: Connection, session: Session) -> None:
    next_picture = 0.0
    while True:
        while session.busy and not pipe.poll():
            session.work()
        calls, interrupt = pipe.recv()
        session.accept(calls, interrupt)
        deadline = perf_counter() + 0.05 if calls else next_picture
        while (session.asked if calls else session.busy) and perf_counter() < deadline:
            session.work()
        started = perf_counter()
        pipe.send(session.reply())
        next_picture = perf_counter() + min(WORK_PER_PICTURE * (perf_counter() - started), 0.3)


def _keep_all(session: Session) -> None:
    for tab in session.tabs.values():
        try:
            if path := session.keep(tab):
                command = f"giveway play --resume {shlex.quote(str(path))}" if os.name == "posix" else path
                print(f"The run was kept. Ctrl+O brings it back: {command}", file=sys.stderr, flush=True)
        except InputError as error:
            print(error.__cause__ or error, file=sys.stderr)
