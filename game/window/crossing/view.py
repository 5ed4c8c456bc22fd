"""The crossing in the window: its words, its keys, its panels and driving by hand."""

from pygame import FRect

from game.session.calls import interventions
from game.session.showing.picture import EntrantPicture, Picture
from game.window.crossing.apprentice import apprentice_card, apprentice_of, draw_reach
from game.window.crossing.decision import decision_card
from game.window.crossing.driving import COUNT_IN_SECONDS
from game.window.crossing.editor import RoadEditor, lane_picker, road_editor
from game.window.crossing.stage import CrossingFrame, draw_crossing, shown_step
from game.window.crossing.tree_card import tree_card
from game.window.crossing.tree_view import TreeView
from game.window.crossing.update import update_card
from game.window.crossing.words import account
from game.window.frame import Ask, NamedPanel, Terms
from game.window.state.playback import ENDING_SECONDS, Timing
from game.window.ui.layout import GAP, cut_bottom
from game.window.ui.widgets import Ui
from game.window.view import WorldKey, WorldView
from learners.commands import Steer
from learners.training.state import Moment
from sim.cells import Direction
from sim.crossing.observation import Action
from sim.crossing.world import REWARDS

STEP_SECONDS = 0.42
PLAYER_STEP_SECONDS = 0.7
VETO_SECONDS = 0.4
ESCAPE_SECONDS = 1.6
"""The cars wait for a player's veto to be read, and for a prevented crash to be seen."""
HINDSIGHT_SECONDS = 2.6
ABOUT = (
    "The blue car learns by trial and error to reach the finish. Each step its driver wants to brake, "
    "hold or speed up, and the change acts a step late. A supervisor learns which moves end in crashes, "
    "and vetoes them. A ghost shows the crash that a veto prevented. The paper's agents see one car, in "
    "yellow brackets. A crossing that runs out of time is a stall. QRL, RLSR and Tree come from "
    "Krzysztoń's paper, and buy safety by waiting. Quick and Foresight are Giveway's own."
)


def _score(entrant: EntrantPicture) -> int:
    episodes, steps = entrant.tally.episodes, sum(entrant.tally.steps.values())
    endings = sum(episodes.get(outcome, 0) * reward for outcome, reward in REWARDS.items() if outcome)
    return endings + REWARDS[None] * (steps - sum(episodes.values()))


def _toggle_tree(view: WorldView, frame: CrossingFrame) -> None:
    frame.do.close() if isinstance(frame.dialog, TreeView) else frame.do.open(TreeView())


def _swap_cards(view: "CrossingView", frame: CrossingFrame) -> None:
    if frame.picture.entrants[0].scene.has_values and not (frame.racing or frame.projector or frame.enlarged):
        view.swapped = not view.swapped
    else:
        frame.do.enlarge("" if frame.enlarged == "update" else "update")


class CrossingView(WorldView):
    terms = Terms(
        about=ABOUT,
        plain_names={
            "QRL": "Plain driver",
            "RLSR": "Wary driver",
            "Tree": "Rule supervisor",
            "Foresight": "Planning supervisor",
            "Rigor": "Strictness",
            "Trace": "Hindsight",
        },
        outcomes_title="Crashes and stalls",
        steps_title="Steps to cross",
        editor_title="Edit the road",
        steering=(("→", "speed up"), ("←", "brake")),
        line_ups={
            "The paper's three": ["qrl", "rlsr", "rlsr+tree"],
            "Paper against ours": ["rlsr+tree", "quick+foresight"],
            "You against ours": ["human", "quick+foresight"],
        },
        usual_line_up="Paper against ours",
        match=5,
        score=_score,
        scoring="Score is the paper's reward: +100 for arriving, −100 for a crash, −2 for each step before.",
    )
    keys = (
        WorldKey("T", "The whole tree", "See and keep", _toggle_tree, "tree"),
        WorldKey("Q", "The driver's update, or the tree", "See and keep", _swap_cards),
    )
    spare_stage = True
    second_chart = "steps"

    def __init__(self) -> None:
        self.editor = RoadEditor()
        self.swapped = False
        """The lower card is the other of the supervisor's and the driver's."""
        self._held: int | None = None
        """The action of the arrow key that a player holds down."""
        self._tapped: tuple[Moment, Action] | None = None
        """The latest key, which shows before the session has heard of it."""
        self._flagged_off = -1
        """The episode that a player has started, with a key."""

    def draw_stage(self, ui: Ui, frame: CrossingFrame, rect: FRect, index: int) -> None:
        street = draw_crossing(ui, frame, rect, index, self._pedal(frame.picture, index))
        if frame.picture.entrants[index].holds_veto:
            draw_reach(ui, frame, street, index)
        if frame.editing:
            lane_picker(ui, frame, self.editor, street)

    def draw_cards(self, ui: Ui, frame: CrossingFrame, rect: FRect) -> None:
        above, below = cut_bottom(
            rect, rect.h - GAP - (230 if frame.picture.scenario.max_change == 1 else 268)
        )
        decision_card(ui, frame, above)
        scene = frame.picture.entrants[0].scene
        # A supervisor's tree comes first. With no tree to show, the update does.
        if scene.has_values and self.swapped == scene.grows_tree:
            update_card(ui, frame, below)
        else:
            (apprentice_card if apprentice_of(frame) else tree_card)(ui, frame, below)

    def draw_editor(self, ui: Ui, frame: CrossingFrame, room: FRect) -> None:
        road_editor(ui, frame, self.editor, room, frame.picture.scenario)

    def panels(self) -> dict[str, NamedPanel]:
        return {
            "decision": NamedPanel("This step", decision_card, (420, 250)),
            "tree": NamedPanel("What the supervisor knows", tree_card, (420, 340)),
            "update": NamedPanel("The driver's update", update_card, (420, 340)),
            "apprentice": NamedPanel("Your apprentice", apprentice_card, (420, 340)),
        }

    def sentence(self, frame: CrossingFrame) -> str:
        step, time = shown_step(frame, 0)
        return account(step, done=time == 1) if step else ""

    def shape(self, picture: Picture) -> tuple[float, float]:
        return 24, 9

    def timing(self, entrant: EntrantPicture) -> Timing:
        played = entrant.by_hand or entrant.holds_veto
        record, move = entrant.scene.record, PLAYER_STEP_SECONDS if played else STEP_SECONDS
        ending = HINDSIGHT_SECONDS if record.hindsight else ENDING_SECONDS if record.outcome else 0
        if record.by_hand and record.step == 0:
            return Timing(COUNT_IN_SECONDS, move, ending, counts_in=True)
        if played:
            return Timing(VETO_SECONDS * record.vetoed, move, ending)
        return Timing(ESCAPE_SECONDS * entrant.scene.first_saved_by(record), move, ending)

    def begin_run(self) -> None:
        self._flagged_off, self._tapped, self.swapped = -1, None, False

    def begin_editing(self, picture: Picture) -> None:
        self.editor = RoadEditor()

    def update(self, picture: Picture, editing: bool, answered: bool) -> None:
        if answered:
            self.editor.road = self._tapped = None

    def steer(self, picture: Picture, direction: Direction, repeated: bool, ask: Ask) -> None:
        if not repeated:
            self._held, self._flagged_off = 1 if direction in ("up", "right") else -1, picture.moment[0]
            self._tapped = picture.moment, self._held
            self.before_step(picture, ask)

    def let_go(self) -> None:
        self._held = None

    def take_over(self) -> None:
        self._flagged_off = -1

    def awaits_player(self, picture: Picture) -> bool:
        return picture.moment[0] != self._flagged_off

    def before_step(self, picture: Picture, ask: Ask) -> None:
        if self._held and picture.player is not None:
            ask(interventions.steer, Steer(self._held, picture.player))

    def _pedal(self, picture: Picture, index: int) -> Action:
        tapped = self._tapped[1] if self._tapped and self._tapped[0] == picture.moment else None
        return self._held or tapped or int(picture.entrants[index].scene.steered)
