"""The mouse. Whatever is drawn to be clicked leaves a hotspot, and events go to the last frame's hotspots."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pygame import FRect

from game.window.ui.canvas import Point

Callback = Callable[[], object]
AtPoint = Callable[[Point], object]
DRAG_FROM = 4
"""A press that moves less than this is a click."""


@dataclass
class Hotspot:
    name: str
    rect: FRect
    click: AtPoint | None = None
    press: AtPoint | None = None
    drag: Callable[[Point, Point], object] | None = None
    """Given the point before and the point now."""
    release: Callback | None = None
    wheel: Callable[[Point, float], object] | None = None
    tip: str = ""

    def scaled(self, factor: float) -> "Hotspot":
        """In other units. Its actions still get points in its own."""

        def own(point: Point) -> Point:
            return point[0] / factor, point[1] / factor

        click, press, drag, wheel = self.click, self.press, self.drag, self.wheel
        return replace(
            self,
            rect=scaled(self.rect, factor),
            click=(lambda at: click(own(at))) if click else None,
            press=(lambda at: press(own(at))) if press else None,
            drag=(lambda before, at: drag(own(before), own(at))) if drag else None,
            wheel=(lambda at, notches: wheel(own(at), notches)) if wheel else None,
        )


def scaled(rect: FRect, factor: float) -> FRect:
    return FRect(*(side * factor for side in rect))


class Pointer:
    def __init__(self) -> None:
        self.at: Point = (-1, -1)
        self.hotspots: list[Hotspot] = []
        self.over: Hotspot | None = None
        self.held: Hotspot | None = None
        self._pressed_at: Point = (0, 0)
        self._dragged = False

    def begin_frame(self) -> None:
        self.over = self.held or self.under()
        self.hotspots = []

    def add(self, hotspot: Hotspot) -> bool:
        """Also says whether the pointer is over it, with nothing in between."""
        self.hotspots.append(hotspot)
        over = self.over
        return over is not None and over.name == hotspot.name and over.rect.colliderect(hotspot.rect)

    def move(self, to: Point) -> None:
        before, self.at = self.at, to
        if self.held:
            self._dragged |= abs(to[0] - self._pressed_at[0]) + abs(to[1] - self._pressed_at[1]) > DRAG_FROM
            if self.held.drag:
                self.held.drag(before, to)

    def press(self, at: Point) -> None:
        self.at = self._pressed_at = at
        self.held, self._dragged = self.under(), False
        if self.held and self.held.press:
            self.held.press(at)

    def release(self, at: Point) -> None:
        held, self.at = self.held, at
        self.let_go()
        if held and held.click and held.rect.collidepoint(at) and not (self._dragged and held.drag):
            held.click(at)

    def let_go(self) -> None:
        """End a stroke or a drag where it is, with no click."""
        held, self.held = self.held, None
        if held and held.release:
            held.release()

    def turn_wheel(self, notches: float) -> None:
        for hotspot in reversed(self.hotspots):
            if hotspot.wheel and hotspot.rect.collidepoint(self.at):
                hotspot.wheel(self.at, notches)
                return

    def under(self) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.rect.collidepoint(self.at)), None)
