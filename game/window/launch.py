"""From a started worker to a running window."""

import re
import signal
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.session.process.link import Link, WorkerLink
from game.session.storage import folders
from game.session.tours.script import Script
from game.window.control.actions import begin_tour, open_challenges
from game.window.control.app import App
from game.window.loop import FrameLoop, open_window
from game.window.sound.speaker import Speaker
from game.window.state import preferences
from game.window.state.display import Display

if TYPE_CHECKING:
    from game.challenges.level import Challenge


class Opening(NamedTuple):
    """What the window shows first, if not just the sandbox."""

    script: Script | None = None
    looping: bool = False
    levels: "Sequence[Challenge]" = ()
    welcome: bool = False


def launch(link: WorkerLink, light: bool, projector: bool, opening: Opening) -> None:
    link.wait_for_first()  # bad input is refused before any window shows
    try:
        app = opened_app(link, Display(light, projector), opening)  # a tour's bad font too
        loop = FrameLoop(open_window(), app)
        app.sounds.speaker = Speaker()
        for name in ("SIGHUP", "SIGBREAK"):  # SDL turns SIGTERM into a closing by itself
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), lambda *_: loop.close())
        try:
            loop.run()
        finally:
            link.unsent = app.client.unsent
    finally:
        pygame.display.quit()


def opened_app(link: Link, display: Display, opening: Opening = Opening()) -> App:  # noqa: B008
    app = App(link, display, next(iter(folders.kept_runs()), None))
    preferred = preferences.recalled()
    display.light, app.sounds.muted = display.light or preferred.light, preferred.muted
    about = re.sub(r"-\d{4}-\d\d-\d\d-.*", "", app.last_run.stem) if app.last_run else ""
    if opening.script:
        begin_tour(app, opening.script, opening.looping)
    elif opening.levels:
        open_challenges(app, opening.levels)
    elif opening.welcome:
        app.welcome(about)
    elif about and not (app.picture.moment[0] or app.messages.shown or app.display.dialog):
        app.messages.tell(f"Your last run was kept ({about}). Press K to go on with it.")
    return app
