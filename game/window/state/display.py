"""How the window is set up to be looked at, and what is open in it."""

from dataclasses import dataclass

from game.window.frame import Dialog, ForAnyWorld
from sprites.theme import DARK, LIGHT, Theme


@dataclass
class Display:
    light: bool = False
    projector: bool = False
    enlarged: str = ""
    """The name of the panel that has the window to itself."""
    bare: bool = False
    projector_in_tour: bool = True
    chart: str = ""
    """The name of the second chart. Empty for the world's choice."""
    full_screen: bool = False
    editing: bool = False
    recent: bool = False
    """The charts show the latest episodes instead of the whole run."""
    dialog: Dialog | None = None

    @property
    def theme(self) -> Theme:
        return LIGHT if self.light else DARK

    def toggle_theme(self) -> None:
        self.light = not self.light

    def toggle_projector(self, touring: bool) -> None:
        if touring:
            self.projector_in_tour = not self.projector_in_tour
        else:
            self.projector = not self.projector
        self.editing, self.enlarged = False, ""

    def enlarge(self, panel: str) -> None:
        self.enlarged, self.editing = panel, False

    def choose_chart(self, panel: str) -> None:
        self.chart = panel

    def set_full_screen(self, on: bool) -> None:
        self.full_screen = on

    def set_editing(self, on: bool) -> None:
        self.editing, self.projector = on, self.projector and not on

    def set_recent(self, on: bool) -> None:
        self.recent = on

    def toggle_recent(self) -> None:
        self.recent = not self.recent

    def open(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def close(self) -> None:
        self.dialog = None

    def leave_world(self) -> None:
        """A dialog is about the world that it was opened in, unless it says otherwise."""
        if not isinstance(self.dialog, ForAnyWorld):
            self.close()
