"""SARSA(λ) on tile coding, with replacing traces: Sutton and Barto, sections 9.5.4, 10.1 and 12.7.

A tiling cuts the states into boxes, and several tilings lie shifted over one another. A value q̂(S, A) is the
sum of one weight from each. Tiles are hashed into one row of weights, so the states need no bounds.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Annotated, Any

from learners import td
from learners.general.approximate import Approximate
from learners.general.one_step import Lambda
from learners.general.tabular import Alpha, Epsilon, Lesson
from learners.learner import Dial
from learners.roles import Appraisal, Proposal, Values
from sim.arrays import Array, np
from sim.coding import Coded, Experience
from sim.dice import Dice

WEIGHTS = 131_071
TILINGS = 16
MOST_NUMBERS = 4
"""Of a state, that one tiling looks at. Boxes over many numbers at once would seldom be met twice."""
TRACED_STEPS = 50


class Tiles(Approximate, tag="tiles"):
    title = "Tiles"
    about = "SARSA over overlapping tiles, so that it learns of nearby states too"

    epsilon: Epsilon = 0.01
    alpha: Alpha = 0.5
    trace: Lambda = 0.8
    width: Annotated[
        float, Dial("Tile width", "How far what it learns spreads. Restart after a change", 1, 8)
    ] = 2.0

    weights: Array | None = None
    recent: Array | None = None
    """The weights of each of the episode's latest moves, the last one last."""
    chosen: td.Pick | None = None
    """A′, which it picks before it learns."""

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        values = self._values(view)
        index, explored = self.chosen or td.epsilon_greedy(values, self.epsilon, dice)
        return Proposal(view.actions[index], values, explored)

    def learn(self, experience: Experience, dice: Dice) -> Lesson | None:
        if self.diverged:
            return None
        if self.weights is None:
            self.weights = np.zeros(WEIGHTS, "f4")
        view, index = experience.view, experience.view.actions.index(experience.action)
        future, self.chosen = 0.0, None
        if not experience.terminal:
            future, self.chosen = td.outlook("sarsa", self._values(experience.after), self.epsilon, dice)
        before = self._values(view)[index]
        step = self.alpha * (experience.reward + self.gamma * future - before)  # α δ

        active = _tiles_of_one(view.grains, self.width, len(view.actions))[None, index]
        self.recent = (
            active if self.recent is None else np.concatenate([self.recent[1 - TRACED_STEPS :], active])
        )
        traces = _fades(self.gamma * self.trace)[-len(self.recent) :]
        # w ← w + α δ z. numpy keeps the last of several writes to a weight, so a new trace replaces an old.
        self.weights[self.recent] += step / active.size * traces

        self.count(experience.reward)
        self.check_value(before + step)
        update = td.Update(before, self.alpha, experience.reward, self.gamma, future, before + step)
        lesson = Lesson(
            "sarsa", update, view.key, index, self.chosen[0] if self.chosen else None, tiles=active.size
        )
        if experience.outcome:
            self.abandon()
        return lesson

    def abandon(self) -> None:
        self.recent, self.chosen = None, None

    def values(self, view: Coded) -> Values | None:
        return None if self.weights is None else self._values(view)

    def chances(self, view: Coded) -> Values:
        return td.epsilon_greedy_chances(self._values(view), self.epsilon)

    def appraise(self, views: Sequence[Coded]) -> list[Appraisal | None]:
        if self.weights is None or not views:
            return [None] * len(views)
        rows = self.weights[tiles([view.grains for view in views], self.width, views[0].most_actions)].sum(
            axis=-1
        )
        return [Appraisal.of(row, view.actions) for view, row in zip(views, rows.tolist(), strict=True)]

    def _values(self, view: Coded) -> Values:
        if self.weights is None:
            return (0.0,) * len(view.actions)
        return tuple(
            self.weights[_tiles_of_one(view.grains, self.width, len(view.actions))].sum(axis=1).tolist()
        )


def tiles(grains: Any, width: float, actions: int) -> Array:
    """For one state or many: a row for each action, with the number of its weight in each tiling."""
    scaled = np.asarray(grains, float)[..., None, :] / width
    shifts, factors, starts = _tilings(scaled.shape[-1])
    hashes = (np.floor(scaled + shifts).astype(int) * factors).sum(axis=-1) + starts
    numbers: Array = (hashes[..., None, :] + np.arange(actions)[:, None]) % WEIGHTS
    return numbers


_tiles_of_one = lru_cache(maxsize=16)(tiles)


@cache
def _tilings(numbers: int) -> tuple[Array, Array, Array]:
    """Each is shifted by odd multiples of its turn, as the book advises, and has a hash of its own."""
    dice = Dice.seeded("tilings")
    shifts = np.outer(np.arange(TILINGS), 2 * np.arange(numbers) + 1) % TILINGS / TILINGS
    factors = dice.indices(WEIGHTS, TILINGS * numbers).reshape(TILINGS, numbers)
    heeded = dice.randoms(factors.size).reshape(factors.shape).argsort(axis=1) < MOST_NUMBERS
    return shifts, factors * heeded, dice.indices(WEIGHTS, TILINGS)


@lru_cache(maxsize=4)
def _fades(fade: float) -> Array:
    return (fade ** np.arange(TRACED_STEPS - 1, -1, -1, dtype="f4"))[:, None]
