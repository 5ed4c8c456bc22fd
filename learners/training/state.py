"""The whole of a run at one moment, as plain data, and its encoding."""

import pickle
from functools import partial
from io import BytesIO
from typing import Any, Generic

from msgspec import Raw, Struct, field, msgpack

from learners.training.task import SomeLoop
from learners.training.worlds import TASKS
from learners.user_class import UserClass
from sim.arrays import np
from sim.counts import Count
from sim.world import SomeScenario
from sim.worlds import world_called

Moment = tuple[int, int]
"""An episode, and how many steps of it are over."""


class Tally(Struct):
    """Totals over the finished episodes, the first two by outcome."""

    episodes: dict[str, Count] = {}
    steps: dict[str, Count] = {}
    vetoes: Count = 0
    failures: Count = 0

    def add(self, outcome: str, steps: int, vetoes: int, failures: int, episodes: int = 1) -> None:
        self.episodes[outcome] = self.episodes.get(outcome, 0) + episodes
        self.steps[outcome] = self.steps.get(outcome, 0) + steps
        self.vetoes += vetoes
        self.failures += failures

    def copy(self) -> "Tally":
        return Tally(dict(self.episodes), dict(self.steps), self.vetoes, self.failures)


class Entrant(Struct, Generic[SomeLoop]):
    agent: str
    """As it was typed."""
    loop: SomeLoop
    tally: Tally = field(default_factory=Tally)


class RunState(Struct, Generic[SomeScenario, SomeLoop]):
    scenario: SomeScenario
    entrants: list[Entrant[SomeLoop]]
    episode: Count = 0
    step: Count = 0
    commands_done: Count = 0
    departed: bool = False
    """This is a replay that differs from the recorded run."""

    @property
    def moment(self) -> Moment:
        return self.episode, self.step

    def become(self, other: "RunState[SomeScenario, SomeLoop]") -> None:
        """In place, for those who hold this state while the run steps."""
        self.entrants, self.episode, self.step = other.entrants, other.episode, other.step
        self.commands_done, self.departed = other.commands_done, other.departed
        if self.scenario != other.scenario:
            self.scenario = other.scenario

    def encoded(self) -> bytes:
        return msgpack.encode(self, enc_hook=_packed)

    @staticmethod
    def decoded(data: bytes | Raw, trusted: bool = True) -> "RunState":
        """Only what `encoded` has just given is `trusted`, since a user's own learner is code."""
        world = msgpack.decode(data, type=_Head).scenario.world
        kind: Any = RunState
        kind = kind[world_called(world).scenario_type, TASKS[world].loop_type]
        state: RunState = msgpack.decode(data, type=kind, dec_hook=partial(_unpacked, trusted))
        return state


def _packed(thing: Any) -> bytes:
    """The two things that msgpack does not know."""
    if isinstance(thing, UserClass):
        return pickle.dumps(thing)
    if not isinstance(thing, np.ndarray) or thing.dtype.hasobject:
        raise TypeError(
            f"A learner's fields hold plain data or arrays of numbers, not {type(thing).__name__}."
        )
    np.save(file := BytesIO(), thing)
    return file.getvalue()


def _unpacked(trusted: bool, kind: Any, data: bytes) -> Any:
    if kind is UserClass:
        if not trusted:
            raise TypeError("a UserClass is code")
        return pickle.loads(data)
    return np.load(BytesIO(data), allow_pickle=False)


class _Named(Struct):
    world: str


class _Head(Struct):
    scenario: _Named
