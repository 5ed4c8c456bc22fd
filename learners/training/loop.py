"""One agent in its world. Each world has a loop of its own, and a run knows only this much of it."""

from typing import Any, Protocol

from msgspec import Struct

from learners.commands import Command, Role
from learners.learner import Learner
from sim.errors import InputError


class Record(Protocol):
    """What a step did. The counts are of its episode so far, this step included."""

    @property
    def episode(self) -> int: ...

    @property
    def outcome(self) -> str | None: ...

    @property
    def steps(self) -> int: ...

    @property
    def vetoes(self) -> int: ...

    @property
    def total_reward(self) -> float: ...

    @property
    def failures(self) -> int: ...


class Loop(Struct, dict=True):
    """Plain data. Its tag is the world's name."""

    world: Any
    """Its `episode` counts those that are over. The step that ends one also begins the next."""

    @property
    def learners(self) -> dict[Role, Learner]:
        raise NotImplementedError

    @property
    def by_hand(self) -> bool:
        return False

    @property
    def supervising(self) -> bool:
        return False

    @property
    def holds_veto(self) -> bool:
        """A player is the supervisor."""
        return any(learner.holds_veto for learner in self.learners.values())

    @property
    def needs_player(self) -> bool:
        """The next step should wait for a `Steer`."""
        return False

    def step(self) -> Record:
        raise NotImplementedError

    def freeze(self) -> None:
        """For a test, on a copy: from now on nobody learns or explores."""
        for learner in self.learners.values():
            learner.freeze()

    def apply(self, command: Command) -> None:
        """Any command but `Tune`, which goes straight to a learner."""
        raise InputError(f"{type(command).__name__} does not apply to this world now.")
