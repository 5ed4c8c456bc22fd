"""The `giveway` command. Each command imports its heavy libraries itself, so that help is instant."""

import errno
import io
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from game.cli import agents, challenge, check, reproduce, run, watch
from game.cli.progress import INTERRUPTED
from learners.experiments.stopping import silence
from sim.errors import InputError

CLOSED_PIPE = 1
BAD_INPUT = 2

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"max_content_width": 110})
app.command(epilog=agents.names())(watch.play)
app.command(epilog=agents.names())(run.run)
app.command(epilog=agents.names())(watch.record)
app.command()(agents.agents)
app.command()(reproduce.reproduce)
app.command()(check.check)
app.command()(watch.tour)
app.command()(challenge.challenge)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"giveway {version('giveway')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, epilog=agents.names())
def giveway(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version)
    ] = False,
) -> None:
    """Watch machines learn, and interfere. With no command, the window opens with a welcome."""
    if context.invoked_subcommand is None:
        watch.welcome()


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # some consoles have no ε
    try:
        status = _run(arguments)
        print(end="", flush=True)  # so that a failure to write shows here, and not as Python exits
    except InputError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "giveway"
        message = " ".join(error.format_message().split())
        _refuse(f"{message.rstrip('.')}. See `{command} --help`.")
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
        watch.welcome()  # with nothing to parse, since loading the parser would hold up the first frame
        return None
    status: int | None = typer.main.get_command(app).main(arguments, "giveway", standalone_mode=False)
    return status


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
