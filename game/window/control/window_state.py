"""The owners of the window's state. A tour and the challenges act on these, and `App` adds those two."""

from collections.abc import Callable
from typing import Concatenate

from game.session.process.link import Link
from game.session.session import Job, Session, call
from game.session.showing.picture import Message, Picture
from game.window.capture.capture import Capture
from game.window.frame import Arguments
from game.window.sound.sounds import Sounds
from game.window.state.client import Client
from game.window.state.display import Display
from game.window.state.messages import Messages
from game.window.state.playback import Playback
from game.window.state.veto_key import VetoKey
from game.window.ui.pointer import Pointer
from game.window.view import WorldView
from game.window.worlds import VIEWS


class WindowState:
    def __init__(self, link: Link, display: Display) -> None:
        self.client = Client(link)
        self.playback = Playback(link.first.picture)
        self.display = display
        self.messages = Messages()
        self.capture = Capture(self.messages)
        self.pointer = Pointer()
        self.sounds = Sounds()
        self.veto_key = VetoKey()
        self._views = {world: view() for world, view in VIEWS.items()}
        self._drawn_with: tuple[Message, ...] | None = None
        """The messages on screen, or None once anything else has changed."""

    @property
    def picture(self) -> Picture:
        return self.playback.picture

    @property
    def view(self) -> WorldView:
        return self._views[self.picture.world]

    @property
    def awaits_player(self) -> bool:
        if self.picture.player is None:
            return False
        return self.display.dialog is not None or self.view.awaits_player(self.picture)

    @property
    def said(self) -> tuple[Message, ...]:
        warning = self.client.warning
        return (*([warning] if warning else []), *self.messages.shown)

    @property
    def stale(self) -> bool:
        """Something has changed since the last frame was drawn."""
        return self._drawn_with != self.said

    def ask(
        self,
        method: Callable[Concatenate[Session, Arguments], Job | None],
        *arguments: Arguments.args,
        **_: Arguments.kwargs,
    ) -> None:
        """Of the run on screen, even if the session has turned to another."""
        self.client.ask_about(self.picture, call(method, *arguments))

    def invalidate(self) -> None:
        self._drawn_with = None

    def pause(self) -> None:
        self.playback.pause()
        self.client.hurry(False)

    def restart_worker(self) -> None:
        self.client.restart(forget=True)
        self.pause()
