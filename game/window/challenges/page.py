"""What the challenges' panels are given beside the frame, and the marks that they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from game.challenges.attempt import Standing
from game.challenges.figures import Figures, needs_of, number_text
from game.challenges.level import Challenge, Star
from game.challenges.progress import Achieved
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui
from sprites.theme import DARK

STAR_SECONDS = 0.4
"""On the result, one star follows another after so long."""


@dataclass(frozen=True)
class Page:
    challenges: Sequence[Challenge]
    achieved: Mapping[str, Achieved]
    number: int
    """Of the level in play, or the one that is picked in the list."""
    playing: bool
    standing: Standing | None
    """None until the level is ready."""
    briefing: bool
    paused: bool
    result_age: float
    best_before: float | None
    open_level: Callable[[int], object]
    pick: Callable[[int], object]

    @property
    def challenge(self) -> Challenge:
        return self.challenges[self.number]


def draw_star(ui: Ui, centre: Point, size: float, earned: bool) -> None:
    ui.sprite("star", centre, size, DARK.warn if earned else ui.theme.hover)


def measures(star: Star, figures: Figures) -> str:
    """The figures by which a star is judged."""
    names = dict.fromkeys(need.figure for need in needs_of(star))
    return ", ".join(_measure(name.rpartition(".")[2], figures[name]) for name in names)


def _measure(figure: str, value: float | None) -> str:
    if figure == "lead" and value is not None:
        return f"{number_text(abs(value))} points {'behind' if value < 0 else 'ahead'}"
    return f"{'mean steps' if figure == 'steps' else figure.replace('_', ' ')}: {number_text(value)}"
