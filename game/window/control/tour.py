"""The guided demo: it steps through a script's beats, driving the real learners with the usual commands."""

from math import ceil

from game.session.calls import interventions, opening, rewind
from game.session.session import Session, Setup
from game.session.tours import predictions
from game.session.tours.script import Beat, Chapter, Script, filled
from game.window.control.tour_text import check_panels, load_face, text_problems
from game.window.control.window_state import WindowState
from game.window.dialogs.tour_warning import TourWarning
from game.window.frame import Prediction, TourPage
from game.window.panels.catalogue import STAGE

WAIT_SECONDS = 2
"""After a beat's own time, before an unattended tour goes on."""


class Tour:
    def __init__(self, state: WindowState, script: Script, looping: bool) -> None:
        self._state, self._client, self._playback = state, state.client, state.playback
        self.script = script
        self.looping = looping
        self.chapter = 0
        self.number = 0
        self.taken_over = False
        self._seconds = 0.0
        self._from_episode = self._asked_episode = 0
        self._opening = self._deciding = False
        self._guess: int | None = None
        check_panels(script)
        self.faces = tuple(map(load_face, script.fonts))
        self.problems = text_problems(script, self.faces)

    @property
    def _chapter(self) -> Chapter:
        return self.script.chapters[self.chapter]

    @property
    def beat(self) -> Beat:
        return self._chapter.beats[self.number]

    @property
    def progress(self) -> float:
        return min(self._seconds / self.beat.seconds, 1)

    @property
    def panel(self) -> str:
        if self.hides_answer and not self.beat.panel:
            return STAGE
        return self.beat.panel or self._chapter.panel

    @property
    def enlarged(self) -> str:
        return self.panel if self.beat.enlarge or self.panel == STAGE else ""

    @property
    def hides_answer(self) -> bool:
        return bool(self.beat.choices) and not self.taken_over

    def guess(self, choice: int) -> None:
        if 0 <= choice < len(self.beat.choices):
            self._guess = choice

    def _prediction(self) -> Prediction | None:
        if not (question := self._chapter.question(self.number)):
            return None
        answer = (
            self._client.tour_answer if self._chapter.reveals(self.number) and not self._opening else None
        )
        return Prediction(question.choices, self._guess, bool(self.beat.choices), answer)

    def page(self) -> TourPage:
        chapter, beat = self._chapter, self.beat
        return TourPage(
            number=self.chapter + 1,
            chapters=len(self.script.chapters),
            title=chapter.title,
            caption="…" if self._opening else filled(beat.text, self._playback.known),
            faces=self.faces,
            panel=self.panel,
            layers=beat.show,
            flag="You have taken over. Page Down goes on" if self.taken_over else "Predict" * bool(beat.ask),
            waits=self.waits(),
            looping=self.looping,
            progress=None if self.taken_over or self.waits() else self.progress,
            prediction=self._prediction(),
        )

    def waits(self) -> bool:
        """For the presenter: at a question, at its answer, and at the end of a chapter."""
        answers = self._chapter.reveals(self.number)
        return not self.looping and (
            bool(self.beat.ask) or answers or self.number == len(self._chapter.beats) - 1
        )

    def rests(self) -> bool:
        """Nothing more happens until the presenter goes on."""
        return (
            self.waits()
            and not (self._opening or self._deciding)
            and (not self.beat.until or self._asked_episode >= self.beat.until)
        )

    def toggle_loop(self) -> None:
        self.looping = not self.looping

    def let_go(self) -> None:
        self.taken_over = True

    def open_chapter(self, chapter: int) -> None:
        self.chapter, self.number = chapter % len(self.script.chapters), 0
        one = self._chapter
        self._guess = None
        self._state.display.set_editing(False)
        self._client.interrupt()
        self._client.ask(
            opening.start, Setup(one.world, one.agents, one.scenario, one.seed, legend=one.legend), True
        )
        self._client.ask(Session.reach, one.skip)
        self._client.ask(rewind.rest)
        self._begin()

    def turn(self, pages: int) -> None:
        held = self._held
        self._state.display.close()
        if held:
            return
        last = self.number + 1 == len(self._chapter.beats)
        if pages < 0:
            # A run cannot be told to undo a beat, so the chapter is gone through again, at full speed.
            number, question, guess = self.number - 1, self._prediction(), self._guess
            self.open_chapter(self.chapter if self.number else max(self.chapter - 1, 0))
            for _ in range(number):
                self.turn(1)
            if question and not question.open and self._prediction():
                self._guess = guess
        elif last and self.chapter + 1 == len(self.script.chapters) and not self.looping:
            self._state.messages.tell(
                "That is the end of the tour. Press L to loop it, or pick a world at the top to play."
            )
        elif last:
            self.open_chapter(self.chapter + 1)
        else:
            # What this beat was to reach comes first, so that the next one's figures are the same.
            self._client.ask(Session.reach, self.beat.until or 0)
            self.number += 1
            self._begin()

    def update(self, seconds: float) -> bool:
        """Says whether its page has changed."""
        client, playback, beat = self._client, self._playback, self.beat
        if self.taken_over or self._held or (self._opening and not client.settled):
            return False
        opened, episode = self._opening, playback.picture.moment[0]
        if opened:
            self._opening, self._from_episode, self._asked_episode = False, episode, episode
            playback.set_speed(beat.speed or 1)
            if beat.speed:
                playback.play()
        self._seconds += seconds
        if beat.replay and beat.speed and episode > self._from_episode:
            playback.pause()  # the caption is about this episode, so the next must not start under it
        changed = opened or (self.progress < 1 and not self.waits())
        if beat.until:
            due = ceil(self._from_episode + (beat.until - self._from_episode) * self.progress)
            if due > self._asked_episode and client.settled:
                self._asked_episode = due
                client.ask(Session.reach, due)
        self._decide()
        if self._seconds > beat.seconds + WAIT_SECONDS * self.looping * (not beat.speed) and not self.waits():
            self.turn(1)
        return changed

    def _decide(self) -> None:
        """As a beat that reveals begins, or else once it has got where it is going."""
        question = self._chapter.question(self.number)
        until = self.beat.until
        if self._deciding and question and not (until and (self._opening or self._asked_episode < until)):
            self._deciding = False
            self._client.ask(predictions.decide, question)

    @property
    def _held(self) -> bool:
        """By the warning, unless nobody is there to read it."""
        return isinstance(self._state.display.dialog, TourWarning) and not self.looping

    def _begin(self) -> None:
        self.taken_over, self._opening, self._seconds = False, True, 0.0
        beat = self.beat
        self._state.pause()
        for command in beat.commands():
            self._client.ask(interventions.issue, command)
        if beat.switch:
            self._client.ask(interventions.switch)
        if beat.replay:
            self._client.ask(rewind.jump, False, beat.replay == "veto", True)
        if beat.choices:
            self._guess = None
            self._client.ask(predictions.pose)
        self._deciding = self._chapter.reveals(self.number)
        self._decide()
