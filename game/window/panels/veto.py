"""The button of a player who holds the veto, which lights the moment that they use it."""

from pygame import FRect

from game.window.frame import Frame
from game.window.ui.widgets import Ui
from sprites.theme import DARK


def veto_button(ui: Ui, frame: Frame, stage: FRect, key: str) -> None:
    armed = frame.veto_armed
    text = "Vetoing the next move" if armed else f"{key}: veto the next move"
    box = FRect(stage.x + 12, stage.y + 48, 236, 40)
    ui.box(box, DARK.warn if armed else DARK.page, 10)
    ink = DARK.on_colour if armed else DARK.text
    ui.sprite("shield", (box.x + 22, box.centery), 22, ink if armed else DARK.warn)
    ui.text(text, (box.x + 42, box.centery), 14, ink, bold=True)
    ui.hotspot("veto", box, frame.do.veto)
