"""V: a GIF of the window, written in the background."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue

import pygame

from game.window.capture.films import GIF_RATE, film
from sim.errors import InputError

WIDEST = 1280
BACKLOG = 3
"""With more frames than this waiting, the next is dropped and the last one shows for longer."""


class Recorder:
    def __init__(self, path: Path, started: float) -> None:
        self.path = path
        self.started = started
        self._size: tuple[int, int] | None = None
        self._tick = -1
        self._frames: Queue[tuple[pygame.Surface | None, int]] = Queue()
        writer = ThreadPoolExecutor(1)
        self._writing = writer.submit(self._write)
        writer.shutdown(wait=False)

    @property
    def failed(self) -> bool:
        return self._writing.done()

    def capture(self, screen: pygame.Surface, clock: float) -> None:
        tick = self._tick_at(clock)
        if tick > self._tick and self._frames.qsize() < BACKLOG:
            shrink = min(WIDEST / screen.width, 1)
            self._size = self._size or (round(screen.width * shrink), round(screen.height * shrink))
            self._tick = tick
            self._frames.put((screen.copy(), tick))

    def finish(self, clock: float) -> None:
        """Raises the InputError of a write that failed."""
        self._frames.put((None, max(self._tick_at(clock), self._tick + 1)))
        self._writing.result()

    def _tick_at(self, clock: float) -> int:
        return int((clock - self.started) * GIF_RATE)

    def _write(self) -> None:
        frame, since = self._frames.get()
        if frame is None or self._size is None:
            raise InputError("The recording was stopped before its first frame.")
        with film(self.path, self._size)[0] as add:
            while frame is not None:
                following, tick = self._frames.get()
                add(
                    frame if frame.size == self._size else pygame.transform.smoothscale(frame, self._size),
                    tick - since,
                )
                frame, since = following, tick
