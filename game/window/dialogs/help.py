"""F1: what is going on, and every key."""

from pygame import FRect

from game.window.frame import ForAnyWorld, Frame, by_group
from game.window.ui.widgets import Ui
from sprites.theme import mixed


class Help(ForAnyWorld):
    def __call__(self, ui: Ui, frame: Frame) -> None:
        room = ui.dialog("How it works", (1020, 540), frame.do.close)
        groups = by_group(frame.keys.values())
        text = frame.terms.about + " Click a chart to go back to that moment."
        top = ui.paragraph(text, FRect(room.topleft, (room.w, room.h * 0.22)), 14.5) + 26
        pitch = min((room.bottom - top - 4) / max(map(len, groups.values())), 30)
        width = room.w / len(groups)
        for column, (title, bindings) in enumerate(groups.items()):
            x = room.x + column * width
            ui.text(title, (x, top), 13, ui.theme.accent, bold=True)
            for row, binding in enumerate(bindings, start=1):
                ui.key_cap(binding.name, (x, top + row * pitch), 11)
                ink = ui.theme.text if binding.applies else mixed(ui.theme.muted, ui.theme.card, 0.3)
                ui.text(binding.about, (x + 84, top + row * pitch), 13, ink, room=width - 88)
