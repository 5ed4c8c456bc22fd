"""Maze files. The format is told from the content: it is the one that explains the most lines."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from sim.errors import InputError
from sim.maze.formats import characters, posts, spreadsheet
from sim.maze.formats.drawing import Drawing, Legend

Reader = Callable[[Sequence[str]], Drawing]

_LINES_SAMPLED = 2500
_CELL_LINES_SAMPLED = 40
_COLUMNS_SAMPLED = 5000


def read_drawing(text: str) -> Drawing:
    lines = text.upper().splitlines()
    return _reader(lines)(lines)


def _reader(lines: Sequence[str]) -> Reader:
    filled = (line[:_COLUMNS_SAMPLED].rstrip() for line in lines if line.strip())
    sample = list(islice(filled, _LINES_SAMPLED))
    if characters.is_moving_ai(sample[:_CELL_LINES_SAMPLED]):
        return characters.read_moving_ai

    def explained(legend: Legend, rows: Iterable[Sequence[str]]) -> int:
        return sum(map(legend.signs.issuperset, filter(None, rows)))

    # Ours and CS50's differ only in their markers, which can be anywhere.
    hashes = max(characters.OWN, characters.CS50, key=lambda legend: explained(legend, sample))
    sample = sample[:_CELL_LINES_SAMPLED]
    whole = "".join(sample)
    candidates: list[tuple[int, Reader]] = [
        (explained(hashes, sample), partial(characters.read_spaced, legend=hashes)),
        (explained(spreadsheet.CSV, spreadsheet.sampled(sample)), spreadsheet.read_spreadsheet),
        (explained(characters.FROZEN_LAKE, map(characters.lake_signs, sample)), characters.read_frozen_lake),
    ]
    if "%" in whole:
        pacman = partial(characters.read_spaced, legend=characters.PACMAN)
        candidates.append((explained(characters.PACMAN, sample), pacman))
    if "-" in whole and "|" in whole:
        candidates.append((explained(posts.LINES, sample), posts.read_posts))
    count, reader = max(candidates, key=lambda candidate: candidate[0])
    if not count:
        raise InputError(
            "It is not a maze in any format that Giveway reads: its own, CS50, micromouse, Pac-Man, "
            f"MovingAI, FrozenLake or CSV. {characters.OWN.advice}"
        )
    return reader
