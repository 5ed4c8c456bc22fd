"""The grid in the window: its words, its keys, its panels and walking by hand."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

from pygame import FRect

from game.session.calls import interventions
from game.session.grid import calls
from game.session.grid.picture import GridFocus
from game.session.grid.presenter import GridPicture
from game.session.showing.picture import EntrantPicture
from game.window.board.camera import Lens
from game.window.board.mouse import zoom_buttons
from game.window.dialogs.question import question_dialog
from game.window.frame import Ask, NamedPanel, Terms
from game.window.grid import formula
from game.window.grid.cards import cell_card, supervisor_card
from game.window.grid.editor import brush, grid_editor
from game.window.grid.legend import LEGEND_HEIGHT, draw_legend, legend_height
from game.window.grid.legend_preview import GridPreview
from game.window.grid.look import GridEditor, GridFrame, Look
from game.window.grid.picking import pick_and_carry
from game.window.grid.robot import move_seconds
from game.window.grid.stage import draw_grid, room_for
from game.window.grid.tiles import LEAST_NUMBER, LEAST_TILE
from game.window.grid.words import sentence
from game.window.panels import supervisor, update
from game.window.panels.supervisor import veto_sentence, with_supervisor
from game.window.state.playback import Timing
from game.window.ui.layout import GAP, cut_bottom
from game.window.ui.widgets import Ui
from game.window.ui.words import without_exponents
from game.window.view import WorldKey, WorldView
from learners.commands import Steer
from learners.training.grid.loop import MoveRecord, SweepRecord
from sim.cells import Area, Direction
from sim.grid.legend import GridDoubt
from sim.grid.observation import DIRECTIONS

VETO_SECONDS, ENDING_SECONDS, SWEEP_SECONDS = 0.45, 0.5, 0.9
KEYS_AHEAD = 6
FOCUS_BLOCK = 4
"""The cells in focus reach a little past those in view, so that a pan finds them filled in."""
ABOUT = (
    "The robot moves up, right, down or left, and is paid by the cell that it lands on. What it has learned "
    "is painted on the ground: the brighter a cell, the more reward it expects from there, and the arrow is "
    "its best move. Click a cell to see its four moves. Drag the goal or a hazard, or press X: the robot "
    "is not told. The learners and most of the grids come from Sutton and Barto's book."
)

question_dialog.register(GridDoubt, GridPreview)


def _move_goal(view: "GridView", frame: GridFrame) -> None:
    frame.do.ask(interventions.switch)
    frame.do.show_latest()


def _move_hazard(view: "GridView", frame: GridFrame) -> None:
    frame.do.ask(calls.move_hazard)
    frame.do.show_latest()


def _layer_key(name: str, about: str, layer: str, hint: str = "") -> WorldKey:
    return WorldKey(name, about, "See and keep", lambda view, _: view.toggle(layer), hint)


class GridView(WorldView):
    terms = Terms(
        about=ABOUT,
        outcomes_title="Episodes with a fall",
        steps_title="Steps to the goal",
        editor_title="Edit the grid",
        rare_outcomes=("stall",),
        steering=(("← ↑ → ↓", "walk"),),
        line_ups={
            "Q-learning against SARSA": ["q", "sarsa"],
            "With and without a guard": ["q", "q+guard"],
            "Dyna-Q against Dyna-Q+": ["dyna:kappa=0", "dyna"],
            "You against Q-learning": ["human", "q"],
        },
        usual_line_up="Q-learning against SARSA",
        changing_scenarios={"Dyna-Q against Dyna-Q+": "shortcut"},
        match=5,
    )
    keys = (
        WorldKey("X", "Move the goal", "Interfere", _move_goal, "move goal"),
        WorldKey("Shift+X", "Move a hazard into its way", "Interfere", _move_hazard),
        _layer_key("Q", "The value of each move", "moves", "four moves"),
        _layer_key("O", "The true (optimal) values", "truth", "true values"),
        _layer_key("W", "The supervisor's risks and fences", "unfenced"),
        _layer_key("U", "The unpainted world", "unpainted"),
    )
    spare_stage = True
    layers = ("moves", "truth", "unfenced", "unpainted")

    def __init__(self) -> None:
        self.look, self.editor = Look(), GridEditor()
        self._toggled: set[str] = set()
        self._shown: set[str] = set()
        """The layers that the user toggled, against those that a tour asks for."""
        self._keyed: list[Direction] = []
        self._player_is_done = False
        """With this episode of a race, so the others need not dawdle."""

    def toggle(self, layer: str) -> None:
        self._toggled ^= {layer}

    def draw_stage(self, ui: Ui, frame: GridFrame, rect: FRect, index: int) -> Area | None:
        look, board = self.look, frame.known.entrants[index].scene.board
        self._shown = self._toggled ^ set(frame.tour.layers if frame.tour else ())
        lens = draw_grid(ui, frame, look.camera, self._shown, rect, index)
        if frame.editing:
            brush(ui, frame, look, self.editor, lens, board)
        else:
            pick_and_carry(ui, frame, look, lens, board)
        if legend_height(board, frame, rect):
            draw_legend(ui, frame, self._shown, cut_bottom(rect, LEGEND_HEIGHT)[1], index)
            lens = replace(lens, rect=cut_bottom(rect, LEGEND_HEIGHT - 2 * GAP)[0])
        cramped = lens.cell < LEAST_NUMBER or not lens.whole
        if cramped and index == len(frame.picture.entrants) - 1 and not (frame.bare or frame.tour):
            zoom_buttons(ui, look.camera, lens)
        return lens.area(board) if lens.cell >= LEAST_TILE else None

    def draw_cards(self, ui: Ui, frame: GridFrame, rect: FRect) -> None:
        above, below = cut_bottom(rect, rect.h - GAP - update.HEIGHT)
        formula.update_card(ui, frame, above)
        cell_card(self.look, ui, frame, with_supervisor(ui, frame, below, supervisor_card))

    def draw_editor(self, ui: Ui, frame: GridFrame, room: FRect) -> None:
        grid_editor(ui, frame, self.editor, room)

    def first_chart(self, picture: GridPicture) -> Literal["outcomes", "steps"]:
        board = picture.entrants[0].scene.board
        hazards = [letter for letter, kind in board.kinds.items() if kind.failure]
        return "outcomes" if any(letter in row for letter in hazards for row in board.rows) else "steps"

    def panels(self) -> Mapping[str, NamedPanel]:
        return {
            "formula": NamedPanel("The update", formula.update_card, (420, update.HEIGHT)),
            "cell": NamedPanel("One cell's moves", partial(cell_card, self.look), (420, 200)),
            "supervisor": NamedPanel("The supervisor", supervisor_card, (420, supervisor.HEIGHT)),
        }

    def sentence(self, frame: GridFrame) -> str:
        record = frame.picture.entrants[0].record
        veto = veto_sentence(record) if isinstance(record, MoveRecord) else ""
        return veto or without_exponents(sentence(frame.known.entrants[0].scene))

    def shape(self, picture: GridPicture) -> tuple[float, float]:
        board = picture.entrants[0].scene.board
        return board.width, board.height

    def lens(self, frame: GridFrame, rect: FRect, scale: float) -> Lens:
        board = frame.picture.entrants[0].scene.board
        return self.look.camera.lens(board, room_for(board, frame, rect), scale, board.start)

    def timing(self, entrant: EntrantPicture) -> Timing:
        record = entrant.record
        if self._player_is_done and not entrant.by_hand:
            return Timing(0, 0.01, 0)
        if isinstance(record, SweepRecord):
            # The first sweeps are the ones to watch. Later ones only polish the digits.
            brisk = 1 if record.sweep.rule == "improvement" else min(16 / record.sweep.number, 1) ** 2
            return Timing(0, 0.05, SWEEP_SECONDS * brisk)
        assert isinstance(record, MoveRecord)
        return Timing(
            VETO_SECONDS * record.vetoed, move_seconds(record), ENDING_SECONDS * bool(record.outcome)
        )

    def marked(self, picture: GridPicture) -> object:
        return picture.overview.changed, picture.overview.truth

    def begin_run(self) -> None:
        self.look, self._keyed = Look(), []

    def begin_editing(self, picture: GridPicture) -> None:
        self.editor = GridEditor()

    def update(self, picture: GridPicture, editing: bool, answered: bool) -> None:
        self._player_is_done = picture.player is not None and not picture.needs_player
        if self.look.picked and not picture.entrants[0].scene.board.holds(self.look.picked):
            self.look.picked = None

    def focus(self, in_view: Area | None) -> GridFocus:
        if in_view:
            left, right, top, bottom = (edge // FOCUS_BLOCK * FOCUS_BLOCK for edge in in_view)
            in_view = left - 2, right + FOCUS_BLOCK + 1, top - 2, bottom + FOCUS_BLOCK + 1
        return GridFocus(in_view, self.look.picked, "truth" in self._shown)

    def dismiss(self) -> bool:
        picked, self.look.picked = self.look.picked, None
        return picked is not None

    def steer(self, picture: GridPicture, direction: Direction, repeated: bool, ask: Ask) -> None:
        """Keys wait their turn, so that none is lost when they come faster than the robot walks."""
        if len(self._keyed) < (1 if repeated else KEYS_AHEAD):
            self._keyed.append(direction)

    def take_over(self) -> None:
        self._keyed.clear()

    def awaits_player(self, picture: GridPicture) -> bool:
        return picture.needs_player and not self._keyed

    def before_step(self, picture: GridPicture, ask: Ask) -> None:
        if not picture.needs_player:
            self._keyed.clear()
        elif self._keyed and picture.player is not None:
            ask(interventions.steer, Steer(DIRECTIONS.index(self._keyed.pop(0)), picture.player))
