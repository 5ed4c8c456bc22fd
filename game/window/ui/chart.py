"""A line chart over episodes, with axes, hover values, the best possible, and marks for what was changed."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect

from game.session.showing.curves import LOGARITHMIC_FROM
from game.window.ui.canvas import Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui
from game.window.ui.words import percent, short
from sim.words import number_text
from sprites.theme import Colour, mixed

SMALL = 11
LEAST_SPAN = 10
SETTLING = 40
"""Episodes. A shorter chart shows every value."""


@dataclass(frozen=True)
class Line:
    name: str
    colour: Colour
    points: Sequence[tuple[int, float]]
    dashed: bool = False
    stopped: str = ""
    """Why it ends early, if it does."""
    breaks: Sequence[int] = ()
    """The places in `points` that are not joined to the one before."""


@dataclass(frozen=True)
class Chart:
    lines: Sequence[Line]
    span: tuple[int, int]
    unit: str
    """What the horizontal axis counts."""
    now: int
    marks: Sequence[tuple[int, str]]
    shares: bool = True
    """The values run from 0 to 1, and are shown as percentages."""
    best: float | None = None
    empty: str = ""
    best_span: tuple[int, int] = (0, 0)


class _Axes:
    def __init__(self, chart: Chart, rect: FRect) -> None:
        self.chart, self.rect = chart, rect
        self.first, self.last = chart.span[0], max(chart.span[1], chart.span[0] + LEAST_SPAN)
        self.logarithmic = self.first == 0 and self.last > LOGARITHMIC_FROM
        values = [*_fitted_values(chart), chart.best or 0, 0]
        self.bottom, self.top = (
            (0.0, 1.0) if chart.shares else (-_round_up(-min(values)), _round_up(max(values)))
        )
        if self.bottom == self.top:
            self.top = 4
        self.paths = [[(self.x(at), self.y(value)) for at, value in line.points] for line in chart.lines]

    def levels(self) -> list[float]:
        """Of the rules across the chart. Zero is one of them."""
        middle = 0 if self.bottom < 0 < self.top else (self.bottom + self.top) / 2
        ends = (end for end in (self.bottom, self.top) if abs(self.y(end) - self.y(middle)) > SMALL)
        return [middle, *ends]

    def x(self, episode: float) -> float:
        if self.logarithmic:
            return self.rect.x + self.rect.w * math.log(max(episode, 1)) / math.log(self.last)
        return self.rect.x + self.rect.w * (episode - self.first) / (self.last - self.first)

    def y(self, value: float) -> float:
        """A value that is off the chart is put just past its edge."""
        return self.rect.bottom - self.rect.h * min(
            max((value - self.bottom) / (self.top - self.bottom), -0.1), 1.1
        )

    def episode(self, x: float) -> int:
        share = min(max((x - self.rect.x) / self.rect.w, 0), 1)
        return round(self.last**share if self.logarithmic else self.first + share * (self.last - self.first))

    def ticks(self) -> list[int]:
        most = max(self.rect.w // 58, 2)
        if self.logarithmic:
            powers = int(math.log10(self.last)) + 1
            return [10**power for power in range(0, powers, math.ceil(powers / (most + 1)))]
        step = int(
            _round_step(max((self.last - self.first) / (most - (self.first > 9999)), 1), (1, 2, 5, 10))
        )
        return list(range(-(-self.first // step) * step, self.last + 1, step))


_laid_out: dict[str, _Axes] = {}
"""By name. A chart changes only as an episode ends, and placing its points is most of its cost."""


def draw_chart(ui: Ui, room: FRect, name: str, chart: Chart, go_to: Callable[[int], object]) -> None:
    theme = ui.theme
    ends = [line.name for line in chart.lines] + ["best"] * (chart.best is not None)
    margin = max(ui.width(text, SMALL, True) for text in [*ends, chart.unit]) + 10
    plot = FRect(room.x + 34, room.y + 12, room.w - 34 - margin, room.h - 12 - 16)
    if (axes := _laid_out.get(name)) is None or (axes.chart, axes.rect) != (chart, plot):
        axes = _laid_out[name] = _Axes(chart, plot)
    shown = percent if chart.shares else short
    for value in axes.levels():
        ui.rule((plot.left, axes.y(value)), (plot.right, axes.y(value)), theme.line)
        ui.text(shown(value), (plot.left - 6, axes.y(value)), SMALL, theme.muted, "midright")
    unit = ui.text(chart.unit, (room.right, plot.bottom + 13), SMALL, theme.muted, "midright")
    for tick in axes.ticks():
        text = f"{tick:,}" if axes.first else short(tick)
        if axes.x(tick) + ui.width(text, SMALL) / 2 < unit.left - 3:
            ui.text(text, (axes.x(tick), plot.bottom + 13), SMALL, theme.muted, "center")
    if not any(line.points for line in chart.lines):
        ui.note(chart.empty, FRect(plot.topleft, (plot.w, plot.h / 2)))
        return
    _marks(ui, axes, chart)
    _lines(ui, axes, chart)
    if axes.first <= chart.now < chart.span[1] - 1:
        ui.rule((axes.x(chart.now), plot.top), (axes.x(chart.now), plot.bottom), theme.text, 2)
        ui.sprite("play", (axes.x(chart.now), plot.top - 2), 10, theme.text, 90)

    def clicked(point: Point) -> None:
        go_to(min(axes.episode(point[0]), chart.span[1]))

    if ui.pointer.add(Hotspot(name, plot.inflate(8, 16), click=clicked)):
        _hover(ui, axes, chart)


def _lines(ui: Ui, axes: _Axes, chart: Chart) -> None:
    plot, ends = axes.rect, []
    if chart.best is not None:
        left, right = (axes.x(min(max(end, axes.first), axes.last)) for end in chart.best_span)
        level = axes.y(chart.best)
        ui.line([(min(left, right - 8), level), (right, level)], ui.theme.muted, 1.5, 3)
        ends.append((axes.y(chart.best), "best", ui.theme.muted))
    for line, points in zip(chart.lines[::-1], axes.paths[::-1], strict=True):
        if points:
            with ui.clipped(plot.inflate(8, 4)):
                for start, end in pairwise([0, *line.breaks, len(points)]):
                    ui.line(points[start:end], line.colour, 1.5 if line.dashed else 2, 4 * line.dashed)
                    if end - start == 1:
                        ui.disc(points[start], 2, line.colour)
            ui.disc(points[-1], 2 if line.dashed else 3, line.colour)
            ends.append((points[-1][1], line.name, line.colour))
    for row, line in enumerate(line for line in chart.lines if line.stopped):
        at = plot.right - 4, plot.top + 12 + 14 * row
        ui.text(line.stopped, at, SMALL, line.colour, "midright", bold=True)
    # Names that would collide are pushed down, then back up from the bottom.
    ends.sort(key=lambda end: end[0])
    heights: list[float] = []
    for y, _, _ in ends:
        heights.append(max(y, heights[-1] + 13) if heights else y)
    for index, (_, text, colour) in enumerate(ends):
        y = min(heights[index], plot.bottom - 2 - 13 * (len(ends) - 1 - index))
        ui.text(text, (plot.right + 8, y), SMALL, colour, bold=True)


def _marks(ui: Ui, axes: _Axes, chart: Chart) -> None:
    """The latest get their words first. Pointing at the others names them."""
    plot, free_until = axes.rect, axes.rect.right + 30
    for episode, text in reversed(chart.marks):
        if axes.first <= episode <= axes.last:
            x, width = axes.x(episode), ui.width(text, SMALL)
            ui.rule((x, plot.top - 2), (x, plot.bottom), mixed(ui.theme.warn, ui.theme.card, 0.3))
            left = min(max(x - width / 2, plot.left), plot.right + 24 - width)
            if left + width < free_until:
                free_until = ui.text(text, (left, plot.top - 10), SMALL, ui.theme.warn).left - 6


def _hover(ui: Ui, axes: _Axes, chart: Chart) -> None:
    theme, plot = ui.theme, axes.rect
    episode = min(axes.episode(ui.pointer.at[0]), chart.span[1])
    x = axes.x(episode)
    ui.rule((x, plot.top), (x, plot.bottom), theme.muted)
    rows = [(f"After {episode:,} {chart.unit}", theme.text)]
    for line in chart.lines:
        if line.points:
            at, value = line.points[min(bisect_left(line.points, (episode, -math.inf)), len(line.points) - 1)]
            ui.disc((axes.x(at), axes.y(value)), 3.5, line.colour)
            rows.append(
                (f"{line.name}: {percent(value) if chart.shares else number_text(value)}", line.colour)
            )
    rows += [(f"best possible: {chart.best:,.1f}", theme.muted)] if chart.best is not None else []
    rows += [(text, theme.warn) for at, text in chart.marks if abs(axes.x(at) - x) < 5][:3]
    rows.append(("Click to go there", theme.muted))
    box = FRect(0, 0, max(ui.width(text, 12) for text, _ in rows) + 20, 17 * len(rows) + 12)
    box.bottomright = x - 10, plot.bottom
    box = (box if box.left > plot.left - 40 else box.move(box.w + 20, 0)).clamp(ui.area)

    def draw() -> None:
        ui.framed(box, theme.page, theme.hover, 7)
        for index, (text, colour) in enumerate(rows):
            ui.text(text, (box.x + 10, box.y + 14.5 + 17 * index), 12, colour)

    ui.in_front.append(draw)


def _fitted_values(chart: Chart) -> list[float]:
    """Without the first few if they are far off, since they would flatten all that is learned after them."""
    points = [point for line in chart.lines for point in line.points]
    settled = chart.span[0] + max((chart.span[1] - chart.span[0]) / 3, SETTLING)
    later = max((abs(value) for episode, value in points if episode > settled), default=0)
    if later and max(abs(value) for _, value in points) > 3 * later:
        return [min(max(value, -1.6 * later), 1.6 * later) for _, value in points]
    return [value for _, value in points]


def _round_up(value: float) -> float:
    """To a number whose half is round too."""
    return 2 * _round_step(value / 2, (1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10)) if value > 1e-9 else 0


def _round_step(least: float, steps: tuple[float, ...]) -> float:
    size = 10.0 ** math.floor(math.log10(least))
    return next(step * size for step in steps if step * size >= least)
