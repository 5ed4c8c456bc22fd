"""A maze file that can be read in more ways than one: see each way, and choose what its symbols mean."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.session import opening
from game.session.picture import Question
from game.window.board.camera import LARGEST_CELL, Lens
from game.window.frame import Frame
from game.window.maze.floor import draw_floor
from game.window.ui.canvas import Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui, bound
from sim.cells import Cell
from sim.errors import InputError
from sim.maze.formats.evidence import has_route
from sim.maze.formats.guessing import Doubt
from sim.maze.formats.legend import MEANINGS, Legend, drawn, grid_of, legend_text, meaning_any, symbol_name
from sim.maze.formats.table import Table
from sim.maze.grid import Grid
from sim.maze.placing import placed
from sim.words import counted
from sprites.theme import ON_FLOOR
from sprites.typesetting import missing

ROW = 38
SIDE_WIDTH = 470
LABELLED_CELL = 28
"""Cells of this size show their symbols."""
MOST_SIGNS = 100
NO_ROUTE = "There is no route from the start to an exit."
MOST_WALKED_CELLS = 60_000
"""Searching a larger maze cell by cell would hold up the window after each click."""


@dataclass(frozen=True)
class _Reading:
    """The maze under one legend."""

    grid: Grid
    starts: Sequence[Cell]
    exits: Sequence[Cell]
    verdict: str
    has_route: bool
    playable: bool = True


class LegendPreview:
    def __init__(self, doubt: Doubt, question: Question) -> None:
        self.table, self.reason, self.legend = doubt.table, doubt.reason, dict(doubt.legend)
        self._question = question
        self._reading = _read(self.table, self.legend)
        self._scrolled = 0

    def accept(self, frame: Frame) -> None:
        frame.do.close()
        frame.do.ask(opening.answer, replace(self._question, doubt=None), legend_text(self.legend))
        frame.do.play()

    def __call__(self, ui: Ui, frame: Frame) -> None:
        theme, reading = ui.theme, self._reading
        room = ui.dialog("What do this maze's symbols mean?", (1060, 640), frame.do.close)
        ui.text(_legible(self.reason), (room.x, room.y + 4), 13.5, theme.muted, room=room.w)
        body = FRect(room.x, room.y + 28, room.w, room.h - 28)
        side = FRect(body.right - SIDE_WIDTH, body.y, SIDE_WIDTH, body.h)
        self._draw_maze(ui, FRect(body.x, body.y, body.w - side.w - 24, body.h))
        self._draw_symbols(ui, FRect(side.x, side.y, side.w, side.h - 104))
        colour = theme.good if reading.has_route else theme.bad
        ui.paragraph(reading.verdict, FRect(side.x, side.bottom - 92, side.w, 42), 14, colour)
        opening = FRect(side.right - 120, side.bottom - 36, 120, 36)
        action, lit = (bound(self.accept, frame), theme.accent) if reading.playable else (None, None)
        ui.button(opening, "Open", action, lit=lit)
        ui.button(opening.move(-128, 0), "Cancel", frame.do.close)

    def _draw_maze(self, ui: Ui, rect: FRect) -> None:
        grid = self._reading.grid
        cell = min((rect.w - 24) / grid.width, (rect.h - 48) / grid.height, LARGEST_CELL)
        if cell * ui.scale >= 4:
            cell = int(cell * ui.scale) / ui.scale  # whole pixels, so that tiles meet
        corner = rect.centerx - cell * grid.width / 2, rect.centery - 12 - cell * grid.height / 2
        lens = Lens(rect, cell, corner, True)

        def cycle(point: Point) -> None:
            if symbol := self.table.symbol_at(lens.cell_at(point)):
                self._choose(symbol, (MEANINGS.index(self.legend[symbol]) + 1) % len(MEANINGS))

        with ui.clipped(rect):
            draw_floor(ui, lens, grid)
            if cell >= LABELLED_CELL:
                self._draw_labels(ui, lens)
            for name, cells in ("start", self._reading.starts), ("exit", self._reading.exits):
                for end in cells[:MOST_SIGNS]:
                    ui.sprite(name, lens.centre(end), max(cell * 0.75, 13))
        ui.pointer.add(Hotspot("preview", rect, click=cycle))
        caption = f"{grid.width}×{grid.height} cells. Click one to change what its symbol means."
        ui.text(caption, (rect.centerx, rect.bottom - 16), 12.5, ui.theme.muted, "center", room=rect.w - 12)

    def _draw_labels(self, ui: Ui, lens: Lens) -> None:
        for symbol in meaning_any(self.legend, "wall", "floor"):
            colour = ui.theme.muted if self.legend[symbol] == "wall" else ON_FLOOR.muted
            for cell in [] if missing(symbol) else self.table.holding([symbol]):
                ui.text(symbol, lens.centre(cell), 12, colour, "center", room=lens.cell - 4)

    def _draw_symbols(self, ui: Ui, rect: FRect) -> None:
        symbols, rows = self.table.symbols, max(int(rect.h // ROW) - 1, 1)

        def scroll(by: float) -> None:
            self._scrolled = min(max(self._scrolled + round(by), 0), max(len(symbols) - rows, 0))

        ui.pointer.add(Hotspot("symbols", rect, wheel=lambda _, notches: scroll(-notches)))
        row = FRect(rect.x, rect.y, rect.w, ROW - 8)
        for symbol in symbols[self._scrolled : self._scrolled + rows]:
            name = symbol_name(symbol) if symbol.isspace() else _legible(symbol)
            ui.box(FRect(row.x, row.y, 150, row.h), ui.theme.page, 7)
            ui.text(name, (row.x + 10, row.centery), 13, bold=True, room=134)
            count = counted(self.table.counts[symbol], "cell")
            ui.text(count, (row.x + 158, row.centery), 12, ui.theme.muted, room=96)
            names, chosen = [meaning.title() for meaning in MEANINGS], MEANINGS.index(self.legend[symbol])
            ui.choices(
                FRect(row.right - 216, row.y, 216, row.h), names, chosen, partial(self._choose, symbol)
            )
            row.y += ROW
        ui.button(FRect(row.right - 216, row.y, 216, row.h), "Swap walls and floor", self._swap)
        if len(symbols) > rows:
            shown = f"{self._scrolled + 1}–{self._scrolled + rows} of {len(symbols)}"
            place = FRect(row.x, row.y, 152, row.h)
            ui.stepper("Symbols shown", place, shown, bound(scroll, -rows), bound(scroll, rows))

    def _choose(self, symbol: str, meaning: int) -> None:
        self._change({symbol: MEANINGS[meaning]})

    def _swap(self) -> None:
        terrain = meaning_any(self.legend, "wall", "floor")
        self._change({symbol: "floor" if self.legend[symbol] == "wall" else "wall" for symbol in terrain})

    def _change(self, meanings: Legend) -> None:
        self.legend |= meanings
        self._reading = _read(self.table, self.legend)


def _legible(text: str) -> str:
    """A sign that no font has, such as an emoji, goes by its name."""
    for letter in missing(text):
        text = text.replace(letter, unicodedata.name(letter[0], f"U+{ord(letter[0]):04X}").lower())
    return text


def _read(table: Table, legend: Legend) -> _Reading:
    if len(table.cells) > MOST_WALKED_CELLS and table.thin_walls is None:
        return _read_roughly(table, legend)
    drawing = drawn(table, legend)
    try:
        maze, _ = placed(drawing)
    except InputError:
        return _Reading(drawing.grid, (), drawing.exits, "There is no floor to start on.", False, False)
    route = NO_ROUTE
    if maze.shortest is not None:
        route = f"There is a route of {counted(maze.shortest, 'move')}."
    verdict = route + _unmarked(bool(drawing.starts), bool(drawing.exits))
    return _Reading(maze.grid, [maze.start], maze.exits, verdict, maze.shortest is not None)


def _read_roughly(table: Table, legend: Legend) -> _Reading:
    """At this size cells are specks, and a route needs no length."""
    grid = grid_of(table, legend)
    starts, exits = (table.holding(meaning_any(legend, end), MOST_SIGNS) for end in ("start", "exit"))
    if not meaning_any(legend, "floor", "start"):
        return _Reading(grid, (), exits, "There is no floor to start on.", False, False)
    route = has_route(table, legend)
    verdict = "There is a route." if route else "" if route is None else NO_ROUTE
    return _Reading(grid, starts, exits, verdict + _unmarked(bool(starts), bool(exits)), route is not False)


def _unmarked(start: bool, exit: bool) -> str:
    if start or exit:
        return (
            "" if start and exit else f" No {'exit' if start else 'start'} is marked, so Giveway places one."
        )
    return " No start or exit is marked, so Giveway places them."
