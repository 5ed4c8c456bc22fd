"""The whole of a run at one moment, as plain data, and its encoding."""

from msgspec import Struct, field, msgpack

from learners import own
from learners.training.crossing import CrossingLoop, CrossingRecord
from learners.training.history import Outcome
from learners.training.maze import MazeLoop, MazeRecord
from sim.scenarios import Scenario

Loop = CrossingLoop | MazeLoop
Record = CrossingRecord | MazeRecord
Moment = tuple[int, int]
"""An episode, and how many steps of it are over."""


class Tally(Struct):
    """Totals over the finished episodes."""

    episodes: dict[Outcome, int] = {}
    steps: dict[Outcome, int] = {}
    vetoes: int = 0

    def add(self, outcome: Outcome, steps: int, vetoes: int, episodes: int = 1) -> None:
        self.episodes[outcome] = self.episodes.get(outcome, 0) + episodes
        self.steps[outcome] = self.steps.get(outcome, 0) + steps
        self.vetoes += vetoes


class Entrant(Struct):
    agent: str
    """As it was typed."""
    loop: Loop
    tally: Tally = field(default_factory=Tally)

    def __post_init__(self) -> None:
        loop = self.loop
        learner, dice = (
            (loop.robot, loop.dice) if isinstance(loop, MazeLoop) else (loop.driver, loop.driver_dice)
        )
        if isinstance(learner, own.OwnDriver | own.OwnRobot):
            learner.guest.seed = dice.state


class RunState(Struct):
    scenario: Scenario
    entrants: list[Entrant]
    episode: int = 0
    step: int = 0
    commands_done: int = 0
    departed: bool = False
    """This is a replay that differs from the recorded run."""

    @property
    def moment(self) -> Moment:
        return self.episode, self.step

    def become(self, other: "RunState") -> None:
        """In place, for those who hold this state while the run steps."""
        self.entrants, self.episode, self.step = other.entrants, other.episode, other.step
        self.commands_done, self.departed = other.commands_done, other.departed
        if self.scenario != other.scenario:
            self.scenario = other.scenario

    def encoded(self) -> bytes:
        return msgpack.encode(self, enc_hook=own.pack)

    @staticmethod
    def decoded(data: bytes) -> "RunState":
        """Only for what `encoded` gave, since it runs the code of a user's own learner."""
        return msgpack.decode(data, type=RunState, dec_hook=own.unpack)
