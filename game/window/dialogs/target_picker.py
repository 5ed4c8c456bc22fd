"""Shift+F: fast-forward to an episode, and stop there."""

from pygame import FRect

from game.window.frame import Frame
from game.window.ui.widgets import Ui, bound

MOST_DIGITS = 9
ROUND_NUMBERS = [first * 10**power for power in range(1, MOST_DIGITS + 4) for first in (1, 3)]


class TargetPicker:
    def __init__(self) -> None:
        self.typed = ""

    def __call__(self, ui: Ui, frame: Frame) -> None:
        theme, now, many = ui.theme, frame.picture.moment[0], frame.picture.episode_noun.many
        room = ui.dialog("Fast-forward to", (460, 200), frame.do.close)
        offered = [number for number in ROUND_NUMBERS if number > now][:5]
        ui.choices(
            FRect(room.topleft, (room.w, 32)),
            [f"{number:,}" for number in offered],
            None,
            lambda index: _go(frame, offered[index]),
        )
        box = FRect(room.x, room.y + 46, room.w - 84, 34)
        ui.framed(box, theme.page, theme.accent, 7)
        text = f"{int(self.typed):,}" if self.typed else "or type a number"
        ui.text(text, (box.x + 12, box.centery), 15, None if self.typed else theme.muted)
        ready = int(self.typed or 0) > now
        go = FRect(room.right - 76, box.y, 76, box.h)
        ui.button(
            go,
            "Go",
            bound(_go, frame, int(self.typed)) if ready else None,
            lit=theme.accent if ready else None,
        )
        note = f"It stops when that many {many} are over. So far: {now:,}."
        passed = bool(self.typed) and not ready
        if passed:
            note = f"It has done {now:,} already. Type a larger number."
        ui.text(note, (room.x, box.bottom + 24), 12.5, theme.warn if passed else theme.muted)

    def take_key(self, key: str, frame: Frame) -> bool:
        key = key.removeprefix("Shift+")
        if key.isdecimal():
            self.typed = (self.typed + key)[:MOST_DIGITS]
        elif key == "Backspace":
            self.typed = self.typed[:-1]
        elif key == "Enter" and int(self.typed or 0) > frame.picture.moment[0]:
            _go(frame, int(self.typed))
        return key.isdecimal() or key in ("Backspace", "Enter")


def _go(frame: Frame, target: int) -> None:
    frame.do.close()
    frame.do.fast_forward(target)
