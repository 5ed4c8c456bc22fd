"""Moving the goal or a hazard, and taking edits back."""

from collections.abc import Sequence

from msgspec.structs import replace

from learners.commands import Alter, Edit
from learners.training.grid.beliefs import greedy_route
from learners.training.grid.loop import GridLoop
from learners.training.run import Run
from sim.cells import Cell
from sim.dice import Dice
from sim.errors import InputError
from sim.grid.board import FLOOR, START, Board, GridScenario, Kind
from sim.grid.observation import ACTIONS

GridRun = Run[GridScenario, GridLoop]
PLACES_TRIED = 20


def board_of(run: GridRun) -> Board:
    """As it stands today."""
    board: Board = run.state.entrants[0].loop.world.board
    return board


def is_goal(kind: Kind | None) -> bool:
    return kind is not None and kind.is_goal


def is_hazard(kind: Kind | None) -> bool:
    return kind is not None and kind.failure


def is_bare(board: Board, cell: Cell) -> bool:
    """Plain floor or ice, onto which something can be moved."""
    kind = board.kind(cell)
    return kind is not None and cell != board.start and replace(kind, slip=None) == Kind()


def distances(board: Board) -> dict[Cell, int]:
    """The fewest moves from the start to each cell that can be reached, nearest first."""
    found, queue = {board.start: 0}, [board.start]
    for cell in queue:
        for way in ACTIONS if board.is_state(cell) else ():
            if (landed := board.landing(cell, way)) not in found:
                found[landed] = found[cell] + 1
                queue.append(landed)
    return found


def fewest_moves(board: Board) -> int | None:
    """To any goal."""
    return next((moves for cell, moves in distances(board).items() if is_goal(board.kind(cell))), None)


def switch(run: GridRun, picked: Sequence[Cell]) -> Alter:
    """Move what is on the first picked cell to the second. By default the goal moves, to somewhere far."""
    board = board_of(run)
    route = greedy_route(run.state.entrants[0].loop)
    source = next(
        (cell for cell in [*picked[:1], route[-1], *board.cells()] if _suits(board, cell, picked)), None
    )
    if source is None:
        raise InputError("This grid has no goal to move. Press E to paint one.")
    dice = Dice.seeded("switch", run.seed, run.state.commands_done)
    if len(picked) > 1:
        places = [cell for cell in picked[1:] if is_bare(board, cell)]
    else:
        places = (_far_places if is_goal(board.kind(source)) else _in_the_way)(board, source, route, dice)
    for place in places[:PLACES_TRIED]:
        alter = Alter(((source, FLOOR), (place, board.letter(source))))
        if len(picked) > 1 or fewest_moves(board.changed(alter.contents)) is not None:
            return alter
    raise InputError("It can only move to bare floor, and there must still be a way to a goal.")


def move_hazard(run: GridRun) -> Alter:
    board = board_of(run)
    hazards = [cell for cell in board.cells() if is_hazard(board.kind(cell))]
    if not hazards:
        raise InputError("This grid has no hazard to move. Press E to paint one.")
    return switch(run, [Dice.seeded("hazard", run.seed, run.state.commands_done).pick(hazards)])


def inverse(run: GridRun, edit: Edit) -> Edit:
    """The editor resizes only at the right and the bottom, so cells keep their numbers."""
    board, scenario, margins = board_of(run), run.state.scenario, edit.margins
    if edit.contents is None:
        return Edit(scenario)
    width, height = board.width + margins.right, board.height + margins.bottom
    painted = {cell for cell, _ in edit.contents}
    touched = [cell for cell in board.cells() if cell in painted or cell[0] >= width or cell[1] >= height]
    contents = ((board.start, START), *((cell, board.letter(cell)) for cell in touched))
    return Edit(scenario, contents, margins.undone())


def as_shown(run: GridRun) -> GridScenario:
    """The scenario with what the user has moved made part of it."""
    scenario, board = run.state.scenario, board_of(run)
    done = (one.command for one in run.commands[: run.state.commands_done])
    cells = [cell for command in done if isinstance(command, Alter) for cell, _ in command.contents]
    contents = [
        (cell, board.letter(cell)) for cell in cells if board.holds(cell) and cell != scenario.board.start
    ]
    return replace(scenario, board=replace(scenario.board, kinds=board.kinds).changed(contents))


def _suits(board: Board, cell: Cell, picked: Sequence[Cell]) -> bool:
    kind = board.kind(cell)
    return is_goal(kind) or (cell in picked and is_hazard(kind))


def _far_places(board: Board, goal: Cell, route: Sequence[Cell], dice: Dice) -> list[Cell]:
    """Off the robot's route, so that it has to search, and far from both the start and the old goal."""
    moves, on_route = distances(board), set(route)

    def merit(cell: Cell) -> tuple[bool, float]:
        from_goal = abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
        return cell not in on_route, min(moves[cell], from_goal) + 2 * dice.random()

    return sorted((cell for cell in moves if is_bare(board, cell)), key=merit, reverse=True)


def _in_the_way(board: Board, hazard: Cell, route: Sequence[Cell], dice: Dice) -> list[Cell]:
    """The middle of the robot's route, or as near to it as can be."""
    (column, row), on_route = route[len(route) // 2], set(route)
    bare = (cell for cell in distances(board) if is_bare(board, cell))
    return sorted(bare, key=lambda cell: (cell not in on_route, abs(cell[0] - column) + abs(cell[1] - row)))
