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

    table: dict[Junction, list[float]] = {}

    def values(self, junction: Junction) -> tuple[float, ...]:
        return tuple(self.table.get(junction) or [self.optimism] * len(junction.ways))

    def chances(self, junction: Junction) -> tuple[float, ...]:
        values = self.values(junction)
        best, by_luck = max(values), self.epsilon / len(values)
        by_merit = (1 - self.epsilon) / values.count(best)
        return tuple([by_luck + by_merit * (value == best) for value in values])

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        if passage.reached == "junction" and not passage.next:
            return None  # lost within the corridor
        row = self._row(passage.junction)
        before, reward = row[passage.way], float(passage.reached == "exit")
        future = max(self._row(passage.next)) if passage.next else 0.0
        row[passage.way] = after = before + self.alpha * (reward + self.gamma * future - before)
        return ValueUpdate(before, self.alpha, reward, self.gamma, future, after)

    def _row(self, junction: Junction) -> list[float]:
        return self.table.setdefault(junction, [self.optimism] * len(junction.ways))


class Memory(Struct, frozen=True, gc=False, array_like=True):
    """What a way gave when it was last walked."""

    junction: Junction
    way: int
    reward: float
    next: Junction | None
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
    slots: dict[tuple[Junction, int], int] = {}
    """Where each way is in `memories`."""

    def learn(self, passage: Passage, dice: Dice) -> ValueUpdate | None:
        update = super().learn(passage, dice)
        if update is None:
            return None
        self.clock += 1
        slot = self.slots.setdefault((passage.junction, passage.way), len(self.memories))
        self.memories[slot : slot + 1] = [
            Memory(passage.junction, passage.way, update.reward, passage.next, self.clock)
        ]
        table, alpha, gamma, kappa = self.table, self.alpha, self.gamma, self.kappa
        for _ in range(self.backups):
            memory = dice.pick(self.memories)
            row = table[memory.junction]
            reward = memory.reward + kappa * sqrt(self.clock - memory.walked)
            future = max(table[memory.next]) if memory.next else 0.0
            row[memory.way] += alpha * (reward + gamma * future - row[memory.way])
        return structs.replace(update, backups=self.backups)
