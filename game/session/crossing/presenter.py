"""A crossing's scene, and the decision that a crash goes back to."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.session.crossing.escapes import Escape, escape
from game.session.showing.picture import Focus
from game.session.showing.presenter import Presenter
from learners.crossing.foresight.supervisor import Foresight
from learners.crossing.human import HumanSupervisor
from learners.general.tabular import Tabular
from learners.general.tree import TreeSupervisor
from learners.training.crossing.loop import CrossingLoop, CrossingRecord
from learners.training.state import Moment
from sim.crossing.limit import crash_is_avoidable
from sim.crossing.observation import Action, Car, View
from sim.crossing.road import Road
from sim.crossing.world import Crossing
from sim.words import Noun

REACH = 64
"""No stage shows cars that are more cells than this before their crossing."""


class CrossingScene(Struct, frozen=True):
    view: View
    """Now, which after an episode's last step is the start of the next."""
    hidden: tuple[Car, ...]
    record: CrossingRecord | None
    upcoming: CrossingRecord | None
    policy: tuple[Action | None, ...]
    """What the driver would do at each position, at this speed and in this traffic."""
    has_values: bool
    """The driver learns values, and goes by the paper's state."""
    grows_tree: bool
    """The supervisor does."""
    foresees: bool
    """The supervisor looks at every car."""
    jitter: float | None
    """How often that supervisor has seen a cross car change its speed."""
    escapes: tuple[Escape, ...]
    """The crashes that vetoes have prevented in the latest record's episode, and in the coming step."""
    skids: tuple[tuple[int, int], ...]
    """From where to where the car went, in that episode's steps in which its pedal slipped."""
    steered: Action
    """What a player has asked of the coming step."""

    def escape_in(self, record: CrossingRecord) -> Escape | None:
        """The crash that would have been on its way in this step."""
        now = record.episode, record.step
        return next((one for one in reversed(self.escapes) if one.veto <= now <= one.crash), None)

    def saved_by(self, record: CrossingRecord) -> bool:
        return any(one.veto == (record.episode, record.step) for one in self.escapes)

    def first_saved_by(self, record: CrossingRecord) -> bool:
        """And not while the crash that an earlier veto prevented is still on show."""
        now = record.episode, record.step
        return self.saved_by(record) and not any(one.veto < now <= one.crash for one in self.escapes)


class CrossingPresenter(Presenter[Road, CrossingLoop]):
    episode_noun = Noun("crossing")
    window = 50
    failure_name = "crash"
    previews = True
    slow_imports = ("sklearn.tree",)

    def forget_motion(self) -> None:
        super().forget_motion()
        self._escapes: list[tuple[Escape, ...]] = [() for _ in self.loops]
        self._skids: list[tuple[tuple[int, int], ...]] = [() for _ in self.loops]

    def before_step(self) -> None:
        self._before = [self.remembered(loop) for loop in self.loops]

    def follow(self, index: int, record: CrossingRecord) -> None:
        if record.step == 0:
            self._escapes[index], self._skids[index] = (), ()
        self._escapes[index] += _escapes(self._before[index], record)
        if record.slipped:
            self._skids[index] += ((record.experience.view.position, record.experience.after.position),)

    def cropped(self, record: CrossingRecord) -> CrossingRecord:
        lived = record.experience
        experience = replace(lived, view=_cropped(lived.view), after=_cropped(lived.after))
        hidden, hidden_after = _nearby(record.hidden), _nearby(record.hidden_after)
        return replace(record, experience=experience, hidden=hidden, hidden_after=hidden_after)

    def scene(
        self, index: int, record: CrossingRecord | None, upcoming: CrossingRecord | None, focus: Focus
    ) -> CrossingScene:
        loop = self.loops[index]
        foresight = loop.supervisor if isinstance(loop.supervisor, Foresight) else None
        return CrossingScene(
            view=_cropped(loop.view),
            hidden=_nearby(loop.hidden),
            record=record,
            upcoming=upcoming,
            policy=tuple(_favourite(loop, position) for position in range(loop.world.road.length)),
            has_values=isinstance(loop.actor, Tabular) or loop.actor.generalises,
            grows_tree=isinstance(loop.supervisor, TreeSupervisor | Foresight | HumanSupervisor),
            foresees=foresight is not None,
            jitter=_jitter_seen(foresight) if foresight else None,
            escapes=self._escapes[index] + (_escapes(loop.world, upcoming) if upcoming else ()),
            skids=self._skids[index],
            steered=loop.steered if isinstance(loop.steered, int) else 0,
        )

    def quiet(self, index: int, record: CrossingRecord) -> bool:
        played = record.by_hand or self.loops[index].holds_veto
        return not (played or any(one.veto == (record.episode, record.step) for one in self._escapes[index]))

    def remembered(self, loop: CrossingLoop) -> Crossing:
        return replace(loop.world, streams=[stream.copy() for stream in loop.world.streams])

    def cause(self, steps: Sequence[tuple[Moment, Crossing]]) -> Moment:
        """The last moment at which another action could still have avoided the crash."""
        crash_step = steps[-1][1].step
        return next(
            (at for at, world in reversed(steps) if crash_is_avoidable(world, crash_step)), steps[0][0]
        )

    def mattered(self, before: Crossing, record: CrossingRecord) -> bool:
        return bool(_escapes(before, record))


def _nearby(cars: Sequence[Car]) -> tuple[Car, ...]:
    """Those within reach of their crossing, and in each lane the next, which stands for all behind it."""
    kept, ended = [], None
    for car in cars:
        if car.lane != ended:
            kept.append(car)
            if car.distance > REACH:
                ended = car.lane
    return tuple(kept)


def _cropped(view: View) -> View:
    return replace(view, cars=_nearby(view.cars))


def _escapes(before: Crossing, record: CrossingRecord) -> tuple[Escape, ...]:
    found = record.vetoed and escape(before, record.proposal.action, record.experience.action)
    return (found,) if found else ()


def _jitter_seen(foresight: Foresight) -> float | None:
    counts = [item for habits in foresight.traffic.lanes.values() for item in habits.changes.items()]
    changed = sum(count for (before, after), count in counts if before != after)
    return changed / sum(count for _, count in counts) if counts else None


def _favourite(loop: CrossingLoop, position: int) -> Action | None:
    view, driver = replace(loop.view, position=position, state=loop.world.state(position)), loop.actor
    values = driver.values(view) or (driver.chances(view) if driver.generalises else ())
    best = [action for action, value in zip(view.actions, values, strict=False) if value == max(values)]
    return min(best, key=abs) if 0 < len(best) < len(view.actions) else None
