"""The window's state with its tour and its challenges, and how time passes for them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.session.calls import opening
from game.session.process.link import Link
from game.session.session import Session
from game.session.showing.picture import CHALLENGES, TOUR, Focus, Reply
from game.window.control.tour import Tour
from game.window.control.window_state import WindowState
from game.window.dialogs.file_picker import FilePicker
from game.window.dialogs.question import question_dialog
from game.window.dialogs.result import result_dialog
from game.window.dialogs.welcome import Welcome
from game.window.frame import Dialog
from game.window.panels.catalogue import panels_of
from game.window.state.display import Display

if TYPE_CHECKING:
    from game.window.control.challenges import Challenges


class App(WindowState):
    def __init__(self, link: Link, display: Display, last_run: Path | None = None) -> None:
        super().__init__(link, display)
        self.last_run = last_run
        """The latest kept run, as it was found at the start."""
        self.tour: Tour | None = None
        self.challenges: Challenges | None = None
        """Once they have been opened."""
        self.in_challenges = False
        self._backdrop = ""
        """The world that runs behind the welcome, until the user turns to the sandbox."""
        self.file_picker = FilePicker()
        self.clock = 0.0
        self.in_view: object = None
        self._result_shown = False
        self._question: Dialog | None = None
        """The latest dialog that asks how to read a file. The run waits for as long as it is open."""
        self._hear(link.first)

    @property
    def touring(self) -> Tour | None:
        return self.tour if self.picture.tab == TOUR and not self.in_challenges else None

    @property
    def challenging(self) -> "Challenges | None":
        return self.challenges if self.in_challenges else None

    @property
    def editing(self) -> bool:
        return self.display.editing and bool(self.view.terms.editor_title)

    @property
    def projector(self) -> bool:
        display = self.display
        wanted = display.projector_in_tour if self.touring else display.projector
        return wanted and not (self.editing or self.in_challenges)

    @property
    def enlarged(self) -> str:
        """The user's choice of a panel, or else the tour's."""
        name = self.display.enlarged or (self.touring.enlarged if self.touring and self.projector else "")
        return name if name in panels_of(self.view) and not (self.editing or self.in_challenges) else ""

    @property
    def in_match(self) -> bool:
        racing = len(self.picture.entrants) > 1 and self.picture.tab != CHALLENGES
        return racing and self.picture.player is not None and not self._result_shown

    @property
    def settled(self) -> bool:
        """The session has done all that it was asked, and the picture shows it."""
        return self.client.settled and self.client.focus == self._focus()

    def drew(self, in_view: object) -> None:
        self._drawn_with, self.in_view = self.said, in_view

    def welcome(self, last_run: str) -> None:
        self.display.open(Welcome(last_run))
        self._backdrop = self.picture.world
        self.client.ask(opening.as_backdrop, self._backdrop, True)

    def pass_time(self, seconds: float) -> None:
        self.clock += seconds
        self.messages.tick(seconds)

    def update(self, seconds: float) -> None:
        self.pass_time(seconds)
        playback = self.playback
        if not (playback.finished or playback.frozen):
            self.invalidate()
        playback.tick(seconds)
        self._receive()
        self.client.gather_speed(seconds)
        if self.touring and self.touring.update(seconds):
            self.invalidate()
        if self.challenging:
            self.challenging.update(seconds)
        elif self._backdrop and not isinstance(self.display.dialog, Welcome):
            self.client.ask(opening.as_backdrop, self._backdrop, False)
            self._backdrop = ""
        if not self.client.link.waiting:
            self._send()
        self.sounds.follow(playback, self.clock, quiet=self.client.hurrying)
        if self._match_is_over and playback.finished:
            self._result_shown = True
            self.display.open(partial(result_dialog, self.picture))
            self.pause()
            self.invalidate()

    @property
    def _match_is_over(self) -> bool:
        return self.in_match and self.picture.moment == (self.view.terms.match, 0)

    @property
    def _running(self) -> bool:
        asks = self._question is not None and self.display.dialog is self._question
        waits = asks or self.awaits_player or self._match_is_over
        return not (self.playback.paused or self.client.hurrying or waits)

    def _focus(self) -> Focus:
        hidden = self.touring is not None and self.touring.hides_answer
        return Focus(
            not (self._running or hidden),
            self.display.recent,
            self.view.focus(self.in_view),
            self.picture.world,
        )

    def _send(self) -> None:
        """A step is asked for a frame before it is due, so that motion goes on with no hitch and no wait."""
        # What was just asked may change whose turn it is, so its reply comes first.
        due = self._running and self.playback.nearly_finished and not self.client.has_calls
        self.client.look(self._focus())
        if due:
            self.view.before_step(self.picture, self.client.ask)
            self.veto_key.before_step(self.picture, self.client.ask)
            self.client.ask(
                Session.advance, self.view.steps_at_once(self.picture, self.playback.frame_seconds)
            )
        self.client.send(self.clock)
        if self.playback.finished or not due:
            self._receive()

    def _receive(self) -> None:
        if (reply := self.client.receive(self.clock)) is None:
            return
        view = self._views[reply.picture.world]
        if reply.picture.opened != self.picture.opened:
            self.pointer.let_go()
            if reply.picture.world != self.picture.world:
                self.view.let_go()
                self.display.leave_world()
            view.begin_run()
            self.in_view, self._result_shown = None, False
            self.display.set_recent(False)
            self.messages.keep_only(errors=False)
        self.playback.show(reply.picture, view)
        self._hear(reply)
        if self.client.target and not self.client.hurrying:
            self.pause()
        self.invalidate()

    def _hear(self, reply: Reply) -> None:
        for message in reply.messages:
            self.messages.tell(message.text, message.error)
            if message.halts:
                self.pause()
        if reply.question:
            self._question = question_dialog(reply.question.doubt, reply.question)
            self.display.open(self._question)
            self.client.hurry(False)
