"""The challenges in the window: which level is open, how its stages are paced, and its few keys."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from game.challenges import calls
from game.challenges.attempt import Standing
from game.challenges.level import Challenge, Stage
from game.challenges.moves import solution_text
from game.challenges.progress import Achieved, StarsWon
from game.session.session import Job, Session
from game.session.showing.picture import CHALLENGES
from game.session.storage import folders
from game.window.challenges.menu import COLUMNS
from game.window.challenges.page import STAR_SECONDS
from game.window.challenges.screen import challenge_screen
from game.window.challenges.sheets import moves_on
from game.window.control.window_state import WindowState
from game.window.frame import Screen
from game.window.panels.catalogue import check_panel
from game.window.worlds import VIEWS
from sim.errors import InputError, within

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
    def __init__(
        self, state: WindowState, challenges: Sequence[Challenge], leave: Callable[[str], object]
    ) -> None:
        """`leave` shows a world's sandbox."""
        self._state, self._leave = state, leave
        self.challenges = challenges
        self.progress = StarsWon()
        unplayed = (n for n, one in enumerate(challenges) if not self.progress.of(one.key).stars)
        self.number = next(unplayed, 0)
        self.playing = self.briefing = self.paused = self._ready = self._skipping = False
        self._opened_before = 0
        self._stage_seconds = self._ended_seconds = 0.0
        self.result_age = 0.0
        self._recorded = False
        self.best_before: float | None = None
        for path in self.progress.damaged:
            state.messages.tell(f"{folders.shown(path)} cannot be read. It is left alone, beside a new one.")

    @property
    def challenge(self) -> Challenge:
        return self.challenges[self.number]

    @property
    def standing(self) -> Standing | None:
        standing: Standing | None = self._state.picture.standing
        return standing if self.playing and self._ready else None

    @property
    def rests(self) -> bool:
        """Nothing more happens until the player acts."""
        standing = self.standing
        if not self.playing or self.briefing or self.paused or standing is None:
            return self._ready or not self.playing
        if standing.phase == "over":
            return self.result_age > 3 * STAR_SECONDS
        return standing.phase == "waiting" or (standing.phase == "running" and self._state.awaits_player)

    def pick(self, number: int) -> None:
        self.number = min(max(number, 0), len(self.challenges) - 1)

    def screen(self) -> Screen:
        return partial(challenge_screen, self, self._state.view)

    def show_list(self) -> None:
        self.playing = False
        self._state.pause()

    def open_level(self, number: int, briefing: bool = True) -> None:
        state, level = self._state, self.challenges[number].level
        self.number, self.playing, self.briefing = number, True, briefing
        self.paused = self._ready = self._skipping = False
        self._stage_seconds = self._ended_seconds = 0.0
        self.result_age, self._recorded, self._opened_before = 0.0, False, state.picture.opened
        self.best_before = self.progress.of(self.challenge.key).best
        state.pause()
        state.client.interrupt()
        # A best is worth more on traffic that cannot be learned by heart.
        state.client.ask(calls.start, self.challenge, random.randrange(10**9) if level.best else level.seed)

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
            self.pick(self.number + STEPS[key])
        elif control == "veto" and key in ("Space", "B"):
            self._veto(repeated)
        elif not repeated:
            self._state.messages.clear()
            self._press(key, standing)
        return True

    def update(self, seconds: float) -> None:
        state, playback = self._state, self._state.playback
        if self.playing and not self._ready and state.client.answered:
            self._ready = True
            state.invalidate()
        gone = state.picture.opened == self._opened_before or state.picture.tab != CHALLENGES
        if self.playing and self._ready and gone:
            self.show_list()  # it could not be opened, or the worker was lost; a message says which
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
        state = self._state
        if state.awaits_player and state.playback.finished and not state.picture.moment[1]:
            state.view.steer(state.picture, "right", False, state.client.ask)

    def _veto(self, repeated: bool) -> None:
        """A key that is still down from starting the stage is no veto."""
        if not repeated:
            self._go_on()
            self._state.veto_key.tap(self._state.playback, self._state.client.ask)
            self._state.veto_key.hold()

    def _go_on(self) -> None:
        if self.paused:
            self.paused = False
            self._state.playback.play()

    def _stage(self, standing: Standing) -> Stage:
        return self.challenge.level.stages[standing.stage]

    def _ask_once(self, call: Callable[[Session], Job | None]) -> None:
        if self._state.client.answered:
            self._state.client.ask(call)

    def _run(self, stage: Stage, standing: Standing, seconds: float) -> None:
        state, done = self._state, len(standing.episodes)
        if done < stage.watched and not self._skipping:
            state.playback.play(stage.speed)
            return
        state.playback.pause()
        if state.playback.finished:
            self._stage_seconds += seconds
            share = min(self._stage_seconds / (FAST_SECONDS / (1 + self._skipping)), 1)
            if (due := round(stage.episodes * share)) > done and state.client.answered:
                state.client.ask(Session.reach, standing.first_episode + due)

    def _show_result(self, standing: Standing, seconds: float) -> None:
        if self._recorded:
            before, self.result_age = self.result_age, self.result_age + seconds
        else:
            before, self._recorded = -1, True
            self._record(standing)
        if any(before < n * STAR_SECONDS <= self.result_age for n in range(standing.stars)):
            self._state.sounds.play("star")
        if before <= 3 * STAR_SECONDS:
            self._state.invalidate()

    def _record(self, standing: Standing) -> None:
        challenge, best = self.challenge, self.challenge.level.best
        if challenge.file and standing.stars == 3 and not best:
            print(f"# For {challenge.file}\n{solution_text(standing.moves)}", flush=True)
        try:
            self.progress.add(challenge.key, Achieved(standing.stars, standing.figures.get(best)))
        except InputError as error:
            self._state.messages.tell(f"Your stars could not be saved. {error}", True)

    def _press(self, key: str, standing: Standing | None) -> None:
        confirms = key in ("Enter", "Space")
        if not self.playing:
            if confirms:
                self.open_level(self.number)
            elif key in ("Esc", "Tab"):
                self._leave(self._state.picture.world)
        elif key == "Esc":
            self.show_list()
        elif self.briefing:
            self.briefing = not confirms
        elif key == "R" and self._state.client.stuck:
            self._state.restart_worker()
            self.show_list()
        elif key == "R":
            self.open_level(self.number, briefing=False)
        elif standing and standing.phase == "over":
            self._after_result(key, standing)
        elif self.paused and (confirms or key == "P"):
            self._go_on()
        elif standing and standing.phase == "waiting" and confirms:
            self._state.client.ask(calls.go)
        elif standing and standing.phase == "running" and key == "P":
            self.paused = True
            self._state.playback.play()
            self._state.playback.toggle_pause()
        elif standing and standing.phase == "running" and key == "F":
            self._skipping = not self._stage(standing).control

    def _after_result(self, key: str, standing: Standing) -> None:
        if key == "Enter" and self.result_age > DEAF_SECONDS:
            self._press("N" if moves_on(self, standing) else "R", standing)
        elif key == "N" and self.number + 1 < len(self.challenges):
            self.open_level(self.number + 1)
        elif key == "N":
            self.show_list()
        elif key == "O":
            self._state.client.ask(calls.to_sandbox)
            self._leave(self.challenge.level.world)
