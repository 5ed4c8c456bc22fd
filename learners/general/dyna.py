"""Dyna-Q+: Q-learning that also replays remembered moves. Sutton and Barto, sections 8.2 and 8.3."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import sqrt
from typing import Annotated, NamedTuple

from learners import td
from learners.general.tabular import Lesson, Tabular
from learners.learner import Dial, Value
from sim.coding import Experience, Key
from sim.counts import Count
from sim.dice import Dice

Replay = tuple[list[float], int, float, Sequence[float], int]
"""A memory with the table's own rows in place of its keys, which are slow to look up."""


class Memory(NamedTuple):
    """How a move last went."""

    key: Key
    action: Count
    """Its index."""
    reward: float
    after: Key | None
    """None if it had no future."""
    time: Count
    """0 for a move that was never tried."""


class Dyna(Tabular, tag="dyna"):
    title = "Dyna"
    about = "Replays remembered moves, and grows curious about those not tried for long"
    off_policy = True

    planning: Annotated[
        int, Dial("Replays", "How many moves it replays at each step", 0, 500, "n", also="backups")
    ] = 20
    kappa: Annotated[
        float, Dial("Curiosity", "The bonus for a move not tried for long. 0 is plain Dyna-Q", 0, 0.1, "κ")
    ] = 0.001

    model: list[Memory] = []
    modelled: Count = 0
    """How many rows of the table have their untried moves in the model."""
    time: Count = 0

    @property
    def label(self) -> str:
        return "Dyna-Q+" if self.kappa else "Dyna-Q"

    def learn(self, experience: Experience, dice: Dice) -> Lesson:
        q, view, reward = self.q, experience.view, experience.reward
        key, index = view.key, view.actions.index(experience.action)
        after = None if experience.terminal else experience.after.key
        for met, seen in (key, view), (after, experience.after):
            if met is not None and met not in q:
                q[met] = self._untried(seen)
        future = 0.0 if after is None else max(q[after])
        update = td.learn(q, key, index, reward, future, self.alpha, self.discount)
        self.time += 1
        self._remember(Memory(key, index, reward, after, self.time))
        if self.kappa and self.modelled < len(q):
            self._model_untried()
        return Lesson("q", update, key, index, replayed=self._replay(dice))

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        if not self.kappa:
            self._keep([memory for memory in self.model if memory.time])

    def change_actions(self, old: Sequence[int], new: Sequence[int]) -> None:
        super().change_actions(old, new)
        kept = (memory for memory in self.model if old[memory.action] in new)
        self._keep([memory._replace(action=new.index(old[memory.action])) for memory in kept])

    def _replay(self, dice: Dice) -> list[Key]:
        slots, replays, model = (
            dice.indices(len(self.model), self.planning).tolist(),
            self._replays,
            self.model,
        )
        alpha, gamma, kappa, now = self.alpha, self.discount, self.kappa, self.time
        for slot in slots:
            values, index, reward, ahead, time = replays[slot]
            future = ahead[0]
            for value in ahead:  # `max` takes twice as long
                if value > future:
                    future = value
            bonus = kappa * sqrt(now - time)
            values[index] += alpha * (reward + bonus + gamma * future - values[index])
        return [model[slot][0] for slot in slots]

    def _model_untried(self) -> None:
        """Each as staying put for no reward, so that it earns the bonus too: the footnote to section 8.3."""
        for key in [*islice(reversed(self.q), len(self.q) - self.modelled)]:
            for index in range(len(self.q[key])):
                if (key, index) not in self._slots:
                    self._remember(Memory(key, index, 0.0, key, 0))
        self.modelled = len(self.q)

    def _remember(self, memory: Memory) -> None:
        slot = self._slots.setdefault(memory[:2], len(self.model))
        self._replays[slot : slot + 1] = [self._as_replay(memory)]
        self.model[slot : slot + 1] = [memory]

    def _keep(self, model: list[Memory]) -> None:
        self.model, self.modelled = model, 0
        for worked_out in "_slots", "_replays":
            vars(self).pop(worked_out, None)

    def _as_replay(self, memory: Memory) -> Replay:
        key, index, reward, after, time = memory
        return self.q[key], index, reward, (0.0,) if after is None else self.q[after], time

    @cached_property
    def _slots(self) -> dict[tuple[Key, int], int]:
        return {memory[:2]: slot for slot, memory in enumerate(self.model)}

    @cached_property
    def _replays(self) -> list[Replay]:
        return [*map(self._as_replay, self.model)]
