"""What an agent believes about an area of the grid, as plain data. Asking changes nothing."""

from collections.abc import Iterator

from learners.grid.planners import Belief, ValueIteration
from learners.roles import Caution
from learners.training.grid.loop import GridLoop
from sim.cells import Area, Cell
from sim.grid.board import Board
from sim.grid.observation import ACTIONS


def belief_at(loop: GridLoop, cell: Cell) -> Belief | None:
    """None where the robot has no idea."""
    robot = loop.actor
    if isinstance(robot, ValueIteration):
        return robot.belief(cell)
    if cell not in robot.known or (values := robot.values(loop.world.board.view(cell))) is None:
        return None
    best = max(values)
    return Belief(best, values, tuple([action for action in ACTIONS if values[action] == best]))


def cell_values(loop: GridLoop) -> list[float]:
    """V of every cell, row by row. It is 0 where the robot has no idea, or cannot stand."""
    robot, board = loop.actor, loop.world.board
    values = [0.0] * (board.width * board.height)
    for column, row in _states(board, None):
        if isinstance(robot, ValueIteration):
            values[row * board.width + column] = robot.value((column, row))
        elif (column, row) in robot.known:
            values[row * board.width + column] = max(robot.values(board.view((column, row))) or (0.0,))
    return values


def beliefs(loop: GridLoop, area: Area | None = None) -> dict[Cell, Belief]:
    """For the cells that the robot can stand on and has some idea of."""
    return {cell: belief for cell in _states(loop.world.board, area) if (belief := belief_at(loop, cell))}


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
        if (belief := belief_at(loop, cell)) is None or belief.policy == ACTIONS:
            break
        route.append(board.landing(cell, belief.policy[0]))
    return route


def _states(board: Board, area: Area | None) -> Iterator[Cell]:
    left, right, top, bottom = area or (0, board.width, 0, board.height)
    letters = {letter for letter, kind in board.kinds.items() if kind.then == "continue"}
    columns = range(max(left, 0), min(right, board.width))
    for row in range(max(top, 0), min(bottom, board.height)):
        yield from ((column, row) for column in columns if board.rows[row][column] in letters)
