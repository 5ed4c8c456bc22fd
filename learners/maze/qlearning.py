"""The textbook baselines: Q-learning, and Dyna-Q+, which also learns from what it remembers."""

from math import sqrt
from typing import Annotated

from msgspec import Struct, structs

from learners.learner import Dial
from learners.maze.base import Robot
from learners.maze.records import ValueUpdate
from sim.dice import Dice
from sim.maze.observation import Junction, Passage

Alpha = Annotated[float, Dial("Learning rate", "How far one update moves a value", 0.01, 1, "α")]
Gamma = Annotated[float, Dial("Discount", "What a reward is worth one choice earlier", 0.1, 1, "γ")]
Optimism = Annotated[float, Dial("Start value", "What it takes an untried way to be worth")]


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
        values = self.values(junction)
        best, by_luck = max(values), self.epsilon / len(values)
        by_merit = (1 - self.epsilon) / values.count(best)
        return tuple([by_luck + by_merit if value == best else by_luck for value in values])

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        if passage.reached == "junction" and not passage.next:
            return None  # lost within the corridor
        row = self._row(passage.junction)
        before, reward = row[passage.way], float(passage.reached == "exit")
        future = max(self._row(passage.next)) if passage.next else 0.0
        row[passage.way] = after = before + self.alpha * (reward + self.gamma * future - before)
        return ValueUpdate(before, self.alpha, reward, self.gamma, future, after)

    def _row(self, junction: Junction) -> list[float]:
        if junction not in self.rows:
            self.rows[junction] = len(self.table)
            self.table.append([self.optimism] * len(junction.ways))
        return self.table[self.rows[junction]]


class Memory(Struct, frozen=True, gc=False, array_like=True):
    """What a way gave when it was last walked."""

    row: int
    way: int
    reward: float
    next_row: int | None
    walked: int


class Dyna(QRobot, tag="dyna"):
    title = "Dyna-Q+"
    about = "Q-learning that replays its memories, and grows curious about the old ones"

    alpha: Alpha = 1.0
    gamma: Gamma = 0.93
    optimism: Optimism = 0.1
    kappa: Annotated[float, Dial("Bonus", "The pull of a way not walked for long", 0, 0.01, "κ")] = 1e-5
    backups: Annotated[int, Dial("Backups", "Memories replayed after each choice", 0, 500)] = 150

    clock: int = 0
    """Choices so far."""
    memories: list[Memory] = []
    slots: dict[tuple[int, int], int] = {}
    """Where each way is in `memories`."""

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        update = super().learn(passage, dice)
        if update is None:
            return None
        self.clock += 1
        row, next_row = self.rows[passage.junction], self.rows[passage.next] if passage.next else None
        slot = self.slots.setdefault((row, passage.way), len(self.memories))
        self.memories[slot : slot + 1] = [Memory(row, passage.way, update.reward, next_row, self.clock)]
        self._replay(dice)
        return structs.replace(update, backups=self.backups)

    def _replay(self, dice: Dice) -> None:
        table, memories, clock = self.table, self.memories, self.clock
        alpha, gamma, kappa = self.alpha, self.gamma, self.kappa
        for slot in dice.indices(len(memories), self.backups):
            memory = memories[slot]
            values, way, future = table[memory.row], memory.way, 0.0
            if memory.next_row is not None:
                for value in table[memory.next_row]:  # no value is negative, and `max` takes twice as long
                    if value > future:
                        future = value
            reward = memory.reward + kappa * sqrt(clock - memory.walked)
            values[way] += alpha * (reward + gamma * future - values[way])
