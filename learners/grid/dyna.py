"""Dyna-Q+: Q-learning that also replays remembered moves. Sutton and Barto, sections 8.2 and 8.3."""

from math import sqrt
from typing import Annotated, NamedTuple

from learners import td
from learners.grid.records import Lesson
from learners.grid.tabular import UNKNOWN, Tabular
from learners.learner import Dial
from sim.cells import Cell, moved
from sim.counts import Count
from sim.dice import Dice
from sim.grid.observation import ACTIONS, Action, Experience


class Memory(NamedTuple):
    """How a move last went."""

    reward: float
    after: Cell | None
    """None if the episode ended."""
    time: Count


class Dyna(Tabular, tag="dyna"):
    title = "Dyna"
    about = "Replays remembered moves, and grows curious about those not tried for long"

    planning: Annotated[int, Dial("Replays", "How many moves it replays at each step", 0, 200, "n")] = 20
    kappa: Annotated[
        float, Dial("Curiosity", "The bonus for a move not tried for long. 0 is plain Dyna-Q", 0, 0.1, "κ")
    ] = 0.001

    model: dict[Cell, dict[Action, Memory]] = {}
    visited: list[Cell] = []
    time: Count = 0

    @property
    def label(self) -> str:
        return "Dyna-Q+" if self.kappa else "Dyna-Q"

    def learn(self, experience: Experience, dice: Dice) -> Lesson:
        cell, action = experience.view.cell, experience.proposed
        if cell not in self.model:
            self.q[cell], self.model[cell] = list(UNKNOWN), {}
            self.visited.append(cell)
        self.time += 1
        after = None if experience.terminal else experience.after.cell
        reward = experience.reward - experience.penalty
        self.model[cell][action] = Memory(reward, after, self.time)
        update = self._update(cell, action, reward, after)
        return Lesson(
            "q", cell, action, update, None, tuple([self._replay(dice) for _ in range(self.planning)])
        )

    def renumber(self, shift: Cell) -> None:
        super().renumber(shift)
        self.visited = [moved(cell, shift) for cell in self.visited]
        self.model = {
            moved(cell, shift): {
                action: memory._replace(after=memory.after and moved(memory.after, shift))
                for action, memory in memories.items()
            }
            for cell, memories in self.model.items()
        }

    def _replay(self, dice: Dice) -> Cell:
        cell = dice.pick(self.visited)
        memories = self.model[cell]
        # Dyna-Q+ also replays a move that it never tried, as one that stays put and pays nothing.
        action = dice.pick(ACTIONS if self.kappa else list(memories))
        reward, after, time = memories.get(action) or (0.0, cell, 0)
        self._update(cell, action, reward + self.kappa * sqrt(self.time - time), after)
        return cell

    def _update(self, cell: Cell, action: Action, reward: float, after: Cell | None) -> td.Update:
        future = max(self.q.get(after, UNKNOWN)) if after else 0.0
        return td.learn(self.q, cell, action, reward, future, self.alpha, self.discount)
