"""A map that can be read in more ways than one: see each way, and choose what its symbols mean."""

import unicodedata
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import FRect

from game.session.calls import opening
from game.session.showing.picture import Question
from game.window.board.camera import LARGEST_CELL, Lens
from game.window.frame import Frame
from game.window.ui.canvas import Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui, bound
from sim.maps.guessing import Doubt
from sim.maps.legend import AnyLegend, legend_text, meaning_any, symbol_name
from sim.words import counted
from sprites.theme import Colour
from sprites.typesetting import missing

ROW = 38
LABELLED_CELL = 28
"""Cells of this size show their symbols."""


class LegendResult(NamedTuple):
    """What one legend makes of the map."""

    words: str
    has_route: bool
    playable: bool = True


class LegendDialog:
    """Each world that takes maps says what a symbol can mean there, and draws the result."""

    world: str
    other_world: tuple[str, str]
    """Which the map may be meant for instead, and the words of the button that says so."""
    choices_width: float
    scale = 1
    """Cells on screen from one of the table's to the next."""

    def __init__(self, doubt: Doubt, question: Question) -> None:
        self.table, self.reason, self.legend = doubt.table, doubt.reason, dict(doubt.legend)
        self._question = replace(question, doubt=None)
        self._result = self.read()
        self._scrolled = 0

    def meanings(self, symbol: str) -> dict[str, str]:
        """Each with its tip."""
        raise NotImplementedError

    def read(self) -> LegendResult:
        """The legend has changed."""
        raise NotImplementedError

    def draw_map(self, ui: Ui, lens: Lens) -> None:
        raise NotImplementedError

    def floor_ink(self, ui: Ui) -> Colour:
        return ui.theme.muted

    def accept(self, frame: Frame) -> None:
        self._answer(frame, self.world, legend_text(self.legend))

    def take_key(self, key: str, frame: Frame) -> bool:
        if key == "Enter" and self._result.playable:
            self.accept(frame)
        return key == "Enter"

    def _answer(self, frame: Frame, world: str, legend: str | None) -> None:
        question = self._question
        agents = question.agents if question.world == world else None
        frame.do.close()
        frame.do.ask(opening.answer, replace(question, world=world, agents=agents), legend)
        frame.do.play()

    def __call__(self, ui: Ui, frame: Frame) -> None:
        theme, result = ui.theme, self._result
        room = ui.dialog(f"What do this {self.world}'s symbols mean?", (1120, 640), frame.do.close)
        reason = f"{_legible(self.reason)} Below is a guess: correct it, and then open it."
        ui.text(reason, (room.x, room.y + 4), 13.5, theme.muted, room=room.w)
        body = FRect(room.x, room.y + 28, room.w, room.h - 28)
        side = FRect(0, body.y, self.choices_width + 214, body.h).move_to(right=body.right)
        self._draw_map(ui, FRect(body.x, body.y, body.w - side.w - 24, body.h))
        self._draw_symbols(ui, FRect(side.x, side.y, side.w, side.h - 124))
        words = " ".join([result.words, *map(_legible, self.table.left_out[:1])])
        colour = theme.good if result.has_route else theme.bad
        ui.paragraph(words, FRect(side.x, side.bottom - 112, side.w, 62), 14, colour)
        place = FRect(side.right - 110, side.bottom - 36, 110, 36)
        action, lit = (bound(self.accept, frame), theme.accent) if result.playable else (None, None)
        ui.button(place, "Open", action, lit=lit)
        ui.button(place.move(-118, 0), "Cancel", frame.do.close)
        world, words = self.other_world
        place = FRect(side.x, place.y, ui.button_width(words), place.h)
        ui.button(place, words, bound(self._answer, frame, world, None), tip=f"Read it as a {world} instead")

    def _draw_map(self, ui: Ui, rect: FRect) -> None:
        table, scale = self.table, self.scale
        width, height = (scale * (side - 1) + 1 for side in (table.width, table.height))
        cell = min((rect.w - 24) / width, (rect.h - 48) / height, LARGEST_CELL)
        if cell * ui.scale >= 4:
            cell = int(cell * ui.scale) / ui.scale  # whole pixels, so that tiles meet
        lens = Lens(
            rect, cell, (rect.centerx - cell * width / 2, rect.centery - 12 - cell * height / 2), True
        )

        def cycle(point: Point) -> None:
            column, row = lens.cell_at(point)
            if symbol := table.symbol_at((column // scale, row // scale)):
                meanings = list(self.meanings(symbol))
                self._choose(symbol, (meanings.index(self.legend[symbol]) + 1) % len(meanings))

        with ui.clipped(rect):
            self.draw_map(ui, lens)
            for symbol in table.symbols if cell >= LABELLED_CELL else ():
                if not (symbol.isspace() or missing(symbol)):
                    self._label(ui, lens, symbol)
        ui.pointer.add(Hotspot("preview", rect, click=cycle))
        caption = f"{table.width}×{table.height} cells. Click one to change what its symbol means."
        ui.text(caption, (rect.centerx, rect.bottom - 16), 12.5, ui.theme.muted, "center", room=rect.w - 12)

    def _label(self, ui: Ui, lens: Lens, symbol: str) -> None:
        """Quietly on floor, and elsewhere in a corner, clear of what stands there."""
        for column, row in self.table.holding([symbol]):
            x, y = self.scale * column, self.scale * row
            if self.legend[symbol] == "floor":
                ui.text(symbol, lens.centre((x, y)), 12, self.floor_ink(ui), "center", room=lens.cell - 4)
            else:
                at = lens.centre((x - 0.28, y - 0.28))
                ui.tag(symbol[:5], at, ui.theme.card, ui.theme.text, min(lens.cell * 0.24, 11))

    def _draw_symbols(self, ui: Ui, rect: FRect) -> None:
        symbols, rows = self.table.symbols, max(int(rect.h // ROW) - 1, 1)

        def scroll(by: float) -> None:
            self._scrolled = min(max(self._scrolled + round(by), 0), max(len(symbols) - rows, 0))

        ui.pointer.add(Hotspot("symbols", rect, wheel=lambda _, notches: scroll(-notches)))
        row = FRect(rect.x, rect.y, rect.w, ROW - 8)
        for symbol in symbols[self._scrolled : self._scrolled + rows]:
            name = symbol_name(symbol) if symbol.isspace() else _legible(symbol)
            ui.box(FRect(row.x, row.y, 120, row.h), ui.theme.page, 7)
            ui.text(name, (row.x + 10, row.centery), 13, bold=True, room=104)
            count = counted(self.table.counts[symbol], "cell")
            ui.text(count, (row.x + 128, row.centery), 12, ui.theme.muted, room=84)
            meanings = self.meanings(symbol)
            names = [meaning.title() for meaning in meanings]
            width = sum(ui.width(one, 13) + 22 for one in names) - 4
            ui.choices(
                FRect(row.right - self.choices_width, row.y, width, row.h),
                names,
                list(meanings).index(self.legend[symbol]),
                partial(self._choose, symbol),
                list(meanings.values()),
            )
            row.y += ROW
        ui.button(FRect(row.right - 216, row.y, 216, row.h), "Swap walls and floor", self._swap)
        if len(symbols) > rows:
            shown = f"{self._scrolled + 1}–{self._scrolled + rows} of {len(symbols)}"
            place = FRect(row.x, row.y, 152, row.h)
            ui.stepper("Symbols shown", place, shown, bound(scroll, -rows), bound(scroll, rows))

    def _choose(self, symbol: str, meaning: int) -> None:
        self._change({symbol: list(self.meanings(symbol))[meaning]})

    def _swap(self) -> None:
        terrain = meaning_any(self.legend, "wall", "floor")
        self._change({symbol: "floor" if self.legend[symbol] == "wall" else "wall" for symbol in terrain})

    def _change(self, meanings: AnyLegend) -> None:
        self.legend |= meanings
        self._result = self.read()


def _legible(text: str) -> str:
    """A sign that no font has, such as an emoji, goes by its name."""
    for letter in missing(text):
        text = text.replace(letter, unicodedata.name(letter[0], f"U+{ord(letter[0]):04X}").lower())
    return text
