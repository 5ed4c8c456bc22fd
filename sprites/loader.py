"""Sprites, shapes and text as surfaces, drawn at the size they are shown at and cached. Sizes are pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from io import BytesIO
from pathlib import Path

import pygame

from sprites import typesetting
from sprites.theme import Colour
from sprites.typesetting import Style

TINT = "#ff00ff"
"""In the art, this colour stands for the one that is asked for."""


class SurfaceCache:
    """Keeps the most recently used surfaces, up to so many pixels in all."""

    def __init__(self, pixels: int) -> None:
        self._room = pixels
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = draw()
        self._room -= _weight(surface)
        while self._room < 0 and len(self._surfaces) > 1:
            self._room += _weight(self._surfaces.popitem(last=False)[1])
        return surface


def _weight(surface: pygame.Surface) -> int:
    return surface.width * surface.height + 1000  # a tiny surface still costs its key and header


_shapes = SurfaceCache(16_000_000)
_labels = SurfaceCache(6_000_000)


def rasterised(body: str, width: int, height: int) -> pygame.Surface:
    """SVG elements, smooth-edged, which pygame's own polygons are not."""
    size = max(width, 1), max(height, 1)
    document = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'
    # Copied into pygame's own pixel order, which blits several times faster and needs no display.
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.blit(pygame.image.load(BytesIO(document.encode()), "shape.svg"))
    return surface


def shape(body: str, width: int, height: int) -> pygame.Surface:
    return _shapes.get((body, width, height), lambda: rasterised(body, width, height))


def sprite(name: str, size: int, tint: Colour = "#ffffff", turn: int = 0) -> pygame.Surface:
    """A square picture from `art/`, turned clockwise by so many degrees."""

    def draw() -> pygame.Surface:
        placed = f'<g transform="scale({size / 100}) rotate({turn} 50 50)">'
        return rasterised(placed + _art(name).replace(TINT, tint) + "</g>", size, size)

    return _shapes.get((name, size, tint, turn), draw)


def label(text: str, style: Style, colour: Colour) -> pygame.Surface:
    def draw() -> pygame.Surface:
        times, enlarged = _oversampled(style)
        image = typesetting.rendered(text, enlarged, colour)
        if times == 1:
            return image
        return pygame.transform.smoothscale(image, (-(-image.width // times), round(image.height / times)))

    return _labels.get((text, style, colour), draw)


def text_width(text: str, style: Style) -> int:
    times, enlarged = _oversampled(style)
    return -(-typesetting.width(text, enlarged) // times)


def _oversampled(style: Style) -> tuple[int, Style]:
    """Small letters would each be snapped to whole pixels, which spaces them unevenly."""
    return (4, style._replace(size=4 * style.size)) if style.size < 12 else (1, style)


@cache
def _art(name: str) -> str:
    """The elements of a file, without the svg element around them."""
    document = (Path(__file__).with_name("art") / f"{name}.svg").read_text("utf-8")
    return document[document.index(">") + 1 : document.rindex("</svg>")]
