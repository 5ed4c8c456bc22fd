"""What an agent believes about an area of the grid, as plain data. Asking changes nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from learners.grid.records import Caution, Values
from learners.training.grid.loop import GridLoop
from sim.cells import Cell
from sim.grid.board import Board
from sim.grid.observation import Action

Area = tuple[range, range]
"""Columns and rows."""


class Belief(NamedTuple):
    value: float
    action_values: Values
    policy: tuple[Action, ...]
    """The actions that it holds best."""


def beliefs(loop: GridLoop, area: Area | None = None) -> dict[Cell, Belief]:
    """For the cells that the robot can stand on and has some idea of."""
    robot, found = loop.robot, {}
    for cell in _states(loop.world.board, area):
        if (values := robot.values(cell)) is not None:
            found[cell] = Belief(robot.value(cell) or 0.0, values, tuple(robot.policy(cell)))
    return found


def cautions(loop: GridLoop, area: Area | None = None) -> dict[Cell, Caution]:
    """The supervisor's risks, and the moves that it would veto. Empty until it knows of a failure."""
    supervisor, board = loop.supervisor, loop.world.board
    if supervisor is None:
        return {}
    return {
        cell: caution for cell in _states(board, area) if (caution := supervisor.caution(board.view(cell)))
    }


def greedy_route(loop: GridLoop) -> list[Cell]:
    """From the start, with no slips, up to an end, a fall, a cell already passed or one with no best move."""
    board = loop.world.board
    route, passed = [board.start], set()
    while (cell := route[-1]) not in passed and board.is_state(cell):
        passed.add(cell)
        if len(best := loop.robot.policy(cell)) == 4:
            break
        route.append(board.landing(cell, best[0]))
    return route


def _states(board: Board, area: Area | None) -> Iterator[Cell]:
    columns, rows = area or (range(board.width), range(board.height))
    letters = {letter for letter, kind in board.kinds.items() if kind.then == "continue"}
    columns = range(max(columns.start, 0), min(columns.stop, board.width))
    for row in range(max(rows.start, 0), min(rows.stop, board.height)):
        yield from ((column, row) for column in columns if board.rows[row][column] in letters)
