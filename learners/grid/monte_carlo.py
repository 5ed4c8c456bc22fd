"""First-visit Monte Carlo control: Sutton and Barto, section 5.4, with a constant step size."""

from learners import td
from learners.grid.base import Alpha
from learners.grid.records import Lesson
from learners.grid.tabular import UNKNOWN, Tabular
from sim.cells import Cell, moved
from sim.dice import Dice
from sim.grid.observation import Action, Experience


class MonteCarlo(Tabular, tag="monte-carlo"):
    title = "Monte Carlo"
    about = "Waits for the end of an episode, and learns from the whole return"

    alpha: Alpha = 0.05

    walk: list[tuple[Cell, Action, float]] = []

    def learn(self, experience: Experience, dice: Dice) -> Lesson | None:
        self.walk.append((experience.view.cell, experience.proposed, experience.reward - experience.penalty))
        if experience.outcome is None:
            return None
        returns, following, gamma = {}, 0.0, self.discount
        for cell, action, reward in reversed(self.walk):
            following = reward + gamma * following
            returns[cell, action] = following  # the first visit comes last, and so stays
        updates = {}
        for (cell, action), following in returns.items():
            self.q.setdefault(cell, list(UNKNOWN))
            updates[cell, action] = td.learn(self.q, cell, action, following, 0.0, self.alpha, gamma)
        (cell, action, _), self.walk = self.walk[0], []
        others = tuple(dict.fromkeys(other for other, _ in returns if other != cell))
        return Lesson("monte-carlo", cell, action, updates[cell, action], replayed=others)

    def interrupt(self) -> None:
        self.walk = []

    def renumber(self, shift: Cell) -> None:
        walk = [(moved(cell, shift), action, reward) for cell, action, reward in self.walk]
        super().renumber(shift)
        self.walk = walk
