"""How the window is set up to be looked at, and what is open in it."""

from game.window.frame import Dialog
from sprites.theme import DARK, LIGHT


class Display:
    def __init__(self, light: bool = False, projector: bool = False) -> None:
        self.theme = LIGHT if light else DARK
        self.projector = projector
        self.full_screen = False
        self.editing = False
        self.recent = False
        """The charts show the latest episodes instead of the whole run."""
        self.dialog: Dialog | None = None

    def toggle_theme(self) -> None:
        self.theme = LIGHT if self.theme is DARK else DARK

    def toggle_projector(self) -> None:
        self.projector, self.editing = not self.projector, False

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
