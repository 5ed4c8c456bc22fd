"""What the challenges' panels are given beside the frame, and the marks that they share."""

from collections.abc import Sequence
from typing import Protocol

from game.challenges.attempt import Standing
from game.challenges.figures import LevelFigures, needs_of
from game.challenges.level import Challenge, Star
from game.challenges.progress import StarsWon
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui
from sim.words import number_text
from sprites.theme import DARK

STAR_SECONDS = 0.4
"""On the result, one star follows another after so long."""


class Page(Protocol):
    challenges: Sequence[Challenge]
    progress: StarsWon
    number: int
    """Of the level in play, or the one that is picked in the list."""
    playing: bool
    briefing: bool
    paused: bool
    result_age: float
    best_before: float | None

    @property
    def challenge(self) -> Challenge: ...

    @property
    def standing(self) -> Standing | None:
        """None until the level is ready."""

    def open_level(self, number: int) -> None: ...

    def pick(self, number: int) -> None: ...


def draw_star(ui: Ui, centre: Point, size: float, earned: bool) -> None:
    ui.sprite("star", centre, size, DARK.warn if earned else ui.theme.hover)


def measures(star: Star, figures: LevelFigures) -> str:
    """The figures by which a star is judged."""
    names = dict.fromkeys(need.figure for need in needs_of(star))
    return ", ".join(_measure(name.rpartition(".")[2], figures[name]) for name in names)


def _measure(figure: str, value: float | None) -> str:
    if figure == "lead" and value is not None:
        return f"{number_text(abs(value))} points {'behind' if value < 0 else 'ahead'}"
    return f"{'mean steps' if figure == 'steps' else figure.replace('_', ' ')}: {number_text(value)}"
