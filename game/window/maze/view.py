"""The maze in the window: its words, its keys, its panels and walking by hand."""

from pygame import FRect

from game.session.maze import calls
from game.session.maze.picture import MazeFocus
from game.session.maze.presenter import MazePicture
from game.session.showing.picture import EntrantPicture
from game.window.board.camera import LEGIBLE_CELL, Lens
from game.window.board.mouse import zoom_buttons
from game.window.dialogs.question import question_dialog
from game.window.frame import Ask, NamedPanel, Terms
from game.window.maze import picking
from game.window.maze.cards import belief_cards, junction_chart, supervisor_card, update_card
from game.window.maze.editor import brush, maze_editor
from game.window.maze.legend_preview import MazePreview
from game.window.maze.look import Look, MazeEditor, MazeFrame
from game.window.maze.minimap import pan_by_minimap
from game.window.maze.stage import draw_maze
from game.window.maze.words import last_choice_sentence
from game.window.panels import supervisor, update
from game.window.panels.supervisor import veto_sentence, with_supervisor
from game.window.state.playback import ENDING_SECONDS, Timing
from game.window.ui.layout import GAP, cut_bottom
from game.window.ui.widgets import Ui
from game.window.view import WorldKey, WorldView
from sim.cells import Area, Direction
from sim.maps.guessing import Doubt

question_dialog.register(Doubt, MazePreview)

CELL_SECONDS = 0.13
LONGEST_WALK_SECONDS = 1.6
VETO_SECONDS = 0.7
ABOUT = (
    "The robot follows corridors by itself and chooses at junctions, where the arrows show its chance of "
    "taking each way. A try ends at an exit or a dead end. Click an end or a junction to change it, or "
    "click an exit and a dead end and press X to switch them: the robot is not told. The wheel zooms, "
    "and dragging pans. Adaptive comes from Valentis and Berthelot's paper; Scout is Giveway's own."
)


def _score(entrant: EntrantPicture) -> int:
    return 100 * entrant.tally.episodes.get("exit", 0) - sum(entrant.tally.steps.values()) // 5


def _switch(view: "MazeView", frame: MazeFrame) -> None:
    picking.switch(frame, view.look)


class MazeView(WorldView):
    terms = Terms(
        about=ABOUT,
        plain_names={
            "Adaptive": "Habit robot",
            "Q-learning": "Value robot",
            "Dyna-Q+": "Planning robot",
            "Scout": "Mapping robot",
        },
        outcomes_title="Tries that find an exit",
        charts_successes=True,
        steps_title="Steps to an exit",
        editor_title="Edit the maze",
        rare_outcomes=("lost",),
        steering=(("← ↑ → ↓", "choose a way"),),
        line_ups={
            "Paper against ours": ["adaptive", "scout"],
            "Four ways to learn": ["adaptive", "q", "dyna", "scout"],
            "With and without a guard": ["adaptive", "adaptive+guard"],
            "You against ours": ["human", "scout"],
        },
        usual_line_up="Paper against ours",
        score=_score,
        scoring="Score is 100 for each exit found, less 1 for every 5 cells walked.",
    )
    keys = (
        WorldKey("X", "Switch an exit and a dead end", "Interfere", _switch, "switch exit", "Switch exit"),
    )
    second_chart = "chances"

    def __init__(self) -> None:
        self.look, self.editor = Look(), MazeEditor()

    def draw_stage(self, ui: Ui, frame: MazeFrame, rect: FRect, index: int) -> Area | None:
        look, scene = self.look, frame.picture.entrants[index].scene
        lens = draw_maze(ui, frame, look.camera, rect, index)
        if frame.editing:
            brush(ui, frame, look, self.editor, lens)
        else:
            picking.pick_and_pan(ui, frame, look, lens, scene)
        if not lens.whole:
            pan_by_minimap(ui, look.camera, lens, scene.maze.grid)
        if index == len(frame.picture.entrants) - 1:
            zoom_buttons(ui, look.camera, lens)
        if index == 0:
            ui.in_front.append(lambda: picking.change_bar(ui, frame, look, rect, scene.maze))
        return lens.area(scene.maze.grid) if lens.cell >= LEGIBLE_CELL else None

    def draw_cards(self, ui: Ui, frame: MazeFrame, rect: FRect) -> None:
        rect = with_supervisor(ui, frame, rect, supervisor_card)
        height = update.HEIGHT if frame.picture.entrants[0].scene.has_values else 230
        above, below = cut_bottom(rect, rect.h - GAP - height)
        update_card(ui, frame, above)
        belief_cards(ui, frame, below)

    def draw_editor(self, ui: Ui, frame: MazeFrame, room: FRect) -> None:
        maze_editor(ui, frame, self.look, self.editor, room)

    def panels(self) -> dict[str, NamedPanel]:
        return {
            "update": NamedPanel("The last update", update_card, (420, update.HEIGHT)),
            "supervisor": NamedPanel("The supervisor", supervisor_card, (420, supervisor.HEIGHT)),
            "beliefs": NamedPanel("What the robot believes", belief_cards, (420, 340)),
            "chances": NamedPanel("Chance of each way", junction_chart),
        }

    def sentence(self, frame: MazeFrame) -> str:
        veto = veto_sentence(frame.picture.entrants[0].decision)
        return veto or last_choice_sentence(frame.known.entrants[0].scene)

    def shape(self, picture: MazePicture) -> tuple[float, float]:
        grid = picture.entrants[0].scene.maze.grid
        return grid.width, grid.height

    def lens(self, frame: MazeFrame, rect: FRect, scale: float) -> Lens:
        scene = frame.picture.entrants[0].scene
        return self.look.camera.lens(scene.maze.grid, rect, scale, scene.cell)

    def timing(self, entrant: EntrantPicture) -> Timing:
        record = entrant.scene.record
        walk = min(CELL_SECONDS * (len(record.cells) - 1), LONGEST_WALK_SECONDS)
        vetoed = bool(record.decision and record.decision.vetoed)
        return Timing(VETO_SECONDS * vetoed, walk, ENDING_SECONDS * 0.6 if record.outcome else 0)

    def marked(self, picture: MazePicture) -> object:
        return picture.overview.changed

    def begin_run(self) -> None:
        self.look = Look()

    def begin_editing(self, picture: MazePicture) -> None:
        self.editor = MazeEditor(after=picture.moment[0] + 10)

    def update(self, picture: MazePicture, editing: bool, answered: bool) -> None:
        look, scene = self.look, picture.entrants[0].scene
        look.camera.track(scene.origin, editing, editing and bool(self.editor.stroke))
        look.picked = [cell for cell in look.picked if picking.is_pickable(picture, cell)]
        self.editor.after = max(self.editor.after, picture.moment[0] + 1)

    def focus(self, in_view: Area | None) -> MazeFocus:
        return MazeFocus(in_view, self.look.watched)

    def dismiss(self) -> bool:
        picked, self.look.picked = self.look.picked, []
        return bool(picked)

    def steer(self, picture: MazePicture, direction: Direction, repeated: bool, ask: Ask) -> None:
        ask(calls.walk, direction)
