"""The calls of the grid's editor, and of its keys. Each is one edit."""

from collections.abc import Sequence
from string import ascii_letters

from msgspec.structs import replace

from game.session.calls import interventions
from game.session.grid import editing
from game.session.session import Session
from learners.commands import Contents, Edit
from sim.cells import NO_MARGINS, Cell, Margins
from sim.errors import InputError
from sim.grid.board import FLOOR, KINDS, START, Board, Kind


def move_hazard(session: Session) -> None:
    interventions.issue(session, editing.move_hazard(session.run))


def paint(session: Session, cells: Sequence[Cell], paint: str | Kind) -> None:
    """A letter, or a meaning, for which a letter is found."""
    board, today = session.run.state.scenario.board, editing.board_of(session.run)
    letter = paint if isinstance(paint, str) else _letter_for(paint, board, today)
    if isinstance(paint, Kind):
        board = replace(board, kinds=board.kinds | {letter: paint})
    cells = list(filter(board.holds, cells))
    free = [cell for cell in cells if letter == START or cell not in (board.start, today.start)]
    if free:
        _edit(session, board, tuple((cell, letter) for cell in free))
    elif cells:
        raise InputError("That is the start. Move the start first.")


def blow(session: Session, columns: Sequence[int], strength: int) -> None:
    board = session.run.state.scenario.board
    wind = tuple(strength if column in columns else board.wind_at(column) for column in range(board.width))
    _edit(session, replace(board, wind=wind if any(wind) else ()))


def set_rule(session: Session, name: str, value: float) -> None:
    _edit(session, replace(session.run.state.scenario.board, **{name: float(value)}))


def resize(session: Session, width: int | None, height: int | None) -> None:
    """At the right and the bottom. What is added is floor."""
    board = session.run.state.scenario.board
    margins = Margins(
        right=(width or board.width) - board.width, bottom=(height or board.height) - board.height
    )
    editing.board_of(session.run).resized(margins)  # refuses to cut off today's start, too
    resized = board.resized(margins)
    _edit(
        session, resized, tuple((cell, FLOOR) for cell in resized.cells() if not board.holds(cell)), margins
    )


def clear(session: Session) -> None:
    """All but the start and the goals."""
    board, today = session.run.state.scenario.board, editing.board_of(session.run)
    kept = (board.start, today.start)
    cells = [cell for cell in today.cells() if cell not in kept and not editing.is_goal(today.kind(cell))]
    _edit(session, replace(board, wind=()), tuple((cell, FLOOR) for cell in cells))


def _edit(session: Session, board: Board, contents: Contents = (), margins: Margins = NO_MARGINS) -> None:
    scenario = replace(session.run.state.scenario, board=board.changed(contents), notes=())
    interventions.edit(session, Edit(scenario, contents, margins))


def _letter_for(kind: Kind, board: Board, today: Board) -> str:
    """A letter never changes its meaning, since a supervisor may have learned to fear it."""
    kinds = today.kinds | board.kinds
    known = [letter for letter, meaning in kinds.items() if meaning == kind and letter != START]
    unused = [letter for letter in ascii_letters if letter not in kinds and letter not in KINDS]
    if not known and not unused:
        raise InputError(
            "This grid has used up its letters, one for each kind of cell. Paint a reward that it has."
        )
    return [*known, *unused][0]
