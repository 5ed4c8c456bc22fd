"""A world in the numbers of its Gymnasium environment, for the environment and for policies trained on it."""

from typing import Any, Protocol, runtime_checkable


class Coding(Protocol):
    @property
    def action_count(self) -> int: ...

    def observation(self, seen: Any) -> Any:
        """From what a learner of this world sees."""

    def choice(self, seen: Any, action: int) -> int:
        """What a learner of this world would answer, to take the environment's action of this number."""


@runtime_checkable
class HasObservations(Protocol):
    """A coding whose environment takes `observe`."""

    def observing(self, observe: str) -> Coding: ...
