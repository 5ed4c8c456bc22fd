"""A maze file under one legend, for the dialog that asks what its symbols mean."""

from typing import cast

from game.window.board.camera import Lens
from game.window.dialogs.legend import LegendDialog, LegendResult
from game.window.maze.floor import draw_floor
from game.window.ui.widgets import Ui
from sim.errors import InputError
from sim.maps.evidence import has_route
from sim.maps.legend import MEANINGS, Legend, meaning_any
from sim.maze.drawings import drawn, grid_of
from sim.maze.placing import placed
from sim.words import counted
from sprites.theme import ON_FLOOR, Colour

MOST_SIGNS = 100
NO_ROUTE = "There is no route from the start to an exit."
NO_FLOOR = LegendResult("There is no floor to start on.", False, False)
MOST_WALKED_CELLS = 60_000
"""Searching a larger maze cell by cell would hold up the window after each click."""


class MazePreview(LegendDialog):
    world, other_world, choices_width = "maze", ("grid", "It has pits or rewards"), 200

    def meanings(self, symbol: str) -> dict[str, str]:
        return dict.fromkeys(MEANINGS, "")

    def read(self) -> LegendResult:
        table, legend = self.table, cast(Legend, self.legend)
        self._grid = grid_of(table, legend)
        self._ends = {end: table.holding(meaning_any(legend, end), MOST_SIGNS) for end in ("start", "exit")}
        if not meaning_any(legend, "floor", "start"):
            return NO_FLOOR
        if len(table.cells) > MOST_WALKED_CELLS and table.thin_walls is None:
            route = has_route(table, legend)
            words = "There is a route." if route else "" if route is None else NO_ROUTE
            return LegendResult(words + _unmarked(*map(bool, self._ends.values())), route is not False)
        drawing = drawn(table, legend)
        try:
            maze, _ = placed(drawing)
        except InputError:
            return NO_FLOOR
        self._ends = {"start": [maze.start], "exit": maze.exits[:MOST_SIGNS]}
        words = (
            NO_ROUTE if maze.shortest is None else f"There is a route of {counted(maze.shortest, 'move')}."
        )
        return LegendResult(
            words + _unmarked(bool(drawing.starts), bool(drawing.exits)), maze.shortest is not None
        )

    def floor_ink(self, ui: Ui) -> Colour:
        return ON_FLOOR.muted

    def draw_map(self, ui: Ui, lens: Lens) -> None:
        draw_floor(ui, lens, self._grid)
        for name, cells in self._ends.items():
            for end in cells:
                ui.sprite(name, lens.centre(end), max(lens.cell * 0.75, 13))


def _unmarked(start: bool, exit: bool) -> str:
    if start or exit:
        return (
            "" if start and exit else f" No {'exit' if start else 'start'} is marked, so Giveway places one."
        )
    return " No start or exit is marked, so Giveway places them."
