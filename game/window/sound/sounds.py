"""The owner of what is heard, and when."""

from collections.abc import Callable
from math import inf

from game.window.sound.cues import Cues, Sound, cues
from game.window.state.playback import Playback

FASTEST = 4
"""At a higher speed the steps are silent."""
LEAST_GAP = 0.15
"""Seconds between two of one sound."""


class Sounds:
    def __init__(self) -> None:
        self.speaker: Callable[[Sound], object] | None = None
        """Only a real window has one."""
        self.muted = False
        self._step: tuple[int, int, int] | None = None
        self._due = Cues(set(), set())
        self._played_at: dict[Sound, float] = {}

    def toggle_mute(self) -> None:
        self.muted = not self.muted

    def play(self, sound: Sound) -> None:
        if self.speaker and not self.muted:
            self.speaker(sound)

    def follow(self, playback: Playback, clock: float, quiet: bool) -> None:
        """A veto sounds as its step begins, and the rest as the move ends."""
        picture, before = playback.picture, playback.previous
        step = picture.opened, picture.jumped, picture.stepped
        if self._due.at_end and (step != self._step or not playback.moving):
            # At speed, the next step can begin in the frame in which this one ends.
            if self._step and step[:2] == self._step[:2]:
                self._sound(self._due.at_end, clock)
            self._due = Cues(set(), set())
        if step != self._step:
            self._step = step
            if before.stepped != picture.stepped and not quiet and playback.speed <= FASTEST:
                self._due = cues(before, picture)
                self._sound(self._due.at_start, clock)

    def _sound(self, sounds: set[Sound], clock: float) -> None:
        for sound in sorted(sounds):
            if clock - self._played_at.get(sound, -inf) >= LEAST_GAP:
                self._played_at[sound] = clock
                self.play(sound)
