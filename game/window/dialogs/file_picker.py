"""Ctrl+O: a folder's files as a list, with the places where Giveway itself saves one click away."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pygame import FRect

from game.session.storage import folders
from game.window.frame import ForAnyWorld, Frame
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui, bound
from sim import spares

ROW, ROWS = 28, 13
NOT_OURS = {".mp4", ".pdf", ".py", ".zip"}
OUR_OTHERS = {".gif", ".json", ".png"}
"""Among what Giveway saved, these are no mazes."""


class FilePicker(ForAnyWorld):
    def __init__(self) -> None:
        self.folder: Path | None = None
        """None lists all that Giveway has saved or kept, newest first."""
        self.entries: list[tuple[Path, bool, str]] = []
        self.problem = ""
        self.scrolled = 0
        self.picked: int | None = None
        """The entry that the arrow keys have come to."""
        self.at_drives = False

    def reopened(self) -> "FilePicker":
        """In the folder where it was left, as that is now."""
        self.enter(self.folder)
        return self

    def take_key(self, key: str, frame: Frame) -> bool:
        if key in ("↑", "↓") and self.entries:
            number = self.scrolled if self.picked is None else self.picked + (1 if key == "↓" else -1)
            self.picked = min(max(number, 0), len(self.entries) - 1)
            self.scrolled = min(max(self.scrolled, self.picked - ROWS + 1), self.picked)
        elif key == "Enter" and self.picked is not None:
            self._open(frame, self.picked)
        elif key == "Backspace" and self.folder:
            self.go_up(self.folder)
        return key in ("↑", "↓", "Enter", "Backspace")

    def _open(self, frame: Frame, number: int) -> None:
        path, is_dir, _ = self.entries[number]
        (self.enter if is_dir else frame.do.open_file)(path)

    def go_up(self, folder: Path) -> None:
        """Above a drive's top stand all the drives."""
        self.enter(folder.parent)
        if folder.parent == folder and len(tops := drives()) > 1:
            self.entries, self.at_drives = [(top, True, "") for top in tops], True

    def enter(self, folder: Path | None) -> None:
        self.folder, self.scrolled, self.picked, self.problem = folder, 0, None, ""
        self.at_drives = False
        ours = {
            folders.saved_folder(): "saved",
            **dict.fromkeys(folders.kept_folders(), "kept for you"),
            spares.temporary_folder(): "saved",
        }
        found = []
        for place, how in ({folder: "changed"} if folder else ours).items():
            try:
                paths = [
                    path
                    for path in place.iterdir()
                    if path.name[0] != "."
                    and path.suffix.lower() not in (NOT_OURS if folder else NOT_OURS | OUR_OTHERS)
                ]
                for path in paths:
                    with suppress(OSError):  # one that is gone or locked hides no other
                        found.append((path, path.is_dir(), path.lstat().st_mtime, how))
            except OSError as error:
                self.problem = f"This folder cannot be read: {error.strerror}." if folder else ""
        found = [one for one in found if folder or one[0] not in ours]
        found.sort(key=lambda one: (not one[1], one[0].name.lower()) if folder else (False, -one[2]))
        self.entries = [(path, is_dir, _dated(how, time)) for path, is_dir, time, how in found]

    def __call__(self, ui: Ui, frame: Frame) -> None:
        theme = ui.theme
        room = ui.dialog("Open a run, a scenario, a map, a tour or a level", (760, 540), frame.do.close)
        places = {"Your runs and edits": None, "Working folder": Path().absolute(), "Home": Path.home()}
        paths = list(places.values())
        chosen = paths.index(self.folder) if self.folder in paths else None
        ui.choices(
            FRect(room.x, room.y, room.w - 70, 30), list(places), chosen, lambda n: self.enter(paths[n])
        )
        ui.button(
            FRect(room.right - 62, room.y, 62, 30),
            "Up",
            bound(self.go_up, self.folder) if self.folder and not self.at_drives else None,
        )
        where = (
            folders.shown(self.folder)
            if self.folder
            else "What you saved, and the runs that were kept for you"
        )
        ui.text("Drives" if self.at_drives else where, (room.x, room.y + 48), 12.5, theme.muted, room=room.w)
        listing = FRect(room.x, room.y + 64, room.w, ROWS * ROW)

        def scroll(by: float) -> None:
            self.scrolled = min(max(self.scrolled + round(by), 0), max(len(self.entries) - ROWS, 0))

        ui.pointer.add(Hotspot("files", listing, wheel=lambda _, notches: scroll(-3 * notches)))
        if not self.entries:
            ui.note(self.problem or "Nothing here yet.", listing)
        for number, (path, is_dir, when) in enumerate(self.entries[self.scrolled : self.scrolled + ROWS]):
            row = FRect(listing.x, listing.y + number * ROW, listing.w, ROW)
            index, name = self.scrolled + number, path.name + "/" * is_dir if path.name else str(path)
            if ui.hotspot(path.name or name, row, bound(self._open, frame, index)) or index == self.picked:
                ui.box(row, theme.raised, 6)
            ui.text(
                name,
                (row.x + 8, row.centery),
                13,
                theme.accent if is_dir else None,
                room=row.w - 190,
            )
            ui.text("" if is_dir else when, (row.right - 8, row.centery), 12, theme.muted, "midright")
        ui.text("You can also drop a file on the window.", (room.x, room.bottom - 10), 12.5, theme.muted)
        if len(self.entries) > ROWS:
            shown = f"{self.scrolled + 1}–{self.scrolled + ROWS} of {len(self.entries)}"
            ui.stepper(
                "Files shown",
                FRect(room.right - 190, room.bottom - 24, 190, 24),
                shown,
                bound(scroll, -ROWS),
                bound(scroll, ROWS),
            )


def drives() -> list[Path]:
    """Only Windows has several tops. `all` takes in its network drives."""
    from psutil import disk_partitions

    return sorted({Path(Path(one.mountpoint).anchor) for one in disk_partitions(all=True)} - {Path()})


def _dated(how: str, time: float) -> str:
    with suppress(OSError, OverflowError, ValueError):  # Windows has no date before 1970
        return f"{how} {datetime.fromtimestamp(time):%d %b %H:%M}"
    return ""
