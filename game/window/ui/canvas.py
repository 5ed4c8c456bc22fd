"""Smooth drawing in layout units, which scale with the window. At 1280×720 a unit is a pixel."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import ceil, cos, sin, tau
from typing import Literal

import pygame
from pygame import FRect, Rect, Surface

from sprites.loader import label, shape, sprite, text_width
from sprites.theme import Colour, Theme
from sprites.typesetting import Face, Style, right_to_left

Point = tuple[float, float]
Anchor = Literal["midleft", "center", "midright", "topleft"]
LINE_HEIGHT = 1.36
LEAST_TYPE = 0.7
"""The share of its size to which a paragraph may shrink."""
MOST_IN_A_LINE, MOST_IN_A_PARAGRAPH = 400, 1200
"""Characters. An ellipsis stands for any more."""
SMALL_BOX = 10_000
"""Pixels. One blit of a box up to this size is quicker than putting it together from corners and strips."""


class Canvas:
    def __init__(self, surface: Surface, scale: float, theme: Theme) -> None:
        self.surface = surface
        self.scale = scale
        self.theme = theme
        self.area = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.texts: list[tuple[str, FRect]] = []
        """All that was written, and where."""
        self._faces: tuple[Face, ...] = ()

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, max(self.px(rect.right) - left, 1), max(self.px(rect.bottom) - top, 1))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def lettered(self, faces: tuple[Face, ...]) -> Iterator[None]:
        """Write in these faces, and in our own where they lack a character."""
        before, self._faces = self._faces, faces
        try:
            yield
        finally:
            self._faces = before

    def blit(self, image: Surface, place: tuple[int, int] | Rect, alpha: float = 1) -> None:
        if alpha >= 1:
            self.surface.blit(image, place)
        elif alpha > 0:
            image.set_alpha(round(255 * alpha))
            self.surface.blit(image, place)
            image.set_alpha(255)

    def fill(self, rect: FRect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect).clip(self.surface.get_clip()))

    def box(self, rect: FRect, colour: Colour, radius: float = 8, alpha: float = 1) -> None:
        area = self.pixels(rect)
        r = min(self.px(radius), area.width // 2, area.height // 2)
        if alpha < 1 or area.w * area.h <= SMALL_BOX:
            body = (
                f'<rect width="{area.w}" height="{area.h}" rx="{r}" fill="{colour}" fill-opacity="{alpha}"/>'
            )
            self.blit(shape(body, *area.size), area)
            return
        # Only the corners are rasterised, so a box of any size is cheap.
        self._corners(area, r, f'<circle cx="{r}" cy="{r}" r="{r}" fill="{colour}"/>')
        strips = (area.x + r, area.y, area.w - 2 * r, r), (area.x + r, area.bottom - r, area.w - 2 * r, r)
        for part in (*strips, area.inflate(0, -2 * r)):
            self.surface.fill(colour, self.surface.get_clip().clip(part))

    def round_off(self, rect: FRect) -> None:
        """Paint the page over the corners of something square, so that it looks like a card."""
        r = self.px(10)
        hole = f"M0 {r}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"
        body = (
            f'<path fill-rule="evenodd" fill="{self.theme.page}" d="M0 0h{2 * r}v{2 * r}h{-2 * r}z{hole}"/>'
        )
        self._corners(self.pixels(rect), r, body)

    def framed(self, rect: FRect, colour: Colour, edge: Colour, radius: float = 8, width: float = 1) -> None:
        self.box(rect, edge, radius)
        inset = 2 * max(self.px(width), 1) / self.scale
        self.box(rect.inflate(-inset, -inset), colour, radius - width)

    def disc(self, centre: Point, radius: float, colour: Colour, alpha: float = 1) -> None:
        r = round(radius * self.scale * 2) / 2
        self._centred(f'<circle r="{r}" fill="{colour}"/>', centre, r, alpha)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = 2, alpha: float = 1) -> None:
        r, stroke = self.px(radius), round(width * self.scale, 1)
        self._centred(
            f'<circle r="{r}" fill="none" stroke="{colour}" stroke-width="{stroke}"/>',
            centre,
            r + stroke,
            alpha,
        )

    def rule(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        """A level or upright line."""
        thick = max(self.px(width), 1)
        (left, right), (top, bottom) = (sorted(map(self.px, pair)) for pair in zip(start, end, strict=True))
        line = left - thick // 2, top - thick // 2, right - left + thick, bottom - top + thick
        self.surface.fill(colour, self.surface.get_clip().clip(line))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2, dash: float = 0) -> None:
        if len(points) > 1:
            image, place = _stroke(tuple(points), self.scale, colour, width, dash)
            self.blit(shape(*image), place)

    def trail(self, points: Sequence[Point], colour: Colour, edge: Colour) -> None:
        """A line that changes in every frame, for which rasterising a shape would be too slow."""
        for ink, reach in ((edge, 1.3), (colour, 0.45)) if len(points) > 1 else ():
            # pygame's only smooth line is a hairline, so several are drawn side by side.
            for turn in range(count := 4 * ceil(self.scale)):
                across, down = reach * cos(tau * turn / count), reach * sin(tau * turn / count)
                shifted = [((x + across) * self.scale, (y + down) * self.scale) for x, y in points]
                pygame.draw.aalines(self.surface, ink, False, shifted)

    def sprite(
        self, name: str, centre: Point, size: float, tint: Colour = "#ffffff", turn: int = 0, alpha: float = 1
    ) -> None:
        image = sprite(name, max(self.px(size), 1), tint, turn)
        self.blit(image, image.get_rect(center=(self.px(centre[0]), self.px(centre[1]))), alpha)

    def width(self, text: str, size: float = 14, bold: bool = False) -> float:
        return _width(text, self._style(size, bold)) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        colour: Colour | None = None,
        anchor: Anchor = "midleft",
        bold: bool = False,
        room: float | None = None,
    ) -> FRect:
        """One line, shortened with an ellipsis if it is wider than `room`."""
        style = self._style(size, bold)
        text = _fitted(text, style, None if room is None else self.px(room) + 1)
        image = label(text, style, colour or self.theme.text)
        place = image.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))})
        self.surface.blit(image, place)
        drawn = FRect(place.x / self.scale, place.y / self.scale, place.w / self.scale, place.h / self.scale)
        if text:
            self.texts.append((text, drawn))
        return drawn

    def wrapped(self, text: str, width: float, size: float = 14, bold: bool = False) -> tuple[str, ...]:
        return _wrapped(text, self._style(size, bold), self.px(width))

    def fits(self, text: str, rect: FRect, size: float) -> bool:
        """As a paragraph."""
        lines, size = self._shrunk(text, rect, size)
        return len(lines) * size * LINE_HEIGHT <= rect.h + 1

    def paragraph(self, text: str, rect: FRect, size: float = 14, colour: Colour | None = None) -> float:
        """Wrapped, in smaller type if that is what it takes to fit. Gives the bottom of the last line."""
        lines, size = self._shrunk(text, rect, size)
        from_right = right_to_left(text)
        for number, line in enumerate(lines):
            if right_to_left(line) != from_right:
                line = ("\N{RIGHT-TO-LEFT MARK}" if from_right else "\N{LEFT-TO-RIGHT MARK}") + line
            at = rect.right if from_right else rect.x, rect.y + (number + 0.5) * size * LINE_HEIGHT
            self.text(line, at, size, colour, "midright" if from_right else "midleft")
        return rect.y + len(lines) * size * LINE_HEIGHT

    def tag_rect(self, text: str, centre: Point, size: float = 13, within: FRect | None = None) -> FRect:
        rect = FRect(0, 0, self.width(text, size, True) + size * 1.1, size * 1.7)
        rect.center = centre
        return rect.clamp(within) if within else rect

    def tag(
        self,
        text: str,
        centre: Point,
        fill: Colour,
        ink: Colour,
        size: float = 13,
        within: FRect | None = None,
    ) -> FRect:
        """A label on its own background, which reads on any scenery."""
        rect = self.tag_rect(text, centre, size, within)
        self.box(rect, fill, size * 0.5)
        self.text(text, rect.center, size, ink, "center", bold=True)
        return rect

    def veil(self) -> None:
        """Dim all that has been drawn, for something to go in front."""
        self.blit(_veil(self.surface.size, self.theme.page), (0, 0))
        self.texts.clear()

    def _style(self, size: float, bold: bool) -> Style:
        return Style(self.px(size), bold, self._faces)

    def _shrunk(self, text: str, rect: FRect, size: float) -> tuple[tuple[str, ...], float]:
        least = size * LEAST_TYPE
        while (
            len(lines := self.wrapped(text, rect.w, size)) * size * LINE_HEIGHT > rect.h + 1 and size > least
        ):
            size -= 0.5
        return lines, size

    def _corners(self, area: Rect, r: int, body: str) -> None:
        if r > 0:
            image = shape(body, 2 * r, 2 * r)
            for x, left in ((area.left, 0), (area.right - r, r)):
                for y, top in ((area.top, 0), (area.bottom - r, r)):
                    self.surface.blit(image, (x, y), (left, top, r, r))

    def _centred(self, body: str, centre: Point, reach: float, alpha: float) -> None:
        half = int(reach) + 1
        image = shape(f'<g transform="translate({half} {half})">{body}</g>', 2 * half, 2 * half)
        self.blit(image, (self.px(centre[0]) - half, self.px(centre[1]) - half), alpha)


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int], colour: Colour) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill(colour + "c8")
    return veil


@lru_cache(maxsize=64)
def _stroke(
    points: tuple[Point, ...], scale: float, colour: Colour, width: float, dash: float
) -> tuple[tuple[str, int, int], tuple[int, int]]:
    xs, ys = [x * scale for x, _ in points], [y * scale for _, y in points]
    margin = width * scale + 1
    left, top = int(min(xs) - margin), int(min(ys) - margin)
    corners = " ".join(f"{x - left:.1f},{y - top:.1f}" for x, y in zip(xs, ys, strict=True))
    dashes = f'stroke-dasharray="{dash * scale:.1f}"' if dash else 'stroke-linecap="round"'
    style = (
        f'fill="none" stroke="{colour}" stroke-width="{width * scale:.1f}" stroke-linejoin="round" {dashes}'
    )
    size = int(max(xs) + margin) - left + 1, int(max(ys) + margin) - top + 1
    return (f'<polyline points="{corners}" {style}/>', *size), (left, top)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@lru_cache(maxsize=4096)
def _width(text: str, style: Style) -> int:
    return text_width(_cut(text, MOST_IN_A_PARAGRAPH), style)


@lru_cache(maxsize=4096)
def _fitted(text: str, style: Style, room: int | None) -> str:
    text = _cut(text, MOST_IN_A_LINE)
    if room is None or _width(text, style) <= room:
        return text
    kept = bisect(range(1, len(text)), room, key=lambda length: _width(text[:length] + "…", style))
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=256)
def _wrapped(text: str, style: Style, room: int) -> tuple[str, ...]:
    lines = [""]
    for word in _cut(text, MOST_IN_A_PARAGRAPH).split():
        joined = f"{lines[-1]} {word}".lstrip()
        if _width(joined, style) <= room:
            lines[-1] = joined
            continue
        # A path may be wider than a whole line.
        lines += [""] if lines[-1] else []
        for letter in word:
            lines += [""] if _width(lines[-1] + letter, style) > room else []
            lines[-1] += letter
    return tuple(lines)
