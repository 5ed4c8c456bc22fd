"""Ctrl+C, a closed terminal and being told to end all stop long work in the same way."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_HANGUP = getattr(signal, "SIGHUP", None)
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Stop:
    """The signal handler. The first signal only asks, so that work can stop where it is whole.

    After the first, only Ctrl+C interrupts: a closing terminal sends several, and saving must go on.
    """

    def __init__(self) -> None:
        self.asked = False
        self.abrupt = False
        self._terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

    def __call__(self, number: int, frame: object) -> None:
        if number == _HANGUP:
            for descriptor in self._terminals:
                silence(descriptor)  # every write to it would fail from now on
        first, self.asked = not self.asked, True
        if self.abrupt if first else number == signal.SIGINT:
            raise KeyboardInterrupt


@contextmanager
def stopping() -> Iterator[Stop]:
    stop = Stop()
    with _handling(stop):
        yield stop


@contextmanager
def abruptly() -> Iterator[None]:
    """Within `stopping`, marks work that has no good place to stop: any signal raises KeyboardInterrupt."""
    stop = signal.getsignal(signal.SIGINT)
    if not isinstance(stop, Stop):
        yield
        return
    before, stop.abrupt = stop.abrupt, True
    try:
        if stop.asked:
            raise KeyboardInterrupt
        yield
    finally:
        stop.abrupt = before


@contextmanager
def holding_signals() -> Iterator[None]:
    """Signals wait for the end of the block, and processes that start in it never get the terminal's."""
    came: list[int] = []
    with _handling(lambda number, frame: came.append(number)):
        if sys.platform == "win32":
            yield
        else:
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
            try:
                yield
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)
    for number in came:
        signal.raise_signal(number)


def silence(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)


@contextmanager
def _handling(handler: Callable[[int, object], object]) -> Iterator[None]:
    numbers = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
    before = {
        number: signal.signal(number, handler)
        for number in numbers
        if not (number == _HANGUP and signal.getsignal(number) == signal.SIG_IGN)  # as under nohup
    }
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
