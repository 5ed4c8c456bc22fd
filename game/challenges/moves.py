"""A player's moves, and how a solution writes them: `3:0 place 4 7` is one at step 0 of episode 3."""

import re

from msgspec import Struct

from learners.commands import Steer, Veto
from learners.training.state import Moment
from sim.cells import Cell
from sim.errors import InputError
from sim.toml_structs import written


class PlacePiece(Struct, frozen=True):
    """Put the stage's piece on a cell, or take it off again."""

    cell: Cell


class ChooseOption(Struct, frozen=True):
    title: str
    option: str


PlayerMove = Steer | Veto | PlacePiece | ChooseOption
TimedMove = tuple[Moment, PlayerMove]

_MOVE = re.compile(
    r"\s*(\d{1,9}):(\d{1,9})\s+"
    r"(?:veto|steer\s+([-+]?\d{1,9})|place\s+(\d{1,9})[\s,]+(\d{1,9})|choose\s+(.+?)\s*=\s*(.+?))\s*",
    re.IGNORECASE,
)


def read_move(text: str) -> TimedMove:
    if not (found := _MOVE.fullmatch(text)):
        raise InputError(
            f"{text[:40]!r} is not a move. Write episode:step, and then veto, steer 1, place 4 7 or "
            "choose TITLE = OPTION."
        )
    episode, step, choice, column, row, title, option = found.groups()
    moment = int(episode), int(step)
    if title:
        return moment, ChooseOption(title, option)
    if column:
        return moment, PlacePiece((int(column), int(row)))
    return moment, Steer(int(choice)) if choice else Veto()


def move_text(timed: TimedMove) -> str:
    (episode, step), move = timed
    match move:
        case Steer(choice):
            words = f"steer {choice}"
        case PlacePiece((column, row)):
            words = f"place {column} {row}"
        case ChooseOption(title, option):
            words = f"choose {title} = {option}"
        case Veto():
            words = "veto"
    return f"{episode}:{step} {words}"


def solution_text(moves: tuple[TimedMove, ...]) -> str:
    """For a level's file, with a line for each episode."""
    lines: dict[int, list[str]] = {}
    for timed in moves:
        lines.setdefault(timed[0][0], []).append(written(move_text(timed)))
    return "solution = [\n" + "".join(f"    {', '.join(line)},\n" for line in lines.values()) + "]"
