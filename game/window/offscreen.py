"""`giveway record`: the window's own frames, drawn to a file with no display."""

from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.session import travel
from game.session.link import DirectLink
from game.session.session import Session
from game.window.app import App
from game.window.films import film, write_png
from game.window.screen import draw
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
    size, skip, seconds, speed, light, projector = shot
    app = App(DirectLink(Session(run, keeping=False)))
    app.playback.speed, app.theme, app.projector = speed, LIGHT if light else DARK, projector
    app.messages.clear()
    surface = Surface(size, depth=32)
    # A first frame says what is in view, and the session then fills in what belongs there.
    draw(surface, app)
    app.pause()
    app.ask(Session.reach, run.state.episode + skip)
    app.ask(travel.rest)

    def advance(seconds: float) -> None:
        app.update(seconds)
        if errors := [message.text for message, _ in app.messages if message.error]:
            raise InputError(errors[0])

    advance(0)
    advance(0)
    app.play()
    if path.suffix.lower() == ".png":
        for _ in range(round(seconds * STILL_RATE)):
            advance(1 / STILL_RATE)
        draw(surface, app)
        write_png(surface, path)
        return
    writer, rate = film(path, size)
    with writer as add:
        advance(0)
        for _ in range(max(round(seconds * rate), 1)):
            draw(surface, app)
            add(surface, 1)
            advance(1 / rate)
