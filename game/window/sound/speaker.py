"""Sounds play in a process of their own, `tones.py`.

Opening a device and loading numpy then hold up no frame, and a sound system's complaints go unseen.
"""

import sys
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from time import sleep, time

from game.window.sound.cues import Sound

START_SECONDS = 1
"""The window and its learners get the processor first."""


class Speaker:
    def __init__(self) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._thread = Thread(target=self._forward, daemon=True)
        self._thread.start()

    def __call__(self, sound: Sound) -> None:
        if self._thread.is_alive():
            self._lines.put(f"{sound} {time()}\n".encode())

    def _forward(self) -> None:
        sleep(START_SECONDS)
        command = [sys.executable, str(Path(__file__).with_name("tones.py"))]
        # With no device the process ends, and so the pipe breaks.
        with suppress(OSError), Popen(command, 0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL) as player:
            while player.stdin:
                player.stdin.write(self._lines.get())
