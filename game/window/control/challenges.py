"""The challenges in the window: which level is open, how its stages are paced, and its few keys."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from game.challenges import calls
from game.challenges.attempt import Standing
from game.challenges.files import within
from game.challenges.level import Challenge, Stage
from game.challenges.moves import solution_text
from game.challenges.progress import Achieved, Progress
from game.session.session import Job, Session
from game.session.showing.picture import CHALLENGES
from game.session.storage import folders
from game.window.challenges.menu import COLUMNS
from game.window.challenges.page import STAR_SECONDS, Page
from game.window.challenges.screen import challenge_screen
from game.window.challenges.sheets import moves_on
from game.window.control.app import App
from game.window.frame import Screen
from game.window.panels.catalogue import check_panel
from game.window.worlds import VIEWS
from sim.errors import InputError

FAST_SECONDS = 3.5
"""For the part of a stage that is not watched."""
LINGER_SECONDS = 0.9
"""After that, to see how it came out."""
DEAF_SECONDS = 0.5
"""A result ignores keys for so long, since the player's hand may still be at work."""
SANDBOX_KEYS = ("D", "M", "V", "F11", "F12")
"""These change nothing in a run, so they do here what they do there."""
STEPS = {"←": -1, "→": 1, "↑": -COLUMNS, "↓": COLUMNS}


def check_panels(challenges: Sequence[Challenge]) -> None:
    for one in challenges:
        for name in one.level.panels:
            with within(one.key):
                check_panel(name, one.level.world, VIEWS[one.level.world]())


class Challenges:
    def __init__(self, app: App, challenges: Sequence[Challenge], leave: Callable[[str], object]) -> None:
        """`leave` shows a world's sandbox."""
        self._app, self._leave = app, leave
        self.challenges = challenges
        self.progress = Progress()
        unplayed = (n for n, one in enumerate(challenges) if not self.progress.of(one.key).stars)
        self.number = next(unplayed, 0)
        self.playing = self.briefing = self.paused = self._ready = self._skipping = False
        self._opened_before = 0
        self._stage_seconds = self._ended_seconds = 0.0
        self._result_age: float | None = None
        self._best_before: float | None = None
        for path in self.progress.damaged:
            app.messages.tell(f"{folders.shown(path)} cannot be read. It is left as it is, beside a new one.")

    @property
    def challenge(self) -> Challenge:
        return self.challenges[self.number]

    @property
    def standing(self) -> Standing | None:
        standing: Standing | None = self._app.picture.standing
        return standing if self.playing and self._ready else None

    @property
    def rests(self) -> bool:
        """Nothing more happens until the player acts."""
        standing = self.standing
        if not self.playing or self.briefing or self.paused or standing is None:
            return self._ready or not self.playing
        if standing.phase == "over":
            return (self._result_age or 0) > 3 * STAR_SECONDS
        return standing.phase == "waiting" or (standing.phase == "running" and self._app.awaits_player)

    def page(self) -> Page:
        return Page(
            challenges=self.challenges,
            achieved=self.progress.levels,
            number=self.number,
            playing=self.playing,
            standing=self.standing,
            briefing=self.briefing,
            paused=self.paused,
            result_age=self._result_age or 0,
            best_before=self._best_before,
            open_level=self.open_level,
            pick=partial(setattr, self, "number"),
        )

    def screen(self) -> Screen:
        return partial(challenge_screen, self.page(), self._app.view)

    def show_list(self) -> None:
        self.playing = False
        self._app.pause()

    def open_level(self, number: int, briefing: bool = True) -> None:
        app, level = self._app, self.challenges[number].level
        self.number, self.playing, self.briefing = number, True, briefing
        self.paused = self._ready = self._skipping = False
        self._stage_seconds = self._ended_seconds = 0.0
        self._result_age, self._opened_before = None, app.picture.opened
        self._best_before = self.progress.of(self.challenge.key).best
        app.pause()
        app.client.interrupt()
        # A best is worth more on traffic that cannot be learned by heart.
        app.client.ask(calls.start, self.challenge, random.randrange(10**9) if level.best else level.seed)

    def take_key(self, key: str, repeated: bool) -> bool:
        """Says whether it is dealt with. Of the sandbox's keys, only those of the display get past."""
        standing = self.standing
        live = standing and standing.phase == "running" and not self.briefing
        control = self._stage(standing).control if standing and live else None
        if self.paused and control == "drive":
            control = None
        if control == "drive" and key == "→" and repeated:
            self._start_on_held_key()
        if key in SANDBOX_KEYS or (control == "drive" and key in STEPS):
            return False
        if not self.playing and key in STEPS:
            self.number = min(max(self.number + STEPS[key], 0), len(self.challenges) - 1)
        elif control == "veto" and key in ("Space", "B"):
            self._veto(repeated)
        elif not repeated:
            self._app.messages.clear()
            self._press(key, standing)
        return True

    def update(self, seconds: float) -> None:
        app, playback = self._app, self._app.playback
        if self.playing and not self._ready and app.client.answered:
            self._ready = True
            app.invalidate()
            if app.picture.opened == self._opened_before:
                self.show_list()  # it could not be opened, and a message says why
        if self.playing and self._ready and app.picture.tab != CHALLENGES:
            self.show_list()  # the worker was lost
        standing = self.standing
        if standing is None or self.briefing or self.paused:
            return
        stage = self._stage(standing)
        if standing.phase == "running":
            self._run(stage, standing, seconds)
            return
        playback.pause()
        if standing.phase == "waiting" and stage.control == "drive" and not stage.planned:
            self._ask_once(calls.go)  # the world itself waits for the driver's first key
        elif standing.phase == "ended" and playback.finished:
            self._ended_seconds += seconds
            if not self._stage_seconds or self._ended_seconds > LINGER_SECONDS:
                self._stage_seconds, self._ended_seconds, self._skipping = 0.0, 0.0, False
                self._ask_once(calls.proceed)
        elif standing.phase == "over":
            self._show_result(standing, seconds)

    def _start_on_held_key(self) -> None:
        """Once the last episode's end has been shown, it does as a fresh press would."""
        app = self._app
        if app.awaits_player and app.playback.finished and not app.picture.moment[1]:
            app.view.steer(app.picture, "right", False, app.client.ask)

    def _veto(self, repeated: bool) -> None:
        """A key that is still down from starting the stage is no veto."""
        if not repeated:
            self._go_on()
            self._app.veto_key.tap(self._app.playback, self._app.client.ask)
            self._app.veto_key.hold()

    def _go_on(self) -> None:
        if self.paused:
            self.paused = False
            self._app.playback.play()

    def _stage(self, standing: Standing) -> Stage:
        return self.challenge.level.stages[standing.stage]

    def _ask_once(self, call: Callable[[Session], Job | None]) -> None:
        if self._app.client.answered:
            self._app.client.ask(call)

    def _run(self, stage: Stage, standing: Standing, seconds: float) -> None:
        app, done = self._app, len(standing.episodes)
        if done < stage.watched and not self._skipping:
            app.playback.set_speed(stage.speed)
            app.playback.play()
            return
        app.playback.pause()
        if app.playback.finished:
            self._stage_seconds += seconds
            share = min(self._stage_seconds / (FAST_SECONDS / (1 + self._skipping)), 1)
            if (due := round(stage.episodes * share)) > done and app.client.answered:
                app.client.ask(Session.reach, standing.first_episode + due)

    def _show_result(self, standing: Standing, seconds: float) -> None:
        before = self._result_age
        if before is None:
            self._record(standing)
        self._result_age = age = 0.0 if before is None else before + seconds
        if any((-1 if before is None else before) < n * STAR_SECONDS <= age for n in range(standing.stars)):
            self._app.sounds.play("star")
        if before is None or before <= 3 * STAR_SECONDS:
            self._app.invalidate()

    def _record(self, standing: Standing) -> None:
        challenge, best = self.challenge, self.challenge.level.best
        if challenge.file and standing.stars == 3 and not best:
            print(f"# For {challenge.file}\n{solution_text(standing.moves)}", flush=True)
        try:
            self.progress.add(challenge.key, Achieved(standing.stars, standing.figures.get(best)))
        except InputError as error:
            self._app.messages.tell(f"Your stars could not be saved. {error}", True)

    def _press(self, key: str, standing: Standing | None) -> None:
        confirms = key in ("Enter", "Space")
        if not self.playing:
            if confirms:
                self.open_level(self.number)
            elif key in ("Esc", "Tab"):
                self._leave(self._app.picture.world)
        elif key == "Esc":
            self.show_list()
        elif self.briefing:
            self.briefing = not confirms
        elif key == "R" and self._app.client.stuck:
            self._app.restart_worker()
            self.show_list()
        elif key == "R":
            self.open_level(self.number, briefing=False)
        elif standing and standing.phase == "over":
            self._after_result(key, standing)
        elif self.paused and (confirms or key == "P"):
            self._go_on()
        elif standing and standing.phase == "waiting" and confirms:
            self._app.client.ask(calls.go)
        elif standing and standing.phase == "running" and key == "P":
            self.paused = True
            self._app.playback.play()
            self._app.playback.toggle_pause()
        elif standing and standing.phase == "running" and key == "F":
            self._skipping = not self._stage(standing).control

    def _after_result(self, key: str, standing: Standing) -> None:
        if key == "Enter" and (self._result_age or 0) > DEAF_SECONDS:
            self._press("N" if moves_on(self.page(), standing) else "R", standing)
        elif key == "N" and self.number + 1 < len(self.challenges):
            self.open_level(self.number + 1)
        elif key == "N":
            self.show_list()
        elif key == "O":
            self._app.client.ask(calls.to_sandbox)
            self._leave(self.challenge.level.world)
