"""What surrounds long work: a progress bar, and ways to stop."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

INTERRUPTED = 130
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def progress_bar(episodes: int) -> Iterator[Callable[[int], object]]:
    """On standard error, if that is a terminal. Call what it gives with the episodes just finished."""
    if not sys.stderr.isatty():
        yield lambda episodes: None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = *Progress.get_default_columns(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Learning", total=episodes)
        yield lambda episodes: bar.advance(task, episodes)


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """Being told to end counts as Ctrl+C, so that workers and drafts are cleared away then too."""
    with _handling(signal.default_int_handler):
        yield


@contextmanager
def stopping_gently() -> Iterator[Callable[[], bool]]:
    """The first Ctrl+C only asks, so that a run can stop where it is whole. The second does not wait."""
    asked = Event()

    def ask(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    with _handling(ask):
        yield asked.is_set


@contextmanager
def _handling(handler: Callable[..., object]) -> Iterator[None]:
    before = [signal.signal(number, handler) for number in STOP_SIGNALS]
    try:
        yield
    finally:
        for number, previous in zip(STOP_SIGNALS, before, strict=True):
            signal.signal(number, previous)
