"""How the window is set up to be looked at, and what is open in it."""

from game.window.frame import Dialog, ForAnyWorld
from sprites.theme import DARK, LIGHT, Theme


class Display:
    def __init__(
        self, light: bool = False, projector: bool = False, enlarged: str = "", bare: bool = False
    ) -> None:
        self.light = light
        self.projector = projector
        self.projector_in_tour = True
        self.enlarged = enlarged
        """The name of the panel that has the window to itself."""
        self.chart = ""
        """The name of the second chart. Empty for the world's choice."""
        self.bare = bare
        self.full_screen = False
        self.editing = False
        self.recent = False
        """The charts show the latest episodes instead of the whole run."""
        self.dialog: Dialog | None = None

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

    def open(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def close(self) -> None:
        self.dialog = None

    def leave_world(self) -> None:
        """A dialog is about the world that it was opened in, unless it says otherwise."""
        if not isinstance(self.dialog, ForAnyWorld):
            self.close()
