"""The `giveway` command. Each command imports its heavy libraries itself, so that help is instant."""

import errno
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from game.cli import window
from game.cli.progress import INTERRUPTED
from sim.errors import InputError
from sim.stopping import silence

CLOSED_PIPE = 1
BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # some consoles have no ε
    try:
        status = _run(arguments)
        print(end="", flush=True)  # so that a failure to write shows here, and not as Python exits
    except InputError as error:
        _refuse(str(error))
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        silence(sys.stdout.fileno())  # Python writes what is left in the buffer as it exits
        if not _is_closed_pipe(error):
            _refuse(f"{error.filename or 'The output'} failed: {error.strerror or error}.")
        status = CLOSED_PIPE
    sys.exit(status or 0)


def _run(arguments: Sequence[str] | None) -> int | None:
    if not (sys.argv[1:] if arguments is None else arguments):
        window.welcome()  # with nothing to parse, since loading the parser would hold up the first frame
        return None
    from game.cli.commands import perform

    return perform(arguments)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _refuse(message: str) -> NoReturn:
    print(f"giveway: {message}", file=sys.stderr)
    try:
        print(end="", flush=True)
    except OSError:
        silence(sys.stdout.fileno())
    sys.exit(BAD_INPUT)
