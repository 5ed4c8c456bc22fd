"""The table of commands, and the parser."""

from collections.abc import Sequence
from typing import Annotated

import typer

from game.cli import agents, challenge, check, reproduce, run, watch, window
from sim.errors import InputError

AGENT_NAMES = agents.names()

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"max_content_width": 110})
app.command(epilog=AGENT_NAMES)(watch.play)
app.command(epilog=AGENT_NAMES)(run.run)
app.command(epilog=AGENT_NAMES)(watch.record)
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


@app.callback(invoke_without_command=True, epilog=AGENT_NAMES)
def giveway(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version)
    ] = False,
) -> None:
    """Watch machines learn, and interfere. With no command, the window opens with a welcome."""
    if context.invoked_subcommand is None:
        window.welcome()


def perform(arguments: Sequence[str] | None) -> int | None:
    """Gives the exit status."""
    try:
        status: int | None = typer.main.get_command(app).main(arguments, "giveway", standalone_mode=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "giveway"
        message = " ".join(error.format_message().split())
        raise InputError(f"{message.rstrip('.')}. See `{command} --help`.") from None
    return status
