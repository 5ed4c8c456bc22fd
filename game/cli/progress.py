"""What surrounds long work: a progress bar, and the exit status when it is stopped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[int], object]]:
    """On standard error, if that is a terminal. Call what it gives with how much has just been done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = *Progress.get_default_columns(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Learning", total=length)
        yield lambda done: bar.advance(task, done)
