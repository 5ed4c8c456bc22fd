"""The textbook baselines: Q-learning, and Dyna-Q+, which also learns from what it remembers."""

from math import sqrt
from typing import Annotated

from msgspec import Struct, structs

from learners import td
from learners.learner import Dial
from learners.maze.base import Robot
from learners.maze.records import ValueUpdate
from sim.counts import Count
from sim.dice import Dice
from sim.maze.observation import Junction, Passage

Alpha = Annotated[float, Dial("Learning rate", "How far one update moves a value", 0.01, 1, "α")]
Gamma = Annotated[float, Dial("Discount", "What a reward is worth one choice earlier", 0.1, 1, "γ")]
Optimism = Annotated[float, Dial("Start value", "What it takes an untried way to be worth at first")]


class QRobot(Robot, tag="q"):
    title = "Q-learning"
    about = "Learns what each way is worth, and takes the best"

    alpha: Alpha = 0.999
    gamma: Gamma = 0.7
    optimism: Optimism = 1.0
    epsilon: Annotated[float, Dial("Exploration", "How often it takes any way at all", symbol="ε")] = 0.0

    table: list[list[float]] = []
    """A row for each junction met, with a value for each way."""
    rows: dict[Junction, int] = {}

    def values(self, junction: Junction) -> tuple[float, ...]:
        row = self.rows.get(junction)
        return (self.optimism,) * len(junction.ways) if row is None else tuple(self.table[row])

    def chances(self, junction: Junction) -> tuple[float, ...]:
        row = self.rows.get(junction)
        return td.epsilon_greedy_chances(
            self.values(junction) if row is None else self.table[row], self.epsilon
        )

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        if passage.reached == "junction" and not passage.next:
            return None  # lost within the corridor
        row, reward = self._row(passage.junction), float(passage.reached == "exit")
        future = max(self.table[self._row(passage.next)]) if passage.next else 0.0
        update = td.learn(self.table, row, passage.way, reward, future, self.alpha, self.gamma)
        return ValueUpdate(*structs.astuple(update))

    def _row(self, junction: Junction) -> int:
        row = self.rows.get(junction)
        if row is None:
            row = self.rows[junction] = len(self.table)
            self.table.append([self.optimism] * len(junction.ways))
        return row


class Memory(Struct, frozen=True, gc=False, array_like=True):
    """What a way gave when it was last walked. An untried one is taken to lead back, and to give nothing."""

    row: Count
    way: Count
    reward: float
    next_row: int | None
    walked: Count


class Dyna(QRobot, tag="dyna"):
    title = "Dyna-Q+"
    about = "Q-learning that replays its memories, and grows curious about the old ones"

    alpha: Alpha = 1.0
    gamma: Gamma = 0.93
    optimism: Optimism = 0.1
    kappa: Annotated[float, Dial("Bonus", "The pull of a way not walked for long", 0, 0.01, "κ")] = 1e-5
    backups: Annotated[int, Dial("Backups", "Memories replayed after each choice", 0, 500)] = 150

    clock: Count = 0
    """Choices so far."""
    memories: list[Memory] = []
    slots: dict[tuple[int, int], int] = {}
    """Where each way is in `memories`."""
    modelled: Count = 0
    """How many rows of the table have all their ways in `memories`."""

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        update = super().learn(passage, dice)
        if update is None:
            return None
        self.clock += 1
        row, next_row = self.rows[passage.junction], self.rows[passage.next] if passage.next else None
        self._remember(Memory(row, passage.way, update.reward, next_row, self.clock))
        self._model_untried_ways()
        self._replay(dice)
        return structs.replace(update, backups=self.backups)

    def _remember(self, memory: Memory) -> None:
        slot = self.slots.setdefault((memory.row, memory.way), len(self.memories))
        self.memories[slot : slot + 1] = [memory]

    def _model_untried_ways(self) -> None:
        """So that they earn the bonus too: Sutton and Barto, the footnote to section 8.3."""
        for row in range(self.modelled, len(self.table)):
            for way in range(len(self.table[row])):
                if (row, way) not in self.slots:
                    self._remember(Memory(row, way, reward=0.0, next_row=row, walked=0))
        self.modelled = len(self.table)

    def _replay(self, dice: Dice) -> None:
        table, memories, clock = self.table, self.memories, self.clock
        alpha, gamma, kappa, error = self.alpha, self.gamma, self.kappa, td.error
        for slot in dice.indices(len(memories), self.backups):
            memory = memories[slot]
            values, way, future = table[memory.row], memory.way, 0.0
            if memory.next_row is not None:
                for value in table[memory.next_row]:  # no value is negative, and `max` takes twice as long
                    if value > future:
                        future = value
            reward = memory.reward + kappa * sqrt(clock - memory.walked)
            values[way] += alpha * error(values[way], reward, gamma, future)
