"""An environment's picture, and the maps beside it. Only what is shown is drawn."""

from time import perf_counter
from typing import Any

from game.session.gym.maps import map_of, spans_of
from game.session.gym.picture import GymFocus, GymScene, Map, Pixels
from game.session.showing.picture import Focus
from game.session.showing.presenter import Presenter
from learners.network import one_thread
from learners.training.gym.loop import GymLoop
from learners.training.records import Step
from learners.training.run import Run
from sim.errors import BreakdownError
from sim.gym.scenario import GymScenario
from sim.gym.world import Look

WAIT_PER_MAP = 8
"""While the run moves, a map stays for this many times as long as it took to make."""
LONGEST_SIDE = 1000
"""Of a picture, in pixels."""


class GymPresenter(Presenter[GymScenario, GymLoop]):
    window = 20
    steps_remembered = 1

    def __init__(self, run: Run[GymScenario, GymLoop]) -> None:
        super().__init__(run)
        self._maps: list[Map] = []
        self._mapped: tuple[object, GymFocus | None] = None, None
        self._maps_due = 0.0
        self._step_seconds = 0.1
        self._broken = ""
        """Why the environment could not be rebuilt. Each picture would wait for it again."""

    def come_to_rest(self) -> None:
        self._maps_due, self._broken = 0, ""

    def before_step(self) -> None:
        self._broken = ""
        for loop in self.loops:
            loop.world.shown = True

    def follow(self, index: int, record: Step) -> None:
        super().follow(index, record)
        for loop in self.loops:
            loop.world.shown = False

    def quiet(self, index: int, record: Any) -> bool:
        return True  # steps come too fast to be heard

    def scene(self, index: int, record: Step | None, upcoming: None, focus: Focus) -> GymScene:
        if not index:
            self._keep_maps(focus.detail or GymFocus(), at_rest=focus.preview)
        loop, chart = self.loops[index], self._maps[index]
        # A replay may have put the recorded state in place of the one that saw the end.
        ended = record is not None and record.outcome is not None and bool(loop.world.last_look.trail)
        view, actor = record.experience.after if record and ended else loop.world.view, loop.actor
        picture, trail = loop.world.last_look if ended else self._look(loop)
        asked = record.experience.view if record and ended else view
        return GymScene(
            picture=picture if isinstance(picture, str) else _pixels(picture),
            view=view,
            trail=tuple([(numbers[chart.axes[0]], numbers[chart.axes[1]]) for numbers in trail]),
            map=chart,
            appraisal=actor.appraise([asked])[0],
            values=actor.values(asked),
            chances=actor.chances(asked) if asked.actions else (),
            caution=loop.supervisor.caution(asked) if loop.supervisor else None,
            step_seconds=self._step_seconds,
            steps_taken=sum(self.run.state.entrants[index].tally.steps.values()) + loop.world.steps,
        )

    def _look(self, loop: GymLoop) -> Look:
        if not self._broken:
            try:
                look = loop.world.look()
            except BreakdownError as error:
                self._broken = str(error)
            else:
                self._step_seconds = 1 / loop.world.environment.steps_a_second
                return look
        return Look(self._broken, (loop.world.view.numbers,))

    def _keep_maps(self, focus: GymFocus, at_rest: bool) -> None:
        started, worlds, state = perf_counter(), [loop.world for loop in self.loops], self.run.state
        mapped = (state.moment, state.commands_done), focus
        if mapped == self._mapped or (focus == self._mapped[1] and started < self._maps_due and not at_rest):
            return
        names = worlds[0].view.interface.names
        across, up = (
            [*map(names.index, state.scenario.map)] if state.scenario.map else (0, min(1, len(names) - 1))
        )
        axes = focus.axes if focus.axes and max(focus.axes) < len(names) else (across, up)
        with one_thread():
            spans = spans_of(worlds)
            self._maps = [map_of(loop, focus.layer, axes, spans) for loop in self.loops]
        self._mapped, self._maps_due = mapped, perf_counter() + WAIT_PER_MAP * (perf_counter() - started)


def _pixels(picture: Any) -> Pixels:
    stride = -(-max(picture.shape) // LONGEST_SIDE)
    height, width, _ = (picture := picture[::stride, ::stride]).shape
    return Pixels((width, height), picture.tobytes())
