"""All that a person touches: the command line, the window, reports and Gymnasium environments."""


def main() -> None:
    """The `giveway` command."""
    # Late, because each worker process imports the script that started it, and needs no command line.
    from game import cli

    cli.main()
