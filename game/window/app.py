"""The window's own state, and its traffic with the session."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from game.session import meddling
from game.session.link import Link, WorkerLostError
from game.session.picture import Area, Focus, Message, Picture, Reply
from game.session.session import FOREVER, Call, Job, Session, call
from game.window.maze.camera import Camera
from game.window.playback import Playback
from game.window.pointer import Pointer
from game.window.widgets import Ui
from learners.commands import Steer
from sim.crossing.road import Road
from sim.maze.layout import Content
from sim.maze.observation import Cell
from sim.scenarios import World
from sprites.theme import DARK, Theme

if TYPE_CHECKING:
    from game.window.recorder import Recorder
    from game.window.tour import Tour

Arguments = ParamSpec("Arguments")
Overlay = Callable[[Ui, "App"], None]

MESSAGE_SECONDS = 5
ERROR_SECONDS = 20
STUCK_SECONDS = 8
POLL_SECONDS = 1
"""How often a resting window asks how the keeping of its runs went, until that is done."""
MATCH: dict[World, int] = {"crossing": 5, "maze": 10}
"""A race with a player in it has a result after so many episodes."""


@dataclass
class RunView:
    """How the open run is being looked at. Another run starts afresh."""

    camera: Camera = field(default_factory=Camera)
    area: Area | None = None
    picked: list[Cell] = field(default_factory=list)
    watched: Cell | None = None
    recent: bool = False
    result_shown: bool = False


@dataclass
class Editor:
    tool: Content | None = "wall"
    """None moves the view."""
    stroke: list[Cell] = field(default_factory=list)
    later: bool = False
    after: int = 20
    rooms: int = 10
    loops: float = 0.0
    lane: int = 0
    scrolled: int = 0
    road: Road | None = None
    """As last asked for. Quick clicks build on this, and not on a picture that lags behind."""


class App:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.playback = Playback(link.first.picture)
        self.pointer = Pointer()
        self.view = RunView()
        self.theme: Theme = DARK
        self.projector = False
        self.full_screen = False
        self.editor: Editor | None = None
        self.overlay: Overlay | None = None
        self.tour: Tour | None = None
        self.recorder: Recorder | None = None
        self.wants_screenshot = False
        self.closing = False
        self.hurrying = False
        self.busy = link.first.busy
        self.held_action: int | None = None
        """The arrow key that a driving player holds down."""
        self.flagged_off = -1
        """The episode that a driving player has started, with a key."""
        self.clock = 0.0
        self.messages: list[tuple[Message, float]] = []
        """Each with the time at which it goes."""
        self.stale = True
        """Something has changed since the last frame was drawn."""
        self.unkept: str | None = None
        """Why a run cannot be kept on disk, for as long as that lasts."""
        self.last_run: Path | None = None
        """The latest kept run, as it was found at the start."""
        self._poll_at = inf
        self._recovering = False
        self._calls: list[Call] = []
        self._interrupt = False
        self._focus = Focus()
        for message in link.first.messages:
            self.tell(message.text, message.error)

    @property
    def picture(self) -> Picture:
        return self.playback.picture

    @property
    def player(self) -> int | None:
        return next((n for n, entrant in enumerate(self.picture.entrants) if entrant.by_hand), None)

    @property
    def racing(self) -> bool:
        return len(self.picture.entrants) > 1

    @property
    def touring(self) -> bool:
        return self.tour is not None and self.picture.tab == "tour"

    @property
    def awaits_player(self) -> bool:
        if self.player is not None and self.overlay:
            return True
        if self.player is None or self.picture.world == "maze":
            return self.picture.needs_player
        return self.picture.moment[0] != self.flagged_off

    @property
    def match_is_over(self) -> bool:
        at_its_end = self.picture.moment == (MATCH[self.picture.world], 0)
        return at_its_end and self.racing and self.player is not None and not self.view.result_shown

    @property
    def settled(self) -> bool:
        """The session has done all that it was asked, and the picture shows it."""
        return not (self._calls or self.link.waiting or self.busy)

    def ask(
        self,
        method: Callable[Concatenate[Session, Arguments], Job | None],
        *arguments: Arguments.args,
        **_: Arguments.kwargs,
    ) -> None:
        self._calls.append(call(method, *arguments))

    def close_overlay(self) -> None:
        self.overlay = None

    def interrupt(self) -> None:
        """Drop a long rewind or search that is under way."""
        self._interrupt = True

    def pause(self) -> None:
        """Come to rest at the end of the step."""
        self.playback.paused, self.playback.frozen = True, False
        if self.hurrying:
            self.hurry(False)

    def play(self) -> None:
        self.playback.paused = self.playback.frozen = False

    def hurry(self, on: bool) -> None:
        self.hurrying = on
        self.ask(Session.hurry, FOREVER if on else None)

    def tell(self, text: str, error: bool = False) -> None:
        until = self.clock + (ERROR_SECONDS if error else MESSAGE_SECONDS + len(text) / 25)
        others = [(message, time) for message, time in self.messages if message.text != text]
        self.messages = [*others[-1:], (Message(text, error), until)]
        self.stale = True

    def update(self, seconds: float) -> None:
        self.clock += seconds
        playback = self.playback
        self.stale |= not playback.finished and not playback.frozen
        playback.tick(seconds)
        if any(time < self.clock for _, time in self.messages):
            self.messages, self.stale = [one for one in self.messages if one[1] >= self.clock], True
        self._receive()
        if self.tour and self.touring:
            self.tour.update(self, seconds)
        if not self.link.waiting:
            self._send()
            self._receive()
        elif self.link.waiting > STUCK_SECONDS:
            stuck = Message(
                "The learner has not answered for a while. Wait, or press R to start again.", True
            )
            self.messages, self.stale = [(stuck, self.clock + 0.5)], True

    def restart_worker(self, forget: bool) -> None:
        self._calls, self.tour, self.hurrying = [], None, False
        self.link.restart(forget)
        self.pause()

    def _send(self) -> None:
        playback, view = self.playback, self.view
        running = not (playback.paused or self.hurrying or self.awaits_player or self.match_is_over)
        # What was just asked may change whose turn it is, so its reply comes first.
        due = running and playback.finished and not self._calls
        focus = Focus(not running, view.area, view.watched, view.recent)
        if focus != self._focus:
            self._focus = focus
            self._calls.insert(0, call(Session.look, focus))
        if due:
            if self.held_action and self.player is not None and self.picture.world == "crossing":
                self.ask(meddling.steer, Steer(self.held_action, self.player))
            self.ask(Session.advance)
        if self._calls or self.busy or self.clock > self._poll_at:
            self.link.send(self._calls, self._interrupt)
            self._calls, self._interrupt = [], False

    def _note_keeping(self, reply: Reply) -> None:
        pending = any(kept.pending for kept in reply.kept.values())
        self._poll_at = self.clock + POLL_SECONDS if pending else inf
        self.unkept = next((kept.fault for kept in reply.kept.values() if kept.fault), None)
        if self._recovering:
            self._recovering, anew = False, reply.picture.moment == (0, 0)
            outcome = "has started again, with its edits" if anew else "is back as it was last kept"
            self.tell(f"The learners' process ended unexpectedly. The run {outcome}.", error=True)

    def _receive(self) -> None:
        try:
            reply = self.link.receive()
        except WorkerLostError:
            self.restart_worker(forget=False)
            self._recovering = True
            return
        if reply is None:
            return
        if reply.picture.opened != self.picture.opened:
            self.view, self._focus, self.flagged_off = RunView(), Focus(area=(0, 0, 0, 0)), -1
            self.messages = [one for one in self.messages if not one[0].error]
        self._note_keeping(reply)
        self.playback.show(reply.picture)
        self.busy, self.stale = reply.busy, True
        if not self._calls:
            self.hurrying = reply.hurrying
            if self.editor and (reply.hurrying or not reply.busy):
                self.editor.road = None
        for message in reply.messages:
            self.tell(message.text, message.error)
            if message.halts:
                self.pause()
