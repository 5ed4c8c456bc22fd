"""How our car and the cross cars move, as far as experience has shown."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from sim.crossing.observation import Action, Car, Experience, View

NEVER = 999
"""The steps to a goal that no known move leads to."""


class Move(NamedTuple):
    """What one step does to a car."""

    cells: int
    speed: int


Moves = tuple[tuple[Move, ...], ...]
"""For each speed from 0, the move that each action makes."""


class Handling(Struct, dict=True):
    """What each action does to our car at each speed. An untried move is guessed from the tried ones."""

    tried: dict[tuple[int, Action], Move] = {}
    gain: float = 0.0
    """The change of speed for each unit of action, where no limit got in the way."""

    def learn(self, experience: Experience) -> None:
        view, after = experience.view, experience.after
        key, move = (view.speed, experience.action), Move(after.position - view.position, after.speed)
        if self.tried.get(key) == move:
            return
        if key in self.tried:
            self.tried = {}  # the car has changed, so the other moves are in doubt too
        self.tried[key] = move
        gains = [(new - old) / action for (old, action), (_, new) in self.tried.items() if action]
        self.gain = max(gains, key=abs, default=0.0) or self.gain
        self._tables.clear()

    def moves(self, speed: int, actions: tuple[Action, ...]) -> Moves:
        """The table of moves, up to the highest speed met so far, which may be the present one."""
        if (speed, actions) not in self._tables:
            top = max([speed, *(max(old, new) for (old, _), (_, new) in self.tried.items())])
            self._tables[speed, actions] = tuple(
                tuple(self.tried.get((old, action)) or self._guess(old, action, top) for action in actions)
                for old in range(top + 1)
            )
        return self._tables[speed, actions]

    def steps_by_action(self, view: View) -> list[int]:
        """The fewest steps to the goal that begin with each action, if the road were empty."""
        return pace_of(self.moves(view.speed, view.actions)).steps_by_action(view.state.to_target, view.speed)

    @cached_property
    def _tables(self) -> dict[tuple[int, tuple[Action, ...]], Moves]:
        return {}

    def _guess(self, old: int, action: Action, top: int) -> Move:
        new = min(max(round(old + self.gain * action), 0), top)
        # The cells covered may go with the speed before the step or after it: take the better fit.
        old_error, old_slope = _line([(speed, move.cells) for (speed, _), move in self.tried.items()])
        new_error, new_slope = _line([(move.speed, move.cells) for move in self.tried.values()])
        return Move(round(old_slope * old if old_error <= new_error else new_slope * new), new)


class Flow(Struct):
    """What a step does to a cross car of each speed."""

    seen: dict[int, Move] = {}

    def learn(self, before: Car, after: Car) -> None:
        move = before.distance - after.distance, after.speed
        if self.seen.get(before.speed) != move:
            self.seen = {**self.seen, before.speed: Move(*move)}

    def move(self, speed: int) -> Move:
        if speed in self.seen:
            return self.seen[speed]
        _, slope = _line([(known, move.cells) for known, move in self.seen.items()])
        return Move(round(slope * speed), speed)


class Pace:
    """The fewest steps to the goal if the road were empty, by dynamic programming over the moves."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._rows = [[0] * len(moves)]
        """By cells to go, then by speed."""

    def steps(self, to_go: int, speed: int) -> int:
        while len(self._rows) <= to_go:
            self._add_row()
        return self._rows[max(to_go, 0)][speed]

    def steps_by_action(self, to_go: int, speed: int) -> list[int]:
        return [1 + self.steps(to_go - cells, new) for cells, new in self.moves[speed]]

    def _add_row(self) -> None:
        to_go, row = len(self._rows), [NEVER] * len(self.moves)
        self._rows.append(row)
        # A move that covers no cell leads back into this row, so repeat until it settles.
        while row != (better := [min(NEVER, *self.steps_by_action(to_go, s)) for s in range(len(row))]):
            row[:] = better


pace_of = lru_cache(maxsize=16)(Pace)


def _line(points: list[tuple[int, int]]) -> tuple[float, float]:
    """The squared error and the slope of the best line through the origin."""
    slope = sum(x * y for x, y in points) / (sum(x * x for x, _ in points) or 1)
    return sum((y - slope * x) ** 2 for x, y in points), slope
