"""`giveway record`: the window's own frames, drawn to a file with no display."""

import sys
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.session import travel
from game.session.link import DirectLink
from game.session.session import Session
from game.window.app import App
from game.window.films import film, write_png
from game.window.screen import draw
from learners.experiments.stopping import abruptly, stopping
from learners.training.run import Run
from sim.errors import InputError
from sprites.theme import DARK, LIGHT

STILL_RATE = 25
"""The ticks a second in which time passes before a still picture."""


class Shot(NamedTuple):
    size: tuple[int, int] = (1280, 720)
    skip: int = 0
    seconds: float = 0
    speed: float = 1
    light: bool = False
    projector: bool = False


def record(run: Run, path: Path, shot: Shot) -> None:
    """A film that is stopped by a signal is kept as far as it got."""
    surface, still = Surface(shot.size, depth=32), path.suffix.lower() == ".png"
    with stopping() as stop:
        with abruptly():
            app = _started(run, surface, shot)
            for _ in range(round(shot.seconds * STILL_RATE) if still else 0):
                _advance(app, 1 / STILL_RATE)
        if still:
            draw(surface, app)
            write_png(surface, path)
            return
        writer, rate = film(path, shot.size)
        with writer as add:
            _advance(app, 0)
            for _ in range(max(round(shot.seconds * rate), 1)):
                draw(surface, app)
                add(surface, 1)
                if stop.asked:
                    break
                _advance(app, 1 / rate)
        if stop.asked:
            print(f"Interrupted. The film so far is in {path}.", file=sys.stderr)
            raise KeyboardInterrupt


def _started(run: Run, surface: Surface, shot: Shot) -> App:
    app = App(DirectLink(Session(run, keeping=False)))
    app.playback.speed, app.theme, app.projector = shot.speed, LIGHT if shot.light else DARK, shot.projector
    app.messages.clear()
    # A first frame says what is in view, and the session then fills in what belongs there.
    draw(surface, app)
    app.pause()
    app.ask(Session.reach, run.state.episode + shot.skip)
    app.ask(travel.rest)
    _advance(app, 0)
    _advance(app, 0)
    app.play()
    return app


def _advance(app: App, seconds: float) -> None:
    app.update(seconds)
    if errors := [message.text for message, _ in app.messages if message.error]:
        raise InputError(errors[0])
