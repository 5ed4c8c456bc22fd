"""A crossing's scene, and the decision that a crash goes back to."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from game.session.picture import Focus
from game.session.presenter import Presenter
from learners.training.crossing.loop import CrossingLoop, CrossingRecord
from learners.training.state import Moment
from sim.crossing.limit import crash_is_avoidable
from sim.crossing.observation import Action, View
from sim.crossing.road import Road
from sim.crossing.world import Crossing
from sim.words import Noun


class CrossingScene(Struct, frozen=True):
    view: View
    """Now, which after an episode's last step is the start of the next."""
    record: CrossingRecord | None
    upcoming: CrossingRecord | None
    policy: tuple[Action | None, ...]
    """What the driver would do at each position, at this speed and in this traffic."""
    watches_one_car: bool
    """The driver goes by the paper's state."""


class CrossingPresenter(Presenter[Road, CrossingLoop]):
    episode_noun = Noun("crossing")
    window = 50
    failure_name = "crash"
    previews = True
    slow_imports = ("sklearn.tree",)

    def scene(
        self, index: int, record: CrossingRecord | None, upcoming: CrossingRecord | None, focus: Focus
    ) -> CrossingScene:
        loop = self.loops[index]
        policy = tuple(_favourite(loop, position) for position in range(loop.world.road.length))
        return CrossingScene(loop.view, record, upcoming, policy, loop.driver.watches_one_car)

    def remembered(self, loop: CrossingLoop) -> Crossing:
        return deepcopy(loop.world)

    def cause(self, steps: Sequence[tuple[Moment, Crossing]]) -> Moment:
        """The last moment at which another action could still have avoided the crash."""
        crash_step = steps[-1][1].step
        return next(
            (at for at, world in reversed(steps) if crash_is_avoidable(world, crash_step)), steps[0][0]
        )


def _favourite(loop: CrossingLoop, position: int) -> Action | None:
    view = loop.view
    values = loop.driver.values(replace(view, position=position, state=loop.world.state(position))) or ()
    best = [action for action, value in zip(view.actions, values, strict=False) if value == max(values)]
    return min(best, key=abs) if 0 < len(best) < len(view.actions) else None
