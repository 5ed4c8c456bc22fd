"""Ends a call of an environment that does not return. Being watched costs a call next to nothing."""

import _thread
import signal
import sys
import threading
import time
from functools import cache

LOOKS_A_SECOND = 2
# One that nothing else uses, and that Python knows on that system.
_SIGNAL = signal.SIGABRT if sys.platform == "win32" else signal.SIGUSR2


class HangError(BaseException):
    """Not an Exception, which the environment's own code might catch."""


class Watchdog:
    def __init__(self) -> None:
        self.call: list[int] | None = None
        """A new list for each call that is under way, with the seconds that it may take."""
        self._overdue: list[int] | None = None

    def watch(self) -> None:
        """It counts its looks and not the clock, on which a laptop's sleep would be a hang."""
        call, looks = None, 0
        while True:
            time.sleep(1 / LOOKS_A_SECOND)
            call, looks = self.call, looks + 1 if self.call is call else 0
            if call and looks >= call[0] * LOOKS_A_SECOND:
                self._overdue, looks = call, 0
                if sys.platform == "win32":
                    _thread.interrupt_main(_SIGNAL)
                else:  # a real signal also ends a sleep, or a wait for input
                    signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)

    def bite(self, *_: object) -> None:
        if self.call and self.call is self._overdue:
            raise HangError


def watchdog() -> Watchdog:
    """Only the main thread can be interrupted, so any other gets one that sleeps."""
    return _awake() if threading.current_thread() is threading.main_thread() else Watchdog()


@cache
def _awake() -> Watchdog:
    dog = Watchdog()
    signal.signal(_SIGNAL, dog.bite)
    threading.Thread(target=dog.watch, daemon=True).start()
    return dog
