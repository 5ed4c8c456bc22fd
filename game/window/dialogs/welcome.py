"""The first thing on screen: three ways in, over the running world. It stands in nobody's way."""

from dataclasses import dataclass

from pygame import FRect

from game.session.showing.picture import CHALLENGES, TOUR
from game.window.frame import ForAnyWorld, Frame
from game.window.ui.widgets import Ui, bound

WIDTH = 420
ROW = 62


@dataclass(frozen=True)
class Welcome(ForAnyWorld):
    last_run: str
    """What the latest kept run is of, if there is one."""

    def __call__(self, ui: Ui, frame: Frame) -> None:
        theme, do = ui.theme, frame.do
        ways = [
            ("Play", "Short challenges, for up to three stars each", "Enter", bound(do.show_tab, CHALLENGES)),
            ("Take a tour", "See how it learns, one idea at a time", "", bound(do.show_tab, TOUR)),
            ("Explore", "The sandbox: change anything, and watch", "Esc", do.close),
        ]
        if self.last_run:
            ways.append(("Go on", f"Your last run was kept ({self.last_run})", "K", bound(do.press, "K")))
        # Over the cards, whose words a newcomer does not know yet, and not over the world.
        rect = FRect(ui.area.right - WIDTH - 10, 50, WIDTH, ui.area.h - 86)
        ui.framed(rect, theme.card, theme.hover, 11)
        ui.hotspot("welcome", rect, None)
        ui.texts[:] = [(text, place) for text, place in ui.texts if not place.colliderect(rect)]
        room = FRect(0, 0, rect.w - 56, 206 + (ROW + 8) * len(ways)).move_to(center=rect.center)
        ui.text("Watch machines learn", (room.x, room.y + 16), 26, bold=True)
        about = (
            "The blue car knows nothing yet, so it will crash. A supervisor learns from that, and vetoes "
            "such moves. Watch for the ghost of a crash that it prevents."
        )
        ui.paragraph(about, FRect(room.x, room.y + 46, room.w, 90), 15.5, theme.muted)
        for number, (title, words, key, action) in enumerate(ways):
            row = FRect(room.x, room.y + 152 + number * (ROW + 8), room.w, ROW)
            hovered = ui.hotspot(title, row, action)
            ui.framed(
                row, theme.hover if hovered else theme.raised, theme.raised if number else theme.accent, 10, 2
            )
            ui.text(title, (row.x + 16, row.y + 21), 17, bold=True)
            ui.text(words, (row.x + 16, row.y + 43), 13, theme.muted, room=row.w - 32)
            ui.text(key, (row.right - 16, row.y + 21), 12.5, theme.muted, "midright", bold=True)
        ui.text(
            "The keys along the bottom go straight to the sandbox.",
            (room.x, room.bottom - 34),
            12.5,
            theme.muted,
        )

    def take_key(self, key: str, frame: Frame) -> bool:
        if key == "Enter":
            frame.do.show_tab(CHALLENGES)
        elif key in frame.keys or key.removeprefix("Shift+") in frame.keys:
            frame.do.close()
        return key in ("Enter", "Esc")
