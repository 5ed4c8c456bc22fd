"""What an agent believes about an area of the grid, as plain data. Asking changes nothing."""

from collections.abc import Iterator

from learners.grid.planners import Belief, ValueIteration
from learners.roles import Caution, Values
from learners.training.grid.loop import GridLoop
from sim.cells import Area, Cell
from sim.grid.board import Board
from sim.grid.observation import ACTIONS


def belief_at(loop: GridLoop, cell: Cell) -> Belief | None:
    """None where the robot has no idea."""
    robot = loop.actor
    if isinstance(robot, ValueIteration):
        return robot.belief(cell)
    if not (robot.generalises or cell in robot.known):
        return None
    if values := robot.values(view := loop.world.board.view(cell)):
        return Belief(max(values), values, _best(values))
    if appraisal := robot.appraise([view])[0]:
        return Belief(appraisal.value, (), _best(chances := robot.chances(view)), chances)
    return None


def cell_values(loop: GridLoop) -> list[float]:
    """V of every cell, row by row. It is 0 where the robot has no idea, or cannot stand."""
    robot, board = loop.actor, loop.world.board
    values = [0.0] * (board.width * board.height)
    found: Iterator[float]
    if isinstance(robot, ValueIteration):
        found = map(robot.value, cells := list(_states(board, None)))
    else:
        cells = [cell for cell in _states(board, None) if robot.generalises or cell in robot.known]
        found = (one.value if one else 0.0 for one in robot.appraise([*map(board.view, cells)]))
    for (column, row), value in zip(cells, found, strict=True):
        values[row * board.width + column] = value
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


def _best(numbers: Values) -> tuple[int, ...]:
    best = max(numbers)
    return tuple([action for action in ACTIONS if numbers[action] == best])


def _states(board: Board, area: Area | None) -> Iterator[Cell]:
    left, right, top, bottom = area or (0, board.width, 0, board.height)
    letters = {letter for letter, kind in board.kinds.items() if kind.then == "continue"}
    columns = range(max(left, 0), min(right, board.width))
    for row in range(max(top, 0), min(bottom, board.height)):
        yield from ((column, row) for column in columns if board.rows[row][column] in letters)
