"""From a started worker to a running window."""

import signal

import pygame

from game.session.link import WorkerLink
from game.session.script import Script
from game.window.app import App
from game.window.file_picker import offer_last_run
from game.window.loop import FrameLoop, open_window
from game.window.tour import Tour
from sprites.theme import DARK, LIGHT


def launch(link: WorkerLink, light: bool, projector: bool, script: Script | None, looping: bool) -> None:
    link.wait_for_first()  # bad input is refused before any window shows
    try:
        window, app = open_window(), App(link)
        app.theme, app.projector = LIGHT if light else DARK, projector
        if script:
            app.tour = Tour(script, looping)
            app.tour.open_chapter(app, 0)
        elif not app.picture.moment[0]:
            offer_last_run(app)
        for name in ("SIGHUP", "SIGBREAK"):  # SDL turns SIGTERM into a closing by itself
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), lambda *_: setattr(app, "closing", True))
        FrameLoop(window, app).run()
    finally:
        pygame.display.quit()
