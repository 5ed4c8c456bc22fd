"""The process behind the window: it answers each request with a picture, and works in between."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Thread, Timer
from time import perf_counter, sleep
from typing import NamedTuple

from game.session.session import Call, Session
from learners import user_class
from sim.errors import InputError
from sim.stopping import STOP_SIGNALS

WORK_PER_PICTURE = 10
"""In fast-forward, at least this much learning is done for each unit of time spent on pictures."""
IDLE_SECONDS = 0.25
STUCK_SECONDS, LAST_WORK_SECONDS = 3, 120
"""Once the window has gone: how long one turn of a user's class may take, and how long everything."""


class Request(NamedTuple):
    calls: Sequence[Call]
    interrupt: bool = False
    last: bool = False
    """It is answered with how the runs were kept, and no picture."""


def serve(pipe: Connection, window: Connection) -> None:
    """The first thing to come through `pipe` is a function that opens the session.

    Nothing is sent through `window`. Its other end closes when the window does, however that happens.
    """
    # The window hears these too, and ends this process between two steps.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    # An environment may start pygame to draw with, which must not reach for the screen or the speakers.
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    Thread(target=_end_if_stuck, args=(window,), daemon=True).start()
    try:
        session = pipe.recv()()
    except EOFError:
        return
    except InputError as error:
        pipe.send(error)
        return
    for module in session.tab.presenter.slow_imports:
        Timer(0.3, import_module, [module]).start()
    try:
        with suppress(EOFError, OSError):
            pipe.send(session.wind_up(_answer(pipe, session)))
    finally:
        session.wind_up(())
    os._exit(0)  # and do not wait for the import above, or for threads of a user's learner


def _answer(pipe: Connection, session: Session) -> Sequence[Call]:
    """Until the last request, whose calls it gives."""
    while True:
        started = perf_counter()
        pipe.send(session.reply())
        next_picture = perf_counter() + min(WORK_PER_PICTURE * (perf_counter() - started), 0.3)
        while not pipe.poll(0 if session.busy else IDLE_SECONDS):
            session.work()
        request: Request = pipe.recv()
        calls = request.calls
        if request.last:
            return calls
        session.accept(calls, request.interrupt)
        deadline = perf_counter() + 0.05 if calls else next_picture
        while (session.asked if calls else session.busy) and perf_counter() < deadline:
            session.work()


def _end_if_stuck(window: Connection) -> None:
    """Our own long work ends by itself, and edits may wait behind it. A user's learner may never end."""
    with suppress(EOFError, OSError):
        window.recv()
    deadline = perf_counter() + LAST_WORK_SECONDS
    while perf_counter() < deadline and user_class.gives_way(STUCK_SECONDS):
        sleep(0.1)
    os._exit(1)
