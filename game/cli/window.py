"""From the command line to the window, which is loaded only once it is needed."""

import os
import shlex
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from sim.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from game.challenges.level import Challenge
    from game.session.process.link import Closing
    from game.session.session import Setup
    from game.session.tours.script import Script

WELCOME_AGENT = "quick+foresight"
"""It crashes within seconds, and is soon saved by a veto. The paper's agent takes minutes to show that."""


def welcome() -> None:
    from game.session.session import Setup

    show(Setup(agents=(WELCOME_AGENT,)), False, False, welcome=True)


def check_panels(levels: "Sequence[Challenge]") -> None:
    """Only the window knows their names, so it is loaded only for a user's own level that has any."""
    if own := [one for one in levels if one.file and one.level.panels]:
        from game.window.control import challenges

        challenges.check_panels(own)


def tour_problems(script: "Script") -> list[str]:
    """What the window would refuse or warn of."""
    from game.window.control import tour_text

    tour_text.check_panels(script)
    return tour_text.text_problems(script, tuple(map(tour_text.load_face, script.fonts)))


def open_challenges(levels: "Sequence[Challenge]", light: bool) -> None:
    from game.session.session import Setup

    show(Setup(), light, False, levels=levels)


def show(
    setup: "Setup",
    light: bool,
    projector: bool,
    script: "Script | None" = None,
    loop: bool = False,
    levels: "Sequence[Challenge]" = (),
    welcome: bool = False,
) -> None:
    from game.session.process.link import WorkerLink

    # The worker starts first, and gets ready while pygame loads.
    link = WorkerLink(setup)
    try:
        from game.window.launch import Opening, launch

        launch(link, light, projector, Opening(script, loop, levels, welcome))
    finally:
        _tell_kept(link.close())


def _tell_kept(closing: "Closing") -> None:
    runs, how = closing.runs, "" if closing.whole else " as it stood before its learner stopped answering"
    with suppress(OSError):  # the terminal may be what was closed
        for path in (kept.path for kept in runs if kept.path):
            command = f"giveway play --resume {shlex.quote(str(path))}" if os.name == "posix" else path
            print(f"The run was kept{how}. Ctrl+O brings it back: {command}", file=sys.stderr, flush=True)
    for fault in (kept.fault for kept in runs if kept.fault):
        raise InputError(f"The latest of a run could not be kept. {fault}")
