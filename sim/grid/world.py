"""One robot on a grid: where it is, its episode so far, and the changes that are to come."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

from msgspec import Struct

from sim.cells import Cell, by_episode
from sim.counts import Count
from sim.dice import Dice
from sim.grid.board import START, WALL, Board, Change, GridScenario, Move
from sim.grid.observation import Action, Outcome, View


class GridWorld(Struct, dict=True):
    board: Board
    changes: tuple[Change, ...]
    dice: Dice
    view: View
    episode: Count = 0
    steps: Count = 0

    @classmethod
    def begin(cls, scenario: GridScenario, seed: int) -> Self:
        board = scheduled(scenario.board, by_episode(scenario.changes).get(0, ()))
        return cls(board, scenario.changes, Dice.seeded("slips", seed), board.view(board.start))

    @property
    def cell(self) -> Cell:
        return self.view.cell

    def advance(self, action: Action) -> tuple[Move, Outcome | None]:
        board = self.board
        slip, moves = board.ways(self.view.cell)
        if slip and (luck := self.dice.random()) < slip:
            action = (action + (1 if luck < slip / 2 else 3)) % 4
        move = moves[action]
        self.view = move.after
        self.steps += 1
        return move, move.outcome or ("stall" if self.steps >= board.step_limit else None)

    def next_episode(self) -> None:
        self.episode, self.steps = self.episode + 1, 0
        if due := self._due.get(self.episode):
            self.board = scheduled(self.board, due)
        self.view = self.board.view(self.board.start)

    def rebuild(self, board: Board) -> None:
        """In mid-episode. A robot that can no longer stand on its cell goes on from the start."""
        self.board = board
        self.view = board.view(self.cell if self.steps and board.is_state(self.cell) else board.start)

    def reschedule(self, changes: tuple[Change, ...]) -> None:
        self.changes, self._due = changes, by_episode(changes)

    @cached_property
    def _due(self) -> dict[int, list[tuple[Cell, str]]]:
        return by_episode(self.changes)


def scheduled(board: Board, due: Iterable[tuple[Cell, str]]) -> Board:
    """After these changes, less any that an edit has since made impossible."""
    possible = [
        (cell, letter) for cell, letter in due if board.holds(cell) and letter in (WALL, *board.kinds)
    ]
    start = start_after(board.start, possible)
    contents = [(cell, letter) for cell, letter in possible if cell != start or letter == START]
    return board.changed(contents) if contents else board


def start_after(start: Cell, contents: Sequence[tuple[Cell, str]]) -> Cell:
    return next((cell for cell, letter in reversed(contents) if letter == START), start)
