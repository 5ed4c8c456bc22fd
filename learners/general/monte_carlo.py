"""First-visit Monte Carlo control: Sutton and Barto, section 5.4, with a constant step size."""

from learners import td
from learners.general.tabular import Alpha, Lesson, Tabular
from sim.coding import Experience, Key
from sim.dice import Dice


class MonteCarlo(Tabular, tag="monte-carlo"):
    title = "Monte Carlo"
    about = "Waits for the end of an episode, and learns from the whole return"

    alpha: Alpha = 0.05

    walk: list[tuple[Key, int, float]] = []

    def learn(self, experience: Experience, dice: Dice) -> Lesson | None:
        view = experience.view
        if (key := view.key) not in self.q:
            self.q[key] = self._untried(view)
        self.walk.append((key, view.actions.index(experience.action), experience.reward))
        if experience.outcome is None:
            return None
        returns, following, gamma = {}, 0.0, self.discount
        for key, index, reward in reversed(self.walk):
            following = reward + gamma * following
            returns[key, index] = following  # the first visit comes last, and so stays
        updates = {
            move: td.learn(self.q, *move, following, 0.0, self.alpha, gamma)
            for move, following in returns.items()
        }
        (key, index, _), self.walk = self.walk[0], []
        others = tuple(dict.fromkeys(other for other, _ in returns if other != key))
        return Lesson("monte-carlo", updates[key, index], key, index, replayed=others)

    def abandon(self) -> None:
        self.walk = []
