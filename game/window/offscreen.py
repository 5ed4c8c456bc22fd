"""`giveway record`: the window's own frames, drawn to a file with no display."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.session.calls import rewind
from game.session.process.link import DirectLink
from game.session.session import Session
from game.window.capture.films import film, write_png
from game.window.control.app import App
from game.window.control.controls import AppControls
from game.window.panels.catalogue import check_panel
from game.window.state.display import Display
from learners.training.run import Run
from sim.errors import InputError
from sim.stopping import abruptly, stopping

PICTURE_RATE = 25
"""The ticks a second in which time passes before a still picture."""


class Shot(NamedTuple):
    size: tuple[int, int] = (1280, 720)
    skip: int = 0
    seconds: float = 0
    speed: float = 1
    light: bool = False
    projector: bool = False
    panel: str = ""
    """Taken alone."""
    toolbar: bool = True


def record(run: Run, path: Path, shot: Shot) -> None:
    """A film that is stopped by a signal is kept as far as it got."""
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        os.environ.setdefault(driver, "dummy")  # for an environment that starts pygame to draw with
    surface, one_picture = Surface(shot.size, depth=32), path.suffix.lower() == ".png"
    with stopping() as stop:
        with abruptly():
            app = _started(run, surface, shot)
            for _ in range(round(shot.seconds * PICTURE_RATE) if one_picture else 0):
                _advance(app, 1 / PICTURE_RATE)
        if one_picture:
            AppControls(app).draw(surface)
            write_png(surface, path)
            return
        writer, rate = film(path, shot.size)
        with writer as add:
            _advance(app, 0)
            for _ in range(max(round(shot.seconds * rate), 1)):
                AppControls(app).draw(surface)
                add(surface, 1)
                if stop.asked:
                    break
                _advance(app, 1 / rate)
        if stop.asked:
            print(f"Interrupted. The film so far is in {path}.", file=sys.stderr)
            raise KeyboardInterrupt


def _started(run: Run, surface: Surface, shot: Shot) -> App:
    display = Display(shot.light, shot.projector, shot.panel, bare=bool(shot.panel) or not shot.toolbar)
    app = App(DirectLink(Session(run, keeping=False)), display)
    if shot.panel:
        check_panel(shot.panel, run.world, app.view)
    app.messages.clear()
    # A first frame says what is in view, and the session then fills in what belongs there.
    AppControls(app).draw(surface)
    app.pause()
    app.client.ask(Session.reach, run.state.episode + shot.skip)
    app.client.ask(rewind.rest)
    _advance(app, 0)
    _advance(app, 0)
    app.playback.play(shot.speed)
    return app


def _advance(app: App, seconds: float) -> None:
    app.update(seconds)
    if errors := [message.text for message in app.said if message.error]:
        raise InputError(errors[0])
