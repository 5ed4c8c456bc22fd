"""The guided demo: it steps through a script's beats, driving the real learners with the usual commands."""

import sys
from typing import Self

from pygame import FRect

from game.session import meddling, opening, travel
from game.session.script import BUILT_IN_SCRIPT, Beat, Script, filled, read_script
from game.session.session import Session, Setup
from game.window.app import App
from game.window.tour_text import load_face, text_problems
from game.window.widgets import Ui

WAIT_SECONDS = 2
"""After a beat's own time, before an unattended tour goes on."""


class Tour:
    def __init__(self, script: Script, looping: bool = False) -> None:
        self.script = script
        self.looping = looping
        self.chapter = 0
        self.number = 0
        self.taken_over = False
        self._seconds = 0.0
        self._from_episode = self._asked_episode = 0
        self._opening = False
        self.faces = tuple(map(load_face, script.fonts))
        self._problems = text_problems(script, self.faces)
        self._warned = False

    @classmethod
    def built_in(cls) -> Self:
        return cls(read_script(BUILT_IN_SCRIPT))

    @property
    def beats(self) -> tuple[Beat, ...]:
        return self.script.chapters[self.chapter].beats

    @property
    def beat(self) -> Beat:
        return self.beats[self.number]

    @property
    def panel(self) -> str:
        return self.script.chapters[self.chapter].panel

    @property
    def progress(self) -> float:
        return min(self._seconds / self.beat.seconds, 1)

    def caption(self, app: App) -> str:
        return "…" if self._opening else filled(self.beat.text, app.playback.known)

    def waits(self) -> bool:
        """For the presenter: at a question, and at the end of a chapter."""
        return not self.looping and (bool(self.beat.ask) or self.number == len(self.beats) - 1)

    def rests(self) -> bool:
        """Nothing more happens until the presenter goes on."""
        return (
            self.waits()
            and not self._opening
            and (not self.beat.until or self._asked_episode >= self.beat.until)
        )

    def toggle_loop(self) -> None:
        self.looping = not self.looping

    def let_go(self) -> None:
        self.taken_over = True

    def open_chapter(self, app: App, chapter: int) -> None:
        self.chapter, self.number = chapter % len(self.script.chapters), 0
        one = self.script.chapters[self.chapter]
        app.editor = None
        app.interrupt()
        app.ask(opening.start, Setup(one.world, one.agents, one.scenario, one.seed), True)
        app.ask(Session.reach, one.skip)
        app.ask(travel.rest)
        self._begin(app)
        if self._problems and not self._warned:
            self._warned, app.overlay = True, self._warning
            print(*self._problems, sep="\n", file=sys.stderr)

    def turn(self, app: App, pages: int) -> None:
        held, app.overlay = self._held(app), None
        if held:
            return
        last = self.number + 1 == len(self.beats)
        if pages < 0:
            # A run cannot be told to undo a beat, so the chapter is gone through again, at full speed.
            number = self.number - 1
            self.open_chapter(app, self.chapter if self.number else max(self.chapter - 1, 0))
            for _ in range(number):
                self.turn(app, 1)
        elif last and self.chapter + 1 == len(self.script.chapters) and not self.looping:
            app.tell("That is the end of the tour. Press L to loop it, or pick Crossing or Maze to play.")
        elif last:
            self.open_chapter(app, self.chapter + 1)
        else:
            # What this beat was to reach comes first, so that the next one's figures are the same.
            app.ask(Session.reach, self.beat.until or 0)
            self.number += 1
            self._begin(app)

    def update(self, app: App, seconds: float) -> None:
        if self.taken_over or self._held(app) or (self._opening and not app.settled):
            return
        beat = self.beat
        if self._opening:
            self._opening, self._from_episode = False, app.picture.moment[0]
            self._asked_episode, app.stale = self._from_episode, True
            app.playback.speed = beat.speed or 1
            if beat.speed:
                app.play()
        self._seconds += seconds
        if beat.replay and beat.speed and app.picture.moment[0] > self._from_episode:
            app.pause()  # the caption is about this episode, so the next must not start under it
        app.stale |= self.progress < 1 and not self.waits()
        if beat.until:
            due = round(self._from_episode + (beat.until - self._from_episode) * self.progress)
            if due > self._asked_episode and app.settled:
                self._asked_episode = due
                app.ask(Session.reach, due)
        if self._seconds > beat.seconds + WAIT_SECONDS * self.looping * (not beat.speed) and not self.waits():
            self.turn(app, 1)

    def _held(self, app: App) -> bool:
        """By the warning, unless nobody is there to read it."""
        return app.overlay == self._warning and not self.looping

    def _warning(self, ui: Ui, app: App) -> None:
        size = 620, 130 + 66 * len(self._problems)
        room = ui.dialog("Some of this tour's text will not show", size, app.close_overlay)
        top = room.y
        for problem in self._problems:
            top = ui.paragraph(problem, FRect(room.x, top, room.w, 100), 14) + 10
        start = FRect(room.right - 130, room.bottom - 30, 130, 30)
        ui.button(start, "Start anyway", app.close_overlay, lit=ui.theme.accent, tip="Page Down")

    def _begin(self, app: App) -> None:
        self.taken_over, self._opening, self._seconds = False, True, 0.0
        beat = self.beat
        app.pause()
        for command in beat.commands():
            app.ask(meddling.issue, command)
        if beat.switch:
            app.ask(meddling.switch)
        if beat.replay:
            app.ask(travel.jump, False, beat.replay == "veto", True)
