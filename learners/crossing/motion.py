"""How our car moves, as far as experience has shown."""

from functools import cached_property, lru_cache
from math import log
from typing import NamedTuple

from msgspec import Struct

from sim.counts import Count, Weight
from sim.crossing.observation import Action, Drive, View

NEVER = 999
"""The steps to a goal that no known move leads to."""
KEPT = 0.997
"""What is left of the count of presses after each new one."""
TOO_UNLIKELY = 1e-4
LEAST_SLIP = 0.04
"""Even on a dry road, a press that does nothing is taken for a slip at first."""


def chance_has_changed(chance: float, events: float, trials: float) -> bool:
    """Whether so many events were too unlikely at this chance, beside the chance that would fit them best."""
    outcomes = (events, chance), (trials - events, 1 - chance)
    surprise = sum(count * log(count / trials / max(share, 1e-9)) for count, share in outcomes if count > 0)
    return surprise > -log(TOO_UNLIKELY)


class CarMove(NamedTuple):
    """What one step does to our car."""

    cells: int
    speed: int


CarMoves = tuple[tuple[CarMove, ...], ...]
"""For each speed from 0, the move that each action makes."""


class Handling(Struct, dict=True):
    """What each action does to our car at each speed, and how often it does nothing instead.

    An untried move is guessed from the tried ones.
    """

    tried: dict[tuple[int, Action], CarMove] = {}
    gain: float = 0.0
    """The change of speed for each unit of action, where no limit got in the way."""
    presses: Weight = 0.0
    """The actions that should have changed the speed. Older ones count for less."""
    slips: Weight = 0.0
    worked: Count = 0
    """How many presses in a row have worked."""
    misses: dict[tuple[int, Action], Count] = {}
    """How many times in a row a move has done nothing. They count as slips once it works again."""

    @property
    def slip(self) -> float:
        """The chance that an action does what holding the speed would."""
        return self.slips / (self.presses or 1)

    def slipped(self, experience: Drive) -> bool:
        """Whether the speed stayed the same, though the action should have changed it."""
        view = experience.view
        expected = self.moves(view.speed, view.actions)[view.speed][view.actions.index(experience.action)]
        return experience.after.speed == view.speed != expected.speed

    def learn(self, experience: Drive) -> None:
        view, after = experience.view, experience.after
        key, move = (view.speed, experience.action), CarMove(after.position - view.position, after.speed)
        if self.slipped(experience):
            misses = self.misses[key] = self.misses.get(key, 0) + 1
            if chance_has_changed(max(self.slip, LEAST_SLIP), misses, misses):
                del self.misses[key]  # They were no slips: the action does nothing at this speed.
            else:
                key = view.speed, 0
        elif move.speed != view.speed:
            self._count_presses(self.misses.pop(key, 0))
        if self.tried.get(key) != move:
            self._note(key, move)

    def moves(self, speed: int, actions: tuple[Action, ...]) -> CarMoves:
        """The table of moves, up to the highest speed met so far, which may be the present one."""
        if (speed, actions) not in self._tables:
            top = max(speed, self._top_speed())
            self._tables[speed, actions] = tuple(
                tuple(self.tried.get((old, action)) or self._guess(old, action, top) for action in actions)
                for old in range(top + 1)
            )
        return self._tables[speed, actions]

    def steps_by_action(self, view: View) -> list[int]:
        """The fewest steps to the goal that begin with each action, if the road were empty."""
        road = empty_road(self.moves(view.speed, view.actions))
        return road.steps_by_action(view.state.to_target, view.speed)

    @cached_property
    def _tables(self) -> dict[tuple[int, tuple[Action, ...]], CarMoves]:
        return {}

    def _count_presses(self, slips: int) -> None:
        """So many slips, and then a press that worked."""
        self.worked = 1 if slips else self.worked + 1
        if chance_has_changed(self.slip, slips, slips + self.worked):
            # The road has turned wet or dry, so the old counts say little.
            self.presses, self.slips = min(self.presses, 20), 0.0
        self.presses = self.presses * KEPT + slips + 1
        self.slips = self.slips * KEPT + slips

    def _note(self, key: tuple[int, Action], move: CarMove) -> None:
        speed, action = key
        if key in self.tried and (not action or self.tried[key].speed != speed):
            self.tried = {}  # the car has changed, so the other moves are in doubt too
        top = self._top_speed()
        self.tried[key] = move
        gains = [(new - old) / action for (old, action), (_, new) in self.tried.items() if action]
        self.gain = max(gains, key=abs, default=0.0) or self.gain
        if move.speed > top:
            # What it took for the top speed may have been a slip.
            for old, other in [pair for pair, tried in self.tried.items() if tried.speed == pair[0]]:
                if self._guess(old, other, move.speed).speed != old:
                    del self.tried[old, other]
        self._tables.clear()

    def _top_speed(self) -> int:
        return max((max(old, new) for (old, _), (_, new) in self.tried.items()), default=0)

    def _guess(self, old: int, action: Action, top: int) -> CarMove:
        new = min(max(round(old + self.gain * action), 0), top)
        # The cells covered may go with the speed before the step or after it: take the better fit.
        old_error, old_slope = _line([(speed, move.cells) for (speed, _), move in self.tried.items()])
        new_error, new_slope = _line([(move.speed, move.cells) for move in self.tried.values()])
        return CarMove(round(old_slope * old if old_error <= new_error else new_slope * new), new)


class EmptyRoad:
    """The fewest steps to the goal if the road were empty, by dynamic programming over the moves."""

    def __init__(self, moves: CarMoves) -> None:
        self.moves = moves
        self._rows = [[0] * len(moves)]
        """By cells to go, then by speed."""

    def steps(self, to_go: int, speed: int) -> int:
        while len(self._rows) <= to_go:
            self._add_row()
        return self._rows[max(to_go, 0)][speed]

    def table(self, furthest: int) -> list[list[int]]:
        self.steps(furthest, 0)
        return self._rows[: furthest + 1]

    def steps_by_action(self, to_go: int, speed: int) -> list[int]:
        return [1 + self.steps(to_go - cells, new) for cells, new in self.moves[speed]]

    def _add_row(self) -> None:
        to_go, row = len(self._rows), [NEVER] * len(self.moves)
        self._rows.append(row)
        # A move that covers no cell leads back into this row, so repeat until it settles.
        while row != (better := [min(NEVER, *self.steps_by_action(to_go, s)) for s in range(len(row))]):
            row[:] = better


empty_road = lru_cache(maxsize=16)(EmptyRoad)


def _line(points: list[tuple[int, int]]) -> tuple[float, float]:
    """The squared error and the slope of the best line through the origin."""
    slope = sum(x * y for x, y in points) / (sum(x * x for x, _ in points) or 1)
    return sum((y - slope * x) ** 2 for x, y in points), slope
