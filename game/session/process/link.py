"""How the frame loop reaches a session: in a worker process for the window, or directly for a recording."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from game.session.process.recovery import Remnant, recovered
from game.session.process.starting import new_worker
from game.session.process.worker import LAST_WORK_SECONDS, Request
from game.session.session import Call, MeantFor, Session, Setup
from game.session.showing.picture import CHALLENGES, TOUR, Kept, Reply, TabName
from sim.errors import InputError


class WorkerLostError(Exception):
    """The worker process ended, such as when the system ran out of memory."""


class Closing(NamedTuple):
    runs: list[Kept]
    whole: bool
    """The worker did all that it was asked. If not, the runs are as they were last written."""


class Link(Protocol):
    first: Reply

    @property
    def waiting(self) -> float:
        """For how many seconds a reply has been due; 0 when none is."""

    def send(self, calls: list[Call], interrupt: bool) -> None: ...

    def receive(self) -> Reply | None: ...

    def restart(self, forget: bool) -> None:
        """Start a new worker on the runs as last kept. With `forget`, the shown one begins anew."""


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

    def restart(self, forget: bool) -> None:
        """It cannot be stuck while the frame loop runs."""


class WorkerLink:
    """A process and not a thread: refits, imports and a user's endless loop then cannot hold up a frame."""

    def __init__(self, setup: Setup, keeping: bool = True) -> None:
        self._keeping = keeping
        self.unsent: Sequence[MeantFor] = ()
        """What the window still had to ask when it closed."""
        self._remnants: dict[TabName, Remnant] = {}
        """The tab that is shown comes last."""
        self._kept: dict[TabName, Kept] = {}
        self._due: Future[Any] | None = None
        self._silent_starts = 0
        """Workers in a row that have given no reply."""
        self._spawn(partial(setup.session, keeping))

    def wait_for_first(self) -> None:
        wait([self._due] if self._due else [])
        try:
            self.first: Reply = self._reply()
        except WorkerLostError:
            raise InputError("The process that runs the learners ended as it started.") from None

    @property
    def waiting(self) -> float:
        return max(perf_counter() - self._sent_at, 1e-9) if self._due else 0.0

    def send(self, calls: list[Call], interrupt: bool) -> None:
        self._sent_at = perf_counter()
        self._due = self._postman.submit(_exchange, self._pipe, Request(calls, interrupt))

    def receive(self) -> Reply | None:
        return self._reply() if self._due and self._due.done() else None

    def restart(self, forget: bool) -> None:
        self._end()
        kept = {name: one.kept_as(self._kept.get(name)) for name, one in self._remnants.items()}
        sandboxes = {name: one for name, one in kept.items() if name not in (TOUR, CHALLENGES)}
        remnants = list((sandboxes or kept).values())
        if silent := self._silent_starts:
            # Opening the runs is what failed: suspect the shown one first, and then the other.
            remnants[-silent:] = [one.bare() for one in remnants[-silent:]]
        elif forget and next(reversed(kept)) in sandboxes:
            remnants[-1] = remnants[-1].kept_as(None)
        self._spawn(partial(recovered, remnants, self._keeping))

    def close(self) -> Closing:
        """Have the runs written, with all that the user did to them."""
        free, whole = self._is_free(), False
        if self.unsent and not free:
            self.restart(forget=False)  # its learner is stuck, which need not cost the edits
            free = self._is_free()
        with suppress(WorkerLostError, TimeoutError):
            if free:
                self._due = self._postman.submit(_exchange, self._pipe, Request(self.unsent, last=True))
                self._kept, whole = self._answer(LAST_WORK_SECONDS), True
        self._end()
        return Closing(list(self._kept.values()), whole)

    def _is_free(self) -> bool:
        """Tell the worker that the window has gone, and wait for any reply that it owes."""
        self._window.close()
        with suppress(WorkerLostError, TimeoutError, InputError):
            if self._due:
                self._reply(LAST_WORK_SECONDS)
            return self._process.is_alive()
        return False

    def _answer(self, seconds: float) -> Any:
        assert self._due
        if not wait([self._due], seconds).done:
            raise TimeoutError
        due, self._due = self._due, None
        try:
            return due.result()
        except (EOFError, OSError) as error:
            raise WorkerLostError from error

    def _reply(self, seconds: float = 0) -> Reply:
        reply: Reply | InputError = self._answer(seconds)
        if isinstance(reply, InputError):
            raise reply
        self._remnants.pop(reply.picture.tab, None)
        self._remnants[reply.picture.tab] = Remnant.of(reply.picture)
        self._kept, self._silent_starts = reply.kept, 0
        return reply

    def _spawn(self, opened: Callable[[], Session]) -> None:
        self._process, self._pipe, self._window = new_worker()
        self._postman = ThreadPoolExecutor(1)
        self._due = self._postman.submit(_exchange, self._pipe, opened)
        self._sent_at, self._silent_starts = perf_counter(), self._silent_starts + 1

    def _end(self) -> None:
        self._process.kill()
        self._process.join()
        self._window.close()
        self._postman.submit(self._pipe.close)
        self._postman.shutdown(wait=False)


def _exchange(pipe: Connection, request: object) -> object:
    pipe.send(request)
    return pipe.recv()
