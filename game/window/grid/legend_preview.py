"""A map as a grid under one legend, for the dialog that asks what its symbols mean."""

from game.session.grid.picture import Scale
from game.window.board.camera import Lens
from game.window.dialogs.legend import LegendDialog, LegendResult
from game.window.grid.robot import Pose, draw_robot
from game.window.grid.stage import draw_landmarks
from game.window.grid.tiles import draw_ground
from game.window.ui.widgets import Ui
from sim.errors import InputError
from sim.grid.board import Board
from sim.grid.drawings import NO_WAY, map_scenario, scale_of
from sim.maps.table import number_in
from sprites.theme import DARK

TIPS = {
    "wall": "A move into it goes nowhere",
    "floor": "Plain ground",
    "start": "Where every episode begins",
    "goal": "Ends the episode well",
    "hole": "A fall, which ends the episode",
    "cliff": "A fall that pays −100, and back to the start",
    "ice": "A move from it may veer to either side",
    "reward": "Pays the number that it shows, and ends the episode",
}


class GridPreview(LegendDialog):
    world, other_world, choices_width = "grid", ("maze", "It is a maze"), 420
    _board: Board | None = None

    def meanings(self, symbol: str) -> dict[str, str]:
        return {word: tip for word, tip in TIPS.items() if word != "reward" or number_in(symbol) is not None}

    def read(self) -> LegendResult:
        self.scale, self._board = scale_of(self.table), None
        try:
            scenario = map_scenario(self.table, self.legend)
        except InputError as error:
            return LegendResult(str(error), False, False)
        self._board = scenario.board
        return LegendResult(" ".join(scenario.notes), NO_WAY not in scenario.notes)

    def draw_map(self, ui: Ui, lens: Lens) -> None:
        if board := self._board:
            draw_ground(ui, lens, board, None, Scale(), False)
            draw_landmarks(ui, lens, board, board.start)
            draw_robot(ui, lens, Pose(board.start), DARK.accent)
