"""Starting a worker process. This imports little, so that one can load while the window still does."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

Worker = tuple[BaseProcess, Connection, Connection]
"""The process, the pipe to it, and a second pipe whose closing tells it that the window has gone."""
_ahead: list[Worker] = []


@contextmanager
def worker_ahead() -> Iterator[None]:
    """Start a worker for `new_worker` to give out. If nobody asks for it, it is ended."""
    _ahead.append(new_worker())
    try:
        yield
    finally:
        if _ahead:
            _ahead.pop()[0].kill()


def new_worker() -> Worker:
    if _ahead:
        return _ahead.pop()
    context = multiprocessing.get_context("spawn")
    pipe, their_pipe = context.Pipe()
    their_window, window = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(their_pipe, their_window))
    process.start()
    their_pipe.close()
    their_window.close()
    return process, pipe, window


def _serve(pipe: Connection, window: Connection) -> None:
    from game.session.process.worker import serve

    serve(pipe, window)
