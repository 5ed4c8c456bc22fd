"""All that a person touches: the command line, the window, reports and Gymnasium environments."""

import sys
from contextlib import ExitStack


def main() -> None:
    """The `giveway` command."""
    with ExitStack() as stack:
        if sys.argv[1:2] in ([], ["play"], ["tour"], ["challenge"]):
            from game.session.process.starting import worker_ahead

            stack.enter_context(worker_ahead())
        # Late, because each worker process imports the script that started it, and needs no command line.
        from game import cli

        cli.main()
