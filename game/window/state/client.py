"""The window's traffic with the session: calls out, replies in, and a new worker when the old one is lost."""

from collections.abc import Callable
from math import exp, inf
from typing import Concatenate

from msgspec.structs import replace

from game.session.process.link import Link, WorkerLostError
from game.session.session import FOREVER, Call, Job, MeantFor, Session, call
from game.session.showing.picture import Focus, Message, Picture, Reply, TourAnswer
from game.window.frame import Arguments

STUCK_SECONDS = 8
POLL_SECONDS = 1
"""How often a resting window asks how the keeping of its runs went, until that is done."""
HEAD_START = 10
"""Episodes. Fast-forward multiplies the count, plus these, by a factor that grows ever faster. Most learning
comes early, and a small world would otherwise be past all of it within a frame."""


class Client:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.hurrying = False
        self.target: int | None = None
        """The episode at which the latest fast-forward stops."""
        self._hurried_for = 0.0
        self._hurried_from = self._allowed = 0
        self.focus: Focus | None = Focus()
        """As the session has it, if that is known."""
        self._last = link.first
        self._calls: list[Call] = []
        self._interrupt = False
        self._recovering = False
        self._calls_under_way = False
        self._poll_at = inf

    @property
    def has_calls(self) -> bool:
        return bool(self._calls)

    @property
    def unsent(self) -> list[MeantFor]:
        """What the user did to a run while the worker was busy. It outlasts that worker, and the window."""
        return [one for one in self._calls if isinstance(one, MeantFor)]

    @property
    def answered(self) -> bool:
        """The picture shows all that was asked."""
        return not (self._calls or self._calls_under_way or self._last.asked)

    @property
    def settled(self) -> bool:
        """The session has nothing more to show either."""
        return not (self._calls or self.link.waiting or self._last.busy)

    @property
    def warning(self) -> Message | None:
        """For as long as its cause lasts."""
        if self.stuck:
            return Message("The run has not answered for a while. Wait, or press R to start again.", True)
        texts = [
            f"Closing now would lose a run. {one.fault}" for one in self._last.kept.values() if one.fault
        ]
        texts += [part.trouble for one in self._last.picture.entrants for part in one.parts if part.trouble]
        return Message(texts[0], True) if texts else None

    @property
    def tour_answer(self) -> TourAnswer | None:
        return self._last.tour_answer

    @property
    def stuck(self) -> bool:
        return self.link.waiting > STUCK_SECONDS

    def ask(
        self,
        method: Callable[Concatenate[Session, Arguments], Job | None],
        *arguments: Arguments.args,
        **_: Arguments.kwargs,
    ) -> None:
        self._calls.append(call(method, *arguments))

    def ask_about(self, shown: Picture, what: Call) -> None:
        self._calls.append(MeantFor(shown.tab, shown.world, shown.name, what))

    def interrupt(self) -> None:
        """Drop a long rewind or search that is under way."""
        self._interrupt = True

    def hurry(self, on: bool, target: int | None = None) -> None:
        self._hurried_for, self._hurried_from = 0, self._last.picture.moment[0]
        self._allowed = self._hurried_from + 1
        if on or self.hurrying:
            self.ask(Session.hurry, (target or FOREVER) if on else None, self._allowed)
        self.hurrying, self.target = on, target

    def gather_speed(self, seconds: float) -> None:
        episode = self._last.picture.moment[0]
        # Once the learner is what holds it back, there is no need to say more.
        if self.hurrying and self._allowed < 10 * (episode + HEAD_START):
            self._hurried_for = time = self._hurried_for + min(max(seconds, 1 / 60), 1)
            allowed = int((self._hurried_from + HEAD_START) * exp(time * (time + 1) / 2)) - HEAD_START
            if allowed > self._allowed:
                self._allowed = allowed
                self.ask(Session.allow, allowed)

    def look(self, focus: Focus) -> None:
        if focus != self.focus:
            self.focus = focus
            self._calls.insert(0, call(Session.look, focus))

    def restart(self, forget: bool) -> None:
        self._calls, self.hurrying = [*self.unsent], False
        self.link.restart(forget)

    def send(self, clock: float) -> None:
        if self._calls or self._last.busy or clock > self._poll_at:
            self.link.send(self._calls, self._interrupt)
            self._calls_under_way, self._calls, self._interrupt = bool(self._calls), [], False

    def receive(self, clock: float) -> Reply | None:
        try:
            reply = self.link.receive()
        except WorkerLostError:
            self.restart(forget=False)
            self._recovering = True
            return None
        if reply is None:
            return None
        if self._recovering:
            self._recovering, anew = False, reply.picture.moment == (0, 0)
            outcome = "has started again, with its edits" if anew else "is back as it was last kept"
            lost = Message(f"The learners' process ended unexpectedly. The run {outcome}.", True, halts=True)
            reply = replace(reply, messages=(lost, *reply.messages))
        if reply.picture.opened != self._last.picture.opened:
            self.focus = None
        self._last, self._calls_under_way = reply, False
        self._poll_at = clock + POLL_SECONDS if any(kept.pending for kept in reply.kept.values()) else inf
        if not self._calls:
            self.hurrying = reply.hurrying
        return reply
