"""What foresight says about a step, as plain data. Tuples run parallel to the view's actions."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from learners.trees import Tree
from sim.crossing.observation import Car

Cause = Literal["speeds up", "slows", "holds", "slip", "unseen"]
"""Why a car would hit us: what it does with its speed, that our pedal slips, or that it was hidden."""
Blame = Literal["bad luck", "wrong belief", "overruled"]
"""It took a small risk and lost, it thought such a crash impossible, or its veto was switched off."""


class Threat(Struct, frozen=True, gc=False):
    """The likeliest crash after an action, even if the car then drives as safely as it can."""

    lane: int
    car: Car | None
    """As it is now. None for one that is out of sight."""
    cause: Cause
    chance: float
    """Of a crash with this car from this cause. Other threats make up the rest of the action's risk."""
    positions: tuple[int, ...]
    """Where our car would be after each step, up to the one of the crash."""
    suspected: bool
    """The tree fears such a crash, but none like it has happened."""
    leaf: int
    """The tree's leaf that foretells it."""


class Prospect(Struct, frozen=True, gc=False):
    """What a supervisor foresees after one action."""

    chance: float
    """Of getting through unharmed, by crossing or by stopping short."""
    positions: tuple[int, ...]
    """The likeliest way on: our position after each step. For an action not allowed, the threat's."""
    threat: Threat | None


class Spread(Struct, frozen=True):
    """A cross car's possible futures."""

    car: Car
    steps: tuple[dict[int, float], ...]
    """After each coming step, the chance of each distance. Those under one in a thousand are left out."""


class Explanation(Struct, frozen=True, gc=False):
    prospects: tuple[Prospect, ...]
    spreads: tuple[Spread, ...]
    """Of the cars that may soon reach a lane that we have yet to pass."""
    dangers: dict[int, tuple[float, ...]]
    """For each such lane and each coming step, the chance that to be in it then is a crash."""
    unseen: dict[int, tuple[float, ...]]
    """The part of that chance that is due to cars now out of sight."""


class Deferred:
    """An explanation that is worked out when it is first read, compared or pickled. Most never are."""

    def __init__(self, source: Explanation | Callable[[], Explanation]) -> None:
        self._source = source

    def get(self) -> Explanation:
        if not isinstance(self._source, Explanation):
            self._source = self._source()
        return self._source

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deferred) and self.get() == other.get()

    def __reduce__(self) -> tuple[object, ...]:
        return Deferred, (self.get(),)


class ForesightEvidence(Struct, frozen=True):
    deferred: Deferred
    allowed: tuple[bool, ...]
    needs: tuple[float, ...]
    """The chance that each action has to beat, unless none is safer. Less is asked of one that saves time."""
    price: float
    """The risk that it now accepts for each step saved: its dial, raised by waiting."""
    slip: float
    """The chance, as it has learned it, that an action does nothing."""
    crashes_seen: int
    tree: Tree
    """What a crash looks like. Good means no crash."""
    features: tuple[str, ...]
    """The tree's features, in plain words of up to about 16 letters."""

    @property
    def explanation(self) -> Explanation:
        return self.deferred.get()

    @property
    def leaves(self) -> tuple[int | None, ...]:
        """For each action, the leaf that foretells its threat, if it has one."""
        return tuple([one.threat.leaf if one.threat else None for one in self.explanation.prospects])


class Hindsight(Struct, frozen=True, gc=False):
    """What a supervisor makes of a crash."""

    verdict: Blame
    chance: float | None
    """Of a crash, as it judged the last action at which it had a safe choice. None if it knew nothing."""
    steps_ago: int
    """That action was so many steps before the one of the crash."""
    cause: Cause | None
    """What has happened since. None if it knew nothing."""
    new_kind: bool
    """It did not know that such an encounter is a crash."""
