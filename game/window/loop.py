"""The window and its frame loop: events in, a frame out."""

import os
import sys
from pathlib import Path
from time import perf_counter

import pygame

from game.window.control.app import App
from game.window.control.controls import AppControls
from game.window.control.key_names import key_name
from game.window.panels.screen import scale_for
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui
from sim.errors import InputError
from sprites.loader import sprite

FRAMES_A_SECOND = 60
FAST_FORWARD_FRAMES_A_SECOND = 30
"""Fewer, to leave the processor to the learner."""
IDLE_SECONDS = 0.25
SMALLEST = (800, 500)
BARS = 100
"""Of the desktop's height. The window is centred, and must leave room for a title bar and a task bar."""
_NO_SCREEN = ("offscreen", "dummy")
_EXPOSED = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED, pygame.WINDOWSHOWN)


def first_size(width: int, height: int) -> tuple[int, int]:
    """1280×720, or more on a large desktop and less on a small one."""
    fit = min(max(0.84 * min(width / 1280, height / 720), 1), width / 1280, (height - BARS) / 720)
    return round(1280 * fit), round(720 * fit)


def open_window() -> pygame.Window:
    advice = (
        "There is no display to open a window on. "
        "Use `giveway run` to learn without one, or `giveway record` to draw to a file."
    )
    # Left to itself, SDL prints errors while it looks for a Wayland server that is not there.
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}:
        raise InputError(advice)
    try:
        pygame.display.init()  # and not pygame.init, whose sound system prints errors where there is none
    except pygame.error:
        raise InputError(advice) from None
    if pygame.display.get_driver() in _NO_SCREEN and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError(advice)
    if pygame.display.get_driver() == "x11":
        # X11 can show our pixels as they are. A detour through OpenGL is slow with no graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    size = first_size(*pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("Giveway", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.set_icon(sprite("logo", 64))
    pygame.key.set_repeat(350, 70)
    pygame.key.stop_text_input()  # or an input method would swallow the letter keys
    return window


class FrameLoop:
    def __init__(self, window: pygame.Window, app: App) -> None:
        self.window = window
        self.app = app
        self.controls = AppControls(app)
        self.ui: Ui | None = None
        self._keys_down: set[int] = set()
        self._full_screen = False
        self._closing = False

    def close(self) -> None:
        self._closing = True

    @property
    def rate(self) -> int:
        return FAST_FORWARD_FRAMES_A_SECOND if self.app.client.hurrying else FRAMES_A_SECOND

    def run(self) -> None:
        app, clock, last = self.app, pygame.Clock(), perf_counter()
        try:
            while not self._closing:
                now = perf_counter()
                self.frame(now - last)
                last = now
                clock.tick(self.rate)
                if self._idle():
                    self.handle(pygame.event.wait(round(1000 * IDLE_SECONDS)))
                    # Time spent asleep is not time that the next step was on screen.
                    app.pass_time(perf_counter() - last)
                    last = perf_counter()
        finally:
            app.pointer.let_go()
            if app.capture.recorder:
                self.controls.press("V")
                print(app.messages.shown[-1].text, file=sys.stderr)

    def frame(self, seconds: float) -> None:
        app = self.app
        for event in pygame.event.get():
            self.handle(event)
        if app.display.full_screen != self._full_screen:
            self._full_screen = app.display.full_screen
            self.window.set_fullscreen(desktop=True) if self._full_screen else self.window.set_windowed()
        app.update(seconds)
        app.capture.report()
        if app.stale or app.capture.wants_frames:
            self._draw()
            self._capture()
            self.window.flip()

    def handle(self, event: pygame.Event) -> None:
        app, pointer = self.app, self.app.pointer
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL) and app.stale:
            self._draw()  # what came before it in this frame may have moved things
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.close()
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._keys_down
            self._keys_down.add(event.key)
            self.controls.key_down(key_name(event), repeated)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
            if not self._keys_down & {pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN}:
                app.view.let_go()
            if not self._keys_down or event.key in (pygame.K_b, pygame.K_SPACE):
                app.veto_key.let_go()
        elif event.type == pygame.MOUSEMOTION:
            pointer.move(self._point(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            pointer.press(self._point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            pointer.release(self._point(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            # A trackpad's fractions add up in y. precise_y is only the last: pygame drops those before it.
            pointer.turn_wheel(min(max(event.y, -5), 5))
        elif event.type == pygame.WINDOWLEAVE and not pointer.held:
            pointer.move((-1, -1))
        elif event.type == pygame.DROPFILE:
            self.controls.do.open_file(Path(event.file))
        elif event.type not in _EXPOSED:
            return
        app.invalidate()

    def _point(self, position: tuple[int, int]) -> Point:
        """On a HiDPI screen the mouse counts in points, and the surface in pixels."""
        size = self.window.get_surface().size
        scale = scale_for(size, self.controls.frame()) * self.window.size[0] / size[0]
        return position[0] / scale, position[1] / scale

    def _draw(self) -> None:
        self.ui = self.controls.draw(self.window.get_surface())

    def _capture(self) -> None:
        app = self.app
        app.capture.take(self.window.get_surface(), app.clock)
        if (recorder := app.capture.recorder) and (ui := self.ui):
            # After the capture, so that it is on screen but not in the film.
            text = f"Recording {app.clock - recorder.started:.0f} s · V stops"
            ui.tag(text, ui.area.bottomright, ui.theme.bad, ui.theme.on_colour, 13, ui.area.inflate(-16, -12))

    def _idle(self) -> bool:
        app, playback, tour = self.app, self.app.playback, self.app.touring
        resting = playback.frozen or (playback.finished and (playback.paused or app.awaits_player))
        touring = tour is not None and not tour.taken_over and not tour.rests()
        challenging = app.challenging is not None and not app.challenging.rests
        return resting and app.settled and not (app.stale or app.capture.busy or touring or challenging)
