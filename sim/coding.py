"""A world's coding: what it shows, put in a form that any learner can take."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeAlias, runtime_checkable

from msgspec import Struct
from typing_extensions import TypeVar

Key = tuple[int, ...]
"""A state, as a table knows it."""
Controls = tuple[float, ...]
"""A continuous action: how far each control is set, from −1 to 1."""
AnyAction: TypeAlias = Any
"""One of a view's `actions` or, where it has `controls` instead, their setting."""


class Features(Struct, frozen=True, gc=False):
    """A state or a move, as a tree or a guard knows it."""

    names: tuple[str, ...]
    numbers: tuple[float, ...]
    places: tuple[str, ...] = ()
    letters: Sequence[str] = ()
    """What lies in each of those places. Letters have no order, so they cannot be numbers."""


class Coded:
    """What a learner sees before it acts. Each world's view is one, and must give its `key` and `actions`."""

    __slots__ = ()

    @property
    def key(self) -> Key:
        raise NotImplementedError

    @property
    def actions(self) -> tuple[int, ...]:
        """The legal ones. Values, chances and risks are tuples that run parallel to these."""
        raise NotImplementedError

    @property
    def most_actions(self) -> int:
        """That any view of this world has."""
        return len(self.actions)

    @property
    def controls(self) -> int:
        """How many numbers an action has, if it is continuous. There are then no `actions`."""
        return 0

    @property
    def inputs(self) -> Sequence[float]:
        """For a network."""
        return self.features.numbers

    @property
    def grains(self) -> tuple[float, ...]:
        """The numbers of its features, each in a unit of which one is about enough to matter."""
        return self.features.numbers

    @property
    def features(self) -> Features:
        return Features(tuple([f"number {at}" for at in range(len(self.key))]), self.key)

    def move_features(self, action: int) -> Features:
        state = self.features
        return Features((*state.names, "action"), (*state.numbers, action), state.places, state.letters)

    def action_name(self, action: int) -> str:
        return f"action {action}"


SomeView = TypeVar("SomeView", bound=Coded, default=Any)


class Experience(Struct, Generic[SomeView], frozen=True, gc=False):
    """One step, as a learner is told of it."""

    view: SomeView
    action: AnyAction
    """The one that was executed."""
    reward: float
    after: SomeView
    outcome: str | None
    """How the episode ended, if it did."""
    failed: bool
    """An episode may go on after a failure, as it does after a fall from the cliff."""
    terminal: bool
    """`after` has no future. It still has one where only the clock has run out."""
    vetoed: int | None = None
    """The action that the learner had proposed, if a supervisor replaced it."""
    penalty: float = 0.0
    """After a veto, how much less a failure pays than this step did. It is no part of the return."""

    @property
    def proposed(self) -> int:
        return self.action if self.vetoed is None else self.vetoed


class GymCoding(Protocol):
    """A world in the numbers of its Gymnasium environment, for that and for policies trained on it."""

    @property
    def action_count(self) -> int: ...

    def observation(self, seen: Any) -> Any:
        """From what a learner of this world sees."""

    def choice(self, seen: Any, action: AnyAction) -> AnyAction:
        """What a learner of this world would answer, to take the environment's action of this number."""


@runtime_checkable
class HasObservations(Protocol):
    """A coding whose environment takes `observe`."""

    def observing(self, observe: str) -> GymCoding: ...
