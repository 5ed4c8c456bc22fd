"""From what robots believe to what is painted: shades on one scale, and the details of the cells in focus."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from game.session.grid.editing import is_goal, is_hazard
from game.session.grid.picture import LEAST_RISK, GridFocus, Scale, Sheet
from learners.grid.planners import Belief, ValueIteration
from learners.training.grid.beliefs import beliefs, cautions, cell_values, greedy_route
from learners.training.grid.loop import GridLoop
from sim.cells import Area, Cell
from sim.grid.board import Board

SMALL_GRID = 400
"""Up to so many cells, all are in focus."""
ROUND_ENDS = (1, 1.5, 2, 3, 5, 7.5, 10)
FALL_SHARE = 0.4
"""Of a fall's cost. At the usual rate of learning, one fall takes a move's value past this."""


class _Oracle(ValueIteration):
    """The true values, in the form of a planner's beliefs."""

    solution: Any = None

    def value(self, cell: Cell) -> float:
        return float(self.solution.value(cell))

    def belief(self, cell: Cell) -> Belief:
        values = tuple(self.solution.action_values[cell[1], cell[0]].tolist())
        return Belief(self.value(cell), values, tuple(self.solution.best_actions(cell)))


def sheets_of(
    loops: Sequence[GridLoop], focus: GridFocus, changed: bool
) -> tuple[tuple[Sheet, ...], Scale, bool]:
    """Also says whether any value is ∞."""
    loops = [_knowing_all(loop) for loop in loops] if focus.truth else loops
    values = [cell_values(loop) for loop in loops]
    known = [value for one in values for value in one if value]
    scale = scale_for(known, _worst_fall(loops[0].world.board))
    sheets = (_sheet(loop, one, scale, focus, changed) for loop, one in zip(loops, values, strict=True))
    return tuple(sheets), scale, math.inf in known


def scale_for(values: Sequence[float], worst_fall: float = 0) -> Scale:
    """Its ends are round, so that it seldom moves. It holds every value that does not look like a fall."""
    finite = sorted(filter(math.isfinite, values))
    fall = FALL_SHARE * worst_fall if worst_fall < 0 else -math.inf
    if finite and finite[len(finite) // 4] <= fall:
        fall = -math.inf  # so many are that low that they need telling apart
    finite = [value for value in finite if value > fall]
    if not finite:
        return Scale(fall=fall)
    low, high = -_rounded_up(-finite[0]), _rounded_up(finite[-1])
    if finite[0] > 0.4 * high > 0:
        low = 0.4 * high  # discounting alone leaves values close together
    return Scale(max(low, fall) + 0.0, high, fall) if low < high else Scale(fall=fall)


def _worst_fall(board: Board) -> float:
    kinds = (board.kinds.get(letter) for letter in {*"".join(board.rows)})
    return min((kind.reward or 0 for kind in kinds if kind and is_hazard(kind)), default=0)


def _rounded_up(size: float) -> float:
    if size < 1e-12:
        return 0
    power = 10.0 ** math.floor(math.log10(size))
    return next(end * power for end in ROUND_ENDS if end * power >= size * 0.97)


def _knowing_all(loop: GridLoop) -> GridLoop:
    from sim.grid.solver import solved  # late, because numpy and scipy are slow to import

    return replace(loop, actor=_Oracle(solution=solved(loop.world.board)))


def _sheet(loop: GridLoop, values: list[float], scale: Scale, focus: GridFocus, changed: bool) -> Sheet:
    board = loop.world.board
    areas: list[Area] = [(0, board.width, 0, board.height)]
    column, row = close_up = focus.picked or loop.world.cell
    if len(values) > SMALL_GRID:
        areas = [(column, column + 1, row, row + 1), *([focus.area] if focus.area else [])]
    route = tuple(greedy_route(loop))
    sheet = Sheet(
        bytes(map(scale.shade, values)), {}, {}, route if changed or is_goal(board.kind(route[-1])) else ()
    )
    for area in areas:
        sheet.beliefs.update(beliefs(loop, area))
        for cell, caution in cautions(loop, area).items():
            if caution.vetoed or max(caution.risks) > LEAST_RISK or cell == close_up:
                sheet.cautions[cell] = caution
    return sheet
