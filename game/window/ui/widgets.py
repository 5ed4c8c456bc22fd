"""Buttons, sliders and cards. They keep no state, so they scale, theme and record like all else on screen."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from pygame import FRect, Surface

from game.window.ui.canvas import Canvas, Point
from game.window.ui.pointer import Callback, Hotspot, Pointer, scaled
from sprites.theme import Colour, Theme, mixed

PAD = 14
TIP_WIDTH = 340


class Ui(Canvas):
    def __init__(
        self, surface: Surface, scale: float, theme: Theme, pointer: Pointer, bare: bool = False
    ) -> None:
        super().__init__(surface, scale, theme)
        self.pointer = pointer
        self.in_front: list[Callback] = []
        """Drawn after the panels, for what spills over their edges."""
        self.bare = bare
        """Nobody can click, so buttons are left out."""

    @contextmanager
    def magnified(self, rect: FRect, factor: float) -> Iterator[tuple["Ui", FRect]]:
        """Gives a Ui on which all is larger, and `rect` in its units."""
        inner = Ui(self.surface, self.scale * factor, self.theme, Pointer(), self.bare)
        inner.pointer.at = self.pointer.at[0] / factor, self.pointer.at[1] / factor
        inner.pointer.over = self.pointer.over and self.pointer.over.scaled(1 / factor)
        yield inner, scaled(rect, 1 / factor)
        self.in_front += inner.in_front
        self.texts += [(text, scaled(place, factor)) for text, place in inner.texts]
        self.pointer.hotspots += [spot.scaled(factor) for spot in inner.pointer.hotspots]

    def hotspot(self, name: str, rect: FRect, action: Callback | None, tip: str = "") -> bool:
        return self.pointer.add(
            Hotspot(name, rect.copy(), click=(lambda _: action()) if action else None, tip=tip)
        )

    def card(self, rect: FRect, title: str, note: str = "", reserve: float = 0) -> FRect:
        """A titled panel. Gives the room inside it; `reserve` is kept free at the right of the title."""
        self.box(rect, self.theme.card, 10)
        room = rect.w - 2 * PAD - reserve
        heading = self.text(title, (rect.x + PAD, rect.y + 19), 13, bold=True, room=room)
        if note and self.width(note, 12) < room - heading.w - 8:
            self.text(note, (heading.right + 8, rect.y + 19.5), 12, self.theme.muted)
        return FRect(rect.x + PAD, rect.y + 36, rect.w - 2 * PAD, rect.h - 36 - 10)

    def sheet(self, rect: FRect, close: Callback, dim: bool = False) -> None:
        """Something in front of all else, which a click outside it closes."""
        if dim:
            self.veil()
        self.pointer.add(Hotspot("outside", self.area, click=lambda _: close(), wheel=lambda *_: None))
        self.framed(rect, self.theme.card, self.theme.hover, 11)
        self.hotspot("sheet", rect, None)
        self.texts[:] = [(text, place) for text, place in self.texts if not place.colliderect(rect)]

    def dialog(self, title: str, size: Point, close: Callback) -> FRect:
        rect = FRect(0, 0, min(size[0], self.area.w - 24), min(size[1], self.area.h - 24))
        rect.center = self.area.center
        self.sheet(rect, close, dim=True)
        self.text(title, (rect.x + 24, rect.y + 30), 19, bold=True, room=rect.w - 90)
        self.button(
            FRect(rect.right - 46, rect.y + 15, 30, 30), "Close", close, icon="close", tip="Close (Esc)"
        )
        return FRect(rect.x + 24, rect.y + 58, rect.w - 48, rect.h - 58 - 20)

    def button_width(self, text: str, menu: bool = False) -> float:
        return self.width(text, 13) + (36 if menu else 22)

    def button(
        self,
        rect: FRect,
        text: str,
        action: Callback | None,
        *,
        lit: Colour | None = None,
        icon: str = "",
        turn: int = 0,
        menu: bool = False,
        quiet: bool = False,
        tip: str = "",
        label: str = "",
    ) -> FRect:
        """With no action it is greyed. With an icon or a label, its text only names it."""
        if self.bare:
            return rect
        theme = self.theme
        hovered = self.hotspot(text, rect, action, tip or (text if icon else "")) and action is not None
        ink = theme.on_colour if lit else theme.text if action else mixed(theme.muted, theme.raised, 0.4)
        if lit:
            self.box(rect, mixed(lit, theme.text, 0.2) if hovered else lit, 7)
        elif hovered or not quiet:
            self.box(rect, theme.hover if hovered else theme.raised, 7)
        if icon:
            self.sprite(icon, rect.center, min(rect.h, rect.w) * 0.47, ink, turn)
        elif menu:
            self.text(label or text, (rect.x + 11, rect.centery), 13, ink, room=rect.w - 30)
            self.sprite("chevron", (rect.right - 14, rect.centery + 1), 11, ink, 90)
        else:
            self.text(label or text, rect.center, 13, ink, "center", room=rect.w - 6)
        return rect

    def choices(
        self,
        rect: FRect,
        names: Sequence[str],
        chosen: int | None,
        choose: Callable[[int], object],
        tips: Sequence[str] = (),
    ) -> None:
        """A row of buttons of which one is lit."""
        widths = [self.width(name, 13) for name in names]
        padding, place = (rect.w + 4 - sum(widths)) / len(names), FRect(rect.x - 4, rect.y, 0, rect.h)
        for index, name in enumerate(names):
            place = FRect(place.right + 4, rect.y, widths[index] + padding - 4, rect.h)
            lit = self.theme.accent if index == chosen else None
            self.button(place, name, bound(choose, index), lit=lit, tip=tips[index] if tips else "")

    def slider(
        self,
        name: str,
        rect: FRect,
        share: float,
        slide: Callable[[float], object],
        tip: str = "",
        idle: bool = False,
    ) -> None:
        """`share` runs from 0 to 1. `idle` makes the knob hollow."""
        track = FRect(rect.x + 7, rect.centery - 2, rect.w - 14, 4)

        def to(point: Point) -> None:
            slide(min(max((point[0] - track.x) / track.w, 0), 1))

        hovered = self.pointer.add(Hotspot(name, rect, press=to, drag=lambda _, point: to(point), tip=tip))
        self.box(track, self.theme.hover, 2)
        knob, filled = (track.x + track.w * share, track.centery), FRect(track.topleft, (track.w * share, 4))
        self.box(filled, self.theme.muted if idle else self.theme.accent, 2)
        self.disc(knob, 7.5 if hovered else 6.5, self.theme.text)
        if idle:
            self.disc(knob, 4.5, self.theme.card)

    def stepper(
        self,
        name: str,
        rect: FRect,
        shown: str,
        less: Callback | None,
        more: Callback | None,
        names: bool = False,
    ) -> None:
        """Through numbers, or through a list of `names`."""
        side, (down, up) = rect.h, ("chevron", "chevron") if names else ("minus", "plus")
        self.button(FRect(rect.x, rect.y, side, side), f"{name}: less", less, icon=down, turn=180)
        self.text(shown, rect.center, 13, anchor="center", bold=True)
        self.button(FRect(rect.right - side, rect.y, side, side), f"{name}: more", more, icon=up)

    def meter(self, rect: FRect, share: float, colour: Colour) -> None:
        self.box(rect, self.theme.raised, rect.h / 2)
        if share > 0:
            self.box(FRect(rect.topleft, (max(rect.w * min(share, 1), 3), rect.h)), colour, rect.h / 2)

    def key_cap(self, key: str, at: Point, size: float = 11.5) -> FRect:
        rect = FRect(at[0], at[1] - size * 0.9, max(self.width(key, size, True) + 12, size * 1.8), size * 1.8)
        self.box(rect, self.theme.raised, 5)
        self.text(key, rect.center, size, anchor="center", bold=True)
        return rect

    def note(self, text: str, rect: FRect) -> None:
        """What stands in a panel that has nothing to show yet."""
        lines = self.wrapped(text, rect.w - 20, 13)
        for number, line in enumerate(lines):
            at = rect.centerx, rect.centery + (number - (len(lines) - 1) / 2) * 18
            self.text(line, at, 13, self.theme.muted, "center")

    def tooltip(self) -> None:
        spot = self.pointer.under()  # in this frame, since a menu may just have opened over it
        if spot and spot.tip and not self.pointer.held:
            lines = self.wrapped(spot.tip, TIP_WIDTH, 12, True)
            box = FRect(0, 0, max(self.width(line, 12, True) for line in lines) + 16, 16 * len(lines) + 8)
            box.midtop = spot.rect.centerx, spot.rect.bottom + 7
            if box.bottom > self.area.h - 8:
                box.bottom = spot.rect.top - 7
            box = box.clamp(self.area.inflate(-8, -8))
            self.box(box, self.theme.text, 6)
            for number, line in enumerate(lines):
                self.text(line, (box.x + 8, box.y + 12 + 16 * number), 12, self.theme.page, bold=True)


def bound(action: Callable[..., object], *arguments: object) -> Callback:
    return lambda: action(*arguments)
