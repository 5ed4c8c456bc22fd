"""Sliders for the agents' parameters, straight from the table of agents. They act at once."""

import math

from pygame import FRect

from game.session.calls import interventions
from game.session.showing.picture import Part
from game.window.frame import Frame
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import LETTERS, explained, plainly
from learners.commands import Tune
from learners.learner import Parameter, Value

WIDTH = 420
ROW, LEAST_ROW = 47, 42
LABEL = 128


class Tuner:
    def __init__(self) -> None:
        self.chosen = 0

    def __call__(self, ui: Ui, frame: Frame) -> None:
        parts = [
            (index, part) for index, entrant in enumerate(frame.picture.entrants) for part in entrant.parts
        ]
        chosen = min(self.chosen, len(parts) - 1)
        entrant, part = parts[chosen]
        per_row = 2 if len(parts) <= 4 else 4
        tabs = 34 * -(-len(parts) // per_row)
        # Over the lower card, so that a change can be seen to act in the one above.
        card, rows = ui.area.h - 326, max(len(part.settings), 1)
        pitch = min(max((card - 62 - tabs) / rows, LEAST_ROW), ROW)
        rect = FRect(0, 0, WIDTH, max(62 + tabs + pitch * rows, card)).move_to(
            bottomright=(ui.area.right - 10, ui.area.h - 36)
        )
        rect = rect.clamp(ui.area)
        ui.sheet(rect, frame.do.close)
        ui.text("Parameters", (rect.x + 16, rect.y + 24), 15, bold=True)
        ui.text("Changes act at once", (rect.x + 112, rect.y + 25), 12, ui.theme.muted)
        ui.button(
            FRect(rect.right - 38, rect.y + 11, 26, 26),
            "Close",
            frame.do.close,
            icon="close",
        )
        width = (rect.w - 28) / min(per_row, len(parts))
        for number, (index, one) in enumerate(parts):
            place = FRect(
                rect.x + 16 + number % per_row * width, rect.y + 46 + number // per_row * 34, width - 4, 28
            )
            title = (
                f"{LETTERS[index]} {one.title}" if frame.racing else f"{one.role.capitalize()}: {one.title}"
            )
            plain = plainly(one.title, frame.terms.plain_names)
            roomy = not frame.racing and plain != one.title and ui.width(plain, 13) < place.w - 10
            ui.button(
                place,
                title,
                bound(setattr, self, "chosen", number),
                lit=ui.theme.accent if number == chosen else None,
                tip=explained(one, frame.terms.plain_names),
                label=plain if roomy else "",
            )
        row = FRect(rect.x + 16, rect.y + 52 + tabs, rect.w - 32, ROW)
        if not part.settings:
            ui.note("This one has no parameters.", row)
        for parameter, value in part.settings:
            _dial(ui, frame, row, entrant, part, parameter, value)
            row = row.move(0, pitch)


def _dial(
    ui: Ui, frame: Frame, row: FRect, entrant: int, part: Part, parameter: Parameter, value: Value
) -> None:
    dial = parameter.dial
    # A small range that starts at 0 needs its fine end spread out.
    bend = (
        3
        if isinstance(parameter.default, float | int)
        and 0 < parameter.default - dial.low < (dial.high - dial.low) / 25
        else 1
    )

    def put(new: Value) -> None:
        if new != value:
            frame.do.ask(interventions.issue, Tune(part.role, parameter.name, new, entrant))
            frame.do.show_latest()

    def slide(share: float) -> None:
        number = dial.low + (dial.high - dial.low) * share**bend
        places = 2 * bend + max(-math.floor(math.log10(dial.high - dial.low)), 0)
        put(
            round(number)
            if parameter.number == "whole"
            else min(max(float(f"{round(number, places):.2g}"), dial.low), dial.high)
        )

    plain = frame.terms.plain_names
    tip = f"{dial.about}. It takes {parameter.allowed}, and starts at {parameter.default}."
    tip += f" On the command line: {part.name}:{parameter.name}={value}"
    ui.hotspot(f"About {dial.title}", FRect(row.topleft, (LABEL, 24)), None, tip)
    left = (
        ui.text(plain.get(dial.title, dial.title), (row.x, row.y + 12), 13, bold=True, room=LABEL).right + 6
    )
    papers = f"{dial.title.lower() * (dial.title in plain)} {dial.symbol}".strip()
    ui.text(papers, (left, row.y + 12), 13, ui.theme.muted)
    ui.paragraph(dial.about, FRect(row.x, row.y + 24, row.w, 17), 11.5, ui.theme.muted)
    right = row.right
    for word in reversed(parameter.words):
        width = ui.button_width(word) - 6
        ui.button(
            FRect(right - width, row.y + 1, width, 22),
            word,
            bound(put, word),
            lit=ui.theme.accent if word == value else None,
        )
        right -= width + 4
    if parameter.number:
        # Under a word, the knob rests at the number in force, if there is one.
        number = part.in_force.get(parameter.name) if isinstance(value, str) else value
        share = 1 if number is None else ((number - dial.low) / (dial.high - dial.low)) ** (1 / bend)
        track = FRect(row.x + LABEL, row.y, right - row.x - LABEL - 50, 24)
        ui.slider(dial.title, track, share, slide, tip, idle=isinstance(value, str))
        ui.text("" if number is None else f"{number:g}", (right - 2, row.y + 12), 13, anchor="midright")
