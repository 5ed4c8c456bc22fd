"""The gym in the window: its words, its panels and playing by hand."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from pygame import FRect

from game.session.calls import interventions
from game.session.gym.picture import GymFocus
from game.session.showing.picture import EntrantPicture, Picture
from game.window.frame import Ask, Frame, NamedPanel, Terms
from game.window.gym.actions import actions_card, card_height, keyed_action
from game.window.gym.choice import LAYERS, MapChoice
from game.window.gym.map import draw_map, map_card
from game.window.gym.stage import draw_environment
from game.window.panels import update
from game.window.panels.supervisor import supervisor_card, with_supervisor
from game.window.state.playback import ENDING_SECONDS, Timing
from game.window.ui.layout import GAP, cut_bottom, cut_right
from game.window.ui.widgets import Ui
from game.window.ui.words import brief
from game.window.view import WorldKey, WorldView
from learners.commands import Steer
from sim.cells import Direction

PLAYER_SECONDS = 0.06
"""The least that a step takes while a player has the controls."""
ABOUT = (
    "Any Gymnasium environment, beside a map of what the learner believes. The map is drawn over two of the "
    "numbers that it sees, which you pick: the brighter a spot, the more reward it expects from there. "
    "The white line is this episode. Networks need thousands of steps, so press F. "
    "For an environment of your own: giveway play gym --scenario ID or FILE.py:CLASS."
)


class GymView(WorldView):
    terms = Terms(
        about=ABOUT,
        outcomes_title="Failures and time-outs",
        steps_title="Steps to finish",
        steps_heading="steps to finish",
        rare_outcomes=("terminated", "failure", "truncated"),
        steering=(("← ↑ → ↓", "act"),),
        line_ups={
            "PPO against DQN": ["ppo", "dqn"],
            "A table against tiles": ["q", "tiles"],
            "With and without a guard": ["ppo", "ppo+guard"],
            "You against PPO": ["human", "ppo"],
        },
        usual_line_up="PPO against DQN",
        match=5,
    )
    keys = (
        WorldKey(
            "Q",
            "What the map shows",
            "See and keep",
            lambda view, frame: view.choice.turn(frame),
            "map",
            "Map",
        ),
    )
    spare_stage = True
    second_chart = "outcomes"
    layers = ("action", "risk")

    def __init__(self) -> None:
        self.choice = MapChoice()
        self._held: Direction | None = None
        self._tapped: Direction | None = None
        """A key that may be up again by the next step."""
        self._at_once, self._played = 1, False

    def draw_stage(self, ui: Ui, frame: Frame, rect: FRect, index: int) -> None:
        self.choice.follow(frame)
        ui.fill(rect, ui.theme.card)
        room = FRect(rect.x + GAP, rect.y + 44, rect.w - 2 * GAP, rect.h - 44 - GAP)
        if room.w > room.h:
            world, chart = cut_right(room, room.w * 0.54)
        else:
            world, chart = cut_bottom(room, room.h * 0.6)
        draw_environment(ui, frame, world, index)
        draw_map(ui, frame, self.choice, chart, index)

    def draw_cards(self, ui: Ui, frame: Frame, rect: FRect) -> None:
        rest = with_supervisor(ui, frame, rect, supervisor_card)
        needed = card_height(frame.picture.entrants[0].scene)
        above, below = cut_bottom(rest, max(rest.h - GAP - needed, update.HEIGHT))
        actions_card(ui, frame, above)
        update.update_card(ui, frame, below)

    def first_chart(self, picture: Picture) -> Literal["return"]:
        return "return"

    def panels(self) -> Mapping[str, NamedPanel]:
        return {
            "map": NamedPanel("The map", partial(map_card, self.choice), (520, 400)),
            "actions": NamedPanel("Its actions", actions_card, (420, 224)),
            **super().panels(),
        }

    def sentence(self, frame: Frame) -> str:
        """Steps come too fast to be told one by one."""
        entrant, meaning = frame.picture.entrants[0], LAYERS[self.choice.layer]
        said = f"It has taken {entrant.scene.steps_taken:,} steps"
        if entrant.recent:
            said += f", and lately earns {brief(entrant.recent.total_reward)} an episode"
        return f"{said}. The map shows {meaning}."

    def shape(self, picture: Picture) -> tuple[float, float]:
        return 2, 1

    def steps_at_once(self, picture: Picture, seconds: float) -> int:
        self._at_once = max(round(seconds / picture.entrants[0].scene.step_seconds), 1)
        return self._at_once if picture.player is None else 1

    def timing(self, entrant: EntrantPicture) -> Timing:
        """Its picture cannot be drawn between two steps, so each is shown at once, and then stays."""
        if entrant.record and entrant.record.outcome:
            return Timing(0, 1e-6, ENDING_SECONDS / 2)
        seconds = entrant.scene.step_seconds
        return Timing(0, 0, max(seconds, PLAYER_SECONDS) if entrant.by_hand else seconds * self._at_once)

    def begin_run(self) -> None:
        self.choice.begin_run()

    def focus(self, in_view: None) -> GymFocus:
        return GymFocus(self.choice.axes, self.choice.layer)

    def steer(self, picture: Picture, direction: Direction, repeated: bool, ask: Ask) -> None:
        self._held = self._tapped = direction

    def let_go(self) -> None:
        self._held = None

    def take_over(self) -> None:
        self._held = self._tapped = None
        self._played = False

    def awaits_player(self, picture: Picture) -> bool:
        return picture.needs_player and self._action(picture) is None

    def before_step(self, picture: Picture, ask: Ask) -> None:
        if (
            picture.needs_player
            and picture.player is not None
            and (action := self._action(picture)) is not None
        ):
            ask(interventions.steer, Steer(action, picture.player))
            self._played = True
        self._tapped = None

    def _action(self, picture: Picture) -> int | tuple[float, ...] | None:
        """Each episode waits for a first key. After that, time runs on if there is a way of doing nothing."""
        key = self._tapped or self._held
        if key is None and not (self._played and picture.moment[1]):
            return None
        return keyed_action(picture, key or "none")
