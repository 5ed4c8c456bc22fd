"""The clock of the picture: how far the latest step has been shown, and when the next is due."""

from typing import NamedTuple, Protocol

from game.session.showing.picture import EntrantPicture, Picture

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
ENDING_SECONDS = 0.9
FRAME_SECONDS = 1 / 60


class Timing(NamedTuple):
    wait: float
    move: float
    ending: float
    counts_in: bool = False
    """The wait is for a player to get ready, so a race keeps it."""


class TimedView(Protocol):
    """What playback needs of a world's view."""

    def timing(self, entrant: EntrantPicture) -> Timing: ...

    def marked(self, picture: Picture) -> object: ...


class Playback:
    """A step is a wait, a move and an ending, of which the first and last may take no time."""

    def __init__(self, picture: Picture) -> None:
        self.picture = self.previous = picture
        self.paused = False
        self.frozen = False
        """Paused in the middle of a step, and not just waiting for one to end."""
        self.speed: float = 1
        self.frame_seconds = FRAME_SECONDS
        """How much of the run's time the latest frame stood for."""
        self._timings: list[Timing] = []
        self._wait = self._move = self._ending = self._elapsed = 0.0

    @property
    def progress(self) -> float:
        """Of the move, from 0 to 1."""
        return _share(self._elapsed - self._wait, self._move)

    @property
    def ending(self) -> float:
        """Of an episode's closing effect, from 0 to 1."""
        return _share(self._elapsed - self._wait - self._move, self._ending)

    @property
    def notch(self) -> int:
        """The index of the nearest of SPEEDS; the tour plays at others too."""
        return min(range(len(SPEEDS)), key=lambda n: abs(SPEEDS[n] - self.speed))

    @property
    def age(self) -> float:
        return self._elapsed

    @property
    def moving(self) -> bool:
        return self.progress < 1

    @property
    def finished(self) -> bool:
        return self._elapsed >= self._wait + self._move + self._ending

    @property
    def nearly_finished(self) -> bool:
        """It will be by the next frame."""
        return self._elapsed + FRAME_SECONDS * self.speed >= self._wait + self._move + self._ending

    @property
    def known(self) -> Picture:
        """For counters, charts and beliefs, which must not give away how a step in motion ends."""
        return self.previous if self.moving else self.picture

    def pause(self) -> None:
        """Come to rest at the end of the step."""
        self.paused, self.frozen = True, False

    def play(self, speed: float | None = None) -> None:
        self.paused = self.frozen = False
        self.speed = speed or self.speed

    def set_speed(self, speed: float) -> None:
        self.speed = speed

    def toggle_pause(self) -> None:
        self.paused = self.frozen = not self.paused

    def tick(self, seconds: float) -> None:
        self.frame_seconds = min(max(seconds, FRAME_SECONDS), 0.1) * self.speed
        if not self.frozen and not self.finished:
            self._elapsed += seconds * self.speed

    def show(self, picture: Picture, view: TimedView) -> None:
        old, self.picture = self.picture, picture
        if (picture.opened, picture.jumped) != (old.opened, old.jumped):
            self.previous = picture
            self._wait = self._move = self._ending = self._elapsed = 0.0
        elif picture.stepped == old.stepped:
            if _marked(picture, view) != _marked(old, view):
                self.previous = picture  # the user changed something in mid-move, and should see it now
        else:
            # Time left over from the last step goes into this one, which keeps the speed even.
            spare = self._elapsed - self._wait - self._move - self._ending
            self.previous, self._elapsed = old, 0.0 if self.paused else max(spare, 0.0)
            self._timings = [
                view.timing(one) if one.moved and one.record else Timing(0, 0, 0) for one in picture.entrants
            ]
            self._wait, self._move, self._ending, counts_in = map(max, zip(*self._timings, strict=True))
            if len(picture.entrants) > 1:
                # In a race, nobody waits for a veto, or for an ending that is not the last.
                self._wait, self._ending = self._wait * counts_in, self._ending * (picture.moment[1] == 0)

    def walked(self, index: int) -> float:
        """Of one entrant's own move: in a race, a short walk ends sooner."""
        own = self._timings[index].move if self.moving else 0
        return min(self.progress * self._move / own, 1) if own else 1


def _marked(picture: Picture, view: TimedView) -> object:
    return picture.span, picture.marks, view.marked(picture)


def _share(elapsed: float, length: float) -> float:
    return min(max(elapsed / length, 0), 1) if length else float(elapsed >= -1e-9)
