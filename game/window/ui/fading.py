"""A label that fades, such as a reward as it floats up."""

from pygame import SRCALPHA, FRect, Surface

from game.window.ui.canvas import Canvas, Point
from sprites.theme import Colour


def fading_tag(
    canvas: Canvas, text: str, at: Point, fill: Colour, ink: Colour, size: float, within: FRect, alpha: float
) -> None:
    rect = canvas.tag_rect(text, at, size, within)
    layer = Canvas(Surface(canvas.pixels(rect.inflate(2, 2)).size, SRCALPHA), canvas.scale, canvas.theme)
    layer.tag(text, layer.area.center, fill, ink, size)
    canvas.blit(layer.surface, canvas.pixels(rect), alpha)
    canvas.texts.append((text, rect))
