"""The process behind the window: it answers each request with a picture, and works in between."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Event, Thread, Timer
from time import perf_counter

from game.session.session import Session
from learners.experiments.stopping import STOP_SIGNALS
from sim.errors import InputError

WORK_PER_PICTURE = 10
"""In fast-forward, at least this much learning is done for each unit of time spent on pictures."""
IDLE_SECONDS = 0.25
STUCK_ORPHAN_SECONDS = 3


def serve(pipe: Connection, opened: Callable[[], Session]) -> None:
    # The window hears these too, and ends this process between two steps.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    leaving = Event()
    Thread(target=_end_with_the_window, args=(leaving,), daemon=True).start()
    try:
        session = opened()
    except InputError as error:
        pipe.send(error)
        return
    for module in session.tab.presenter.slow_imports:
        Timer(0.3, import_module, [module]).start()
    try:
        with suppress(EOFError, OSError):
            _answer(pipe, session)
    finally:
        leaving.set()
        session.keep_now()
    os._exit(0)  # and do not wait for the import above, or for threads of a user's learner


def _answer(pipe: Connection, session: Session) -> None:
    while True:
        started = perf_counter()
        pipe.send(session.reply())
        next_picture = perf_counter() + min(WORK_PER_PICTURE * (perf_counter() - started), 0.3)
        while not pipe.poll(0 if session.busy else IDLE_SECONDS):
            session.work()
        calls, interrupt = pipe.recv()
        session.accept(calls, interrupt)
        deadline = perf_counter() + 0.05 if calls else next_picture
        while (session.asked if calls else session.busy) and perf_counter() < deadline:
            session.work()


def _end_with_the_window(leaving: Event) -> None:
    """A learner that is stuck would never let the main thread see that the window is gone."""
    if window := multiprocessing.parent_process():
        window.join()
        if not leaving.wait(STUCK_ORPHAN_SECONDS):
            os._exit(1)
