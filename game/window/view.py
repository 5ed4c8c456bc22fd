"""What a world supplies to the window. It owns how that world is being looked at, edited and played."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from pygame import FRect

from game.session.showing.picture import EntrantPicture, Picture
from game.window.board.camera import Lens
from game.window.frame import Ask, Frame, NamedPanel, Terms
from game.window.panels import supervisor, update
from game.window.panels.supervisor import supervisor_card, veto_sentence, with_supervisor
from game.window.panels.update import update_card, what_it_did
from game.window.state.playback import ENDING_SECONDS, Timing
from game.window.ui.widgets import Ui
from sim.cells import Direction

STEP_SECONDS = 0.3


class WorldKey(NamedTuple):
    name: str
    about: str
    group: str
    """One of those in the table of keys."""
    act: Callable[[Any, Frame], object]
    """Given the view."""
    hint: str = ""
    button: str = ""


class WorldView:
    """Only `draw_stage` is needed."""

    terms: ClassVar[Terms] = Terms()
    keys: ClassVar[tuple[WorldKey, ...]] = ()
    spare_stage: ClassVar[bool] = False
    """Three of its stages are laid out as four, and the scoreboard takes the spare place."""
    second_chart: ClassVar[str] = "return"
    """Of a lone agent: "steps", "return", "outcomes", or the name of one of its own panels."""
    layers: ClassVar[tuple[str, ...]] = ()
    """Ways to show its stage, which a tour can ask for."""

    # Drawing.

    def draw_stage(self, ui: Ui, frame: Frame, rect: FRect, index: int) -> object:
        """One entrant's world. Gives whatever `focus` needs to know of what was in view."""
        raise NotImplementedError

    def draw_cards(self, ui: Ui, frame: Frame, rect: FRect) -> None:
        """Beside a lone agent's stage."""
        update_card(ui, frame, with_supervisor(ui, frame, rect, supervisor_card))

    def draw_editor(self, ui: Ui, frame: Frame, room: FRect) -> None:
        """If its terms have an `editor_title`."""

    def first_chart(self, picture: Picture) -> Literal["outcomes", "steps", "return"]:
        return "outcomes"

    def panels(self) -> Mapping[str, NamedPanel]:
        """Its own, by name, about the first agent. `panels/catalogue.py` adds those that all worlds have."""
        return {
            "update": NamedPanel("The update", update_card, (420, update.HEIGHT)),
            "supervisor": NamedPanel("The supervisor", supervisor_card, (420, supervisor.HEIGHT)),
        }

    def sentence(self, frame: Frame) -> str:
        """Why the first agent did what it did, for the projector view."""
        step = frame.known.entrants[0].decision
        return veto_sentence(step) or (what_it_did(step) if step else "")

    def shape(self, picture: Picture) -> tuple[float, float]:
        """A stage's width and height, in any unit."""
        return 4, 3

    def lens(self, frame: Frame, rect: FRect, scale: float) -> Lens:
        """Where the stage has its cells, if a level can have things placed on them."""
        raise NotImplementedError

    # Time.

    def timing(self, entrant: EntrantPicture) -> Timing:
        """Of its latest step, which it has."""
        return Timing(0, STEP_SECONDS, ENDING_SECONDS if entrant.record and entrant.record.outcome else 0)

    def steps_at_once(self, picture: Picture, seconds: float) -> int:
        """To ask for, for a frame that stands for so much time."""
        return 1

    def marked(self, picture: Picture) -> object:
        """What the user's changes alter in its overview. It is shown at once, even in mid-move."""
        return None

    # Its own state.

    def begin_run(self) -> None:
        """Another run is on screen."""

    def begin_editing(self, picture: Picture) -> None:
        """The editor opens."""

    def update(self, picture: Picture, editing: bool, answered: bool) -> None:
        """Before each frame. `answered` says that the picture shows all that has been asked."""

    def focus(self, in_view: Any) -> object:
        """For its presenter."""
        return None

    def dismiss(self) -> bool:
        """Esc. Says whether there was anything to let go of."""
        return False

    # A player.

    def steer(self, picture: Picture, direction: Direction, repeated: bool, ask: Ask) -> None:
        """An arrow key is down."""

    def let_go(self) -> None:
        """No arrow key is down any more."""

    def take_over(self) -> None:
        """The player takes the controls, or hands them back."""

    def awaits_player(self, picture: Picture) -> bool:
        return picture.needs_player

    def before_step(self, picture: Picture, ask: Ask) -> None:
        """The next step is about to be asked for."""
