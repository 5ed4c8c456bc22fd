"""F1: what is going on, and every key."""

from pygame import FRect

from game.window.app import App
from game.window.keys import GROUPS
from game.window.widgets import Ui
from sim.scenarios import World

ABOUT: dict[World, str] = {
    "crossing": (
        "The blue car learns by trial and error to reach the finish. Each step its driver wants to brake, "
        "hold or speed up, and the change acts a step late. A supervisor learns which moves end in crashes, "
        "and vetoes them. The paper's agents see one car, in yellow brackets, and the collision point "
        "where it will cross. A crossing that runs out of time is a stall. QRL, RLSR and Tree come from "
        "Krzysztoń's paper, and buy safety by waiting. Quick and Foresight are Giveway's own."
    ),
    "maze": (
        "The robot follows corridors by itself and chooses at junctions, where the arrows show its chance of "
        "taking each way. A try ends at an exit or a dead end. Click an end or a junction to change it, or "
        "click an exit and a dead end and press X to switch them: the robot is not told. The wheel zooms, "
        "and dragging pans. Adaptive comes from Valentis and Berthelot's paper; Scout is Giveway's own."
    ),
}


class Help:
    def __call__(self, ui: Ui, app: App) -> None:
        room = ui.dialog("How it works", (1020, 540), app.close_overlay)
        text = ABOUT[app.picture.world] + " Click a chart to go back to that moment."
        top = ui.paragraph(text, FRect(room.topleft, (room.w, room.h * 0.22)), 14.5) + 26
        pitch = min((room.bottom - top - 4) / max(map(len, GROUPS.values())), 30)
        width = room.w / len(GROUPS)
        for column, (title, bindings) in enumerate(GROUPS.items()):
            x = room.x + column * width
            ui.text(title, (x, top), 13, ui.theme.accent, bold=True)
            for row, binding in enumerate(bindings, start=1):
                ui.key_cap(binding.key, (x, top + row * pitch), 11)
                ui.text(binding.about, (x + 84, top + row * pitch), 13, room=width - 88)
