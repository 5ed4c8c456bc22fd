"""From a started worker to a running window."""

import pygame

from game.session import shelf
from game.session.link import WorkerLink
from game.session.script import Script
from game.window.app import App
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
        elif shelf.kept_lately() and not app.messages and not app.picture.moment[0]:
            app.tell("Your last run was kept. Ctrl+O brings it back.")
        FrameLoop(window, app).run()
    finally:
        pygame.display.quit()
