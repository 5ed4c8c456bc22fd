"""The window's screenshots and recordings: whether one is due, and saying how it went."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from pygame import Surface

from game.session.storage import folders
from game.window.capture.films import write_png
from game.window.capture.recorder import Recorder
from game.window.state.messages import Messages
from sim.errors import InputError


class Capture:
    def __init__(self, messages: Messages) -> None:
        self.recorder: Recorder | None = None
        self._messages = messages
        self._wanted: str | None = None
        """What the next screenshot is to be named after."""
        self._writing: tuple[Path, Future[None]] | None = None

    @property
    def wants_frames(self) -> bool:
        return bool(self.recorder or self._wanted)

    @property
    def busy(self) -> bool:
        return self.wants_frames or self._writing is not None

    def screenshot(self, about: str) -> None:
        self._wanted = about

    def toggle_recording(self, about: str, clock: float) -> None:
        recorder, self.recorder = self.recorder, None
        try:
            if recorder:
                recorder.finish(clock)
                self._messages.tell(f"Saved the recording as {folders.shown(recorder.path)}")
            else:
                self.recorder = Recorder(folders.save_new(about, ".gif"), clock)
        except InputError as error:
            self._messages.tell(str(error), error=True)

    def take(self, surface: Surface, clock: float) -> None:
        """A frame has been drawn."""
        if self._wanted and not self._writing:
            about, self._wanted = self._wanted, None
            try:
                path = folders.save_new(about, ".png")
            except InputError as error:
                self._messages.tell(str(error), error=True)
                return
            writer = ThreadPoolExecutor(1)
            self._writing = path, writer.submit(write_png, surface.copy(), path)
            writer.shutdown(wait=False)
        if self.recorder and self.recorder.failed:
            self.toggle_recording("", clock)
        if self.recorder:
            self.recorder.capture(surface, clock)

    def report(self) -> None:
        if self._writing and self._writing[1].done():
            (path, writing), self._writing = self._writing, None
            error = writing.exception()
            self._messages.tell(str(error or f"Saved the screenshot as {folders.shown(path)}"), bool(error))
