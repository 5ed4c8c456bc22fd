"""A grid and its rules at one moment, and a scenario: a grid with the changes that are to come."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field, structs

from sim.cells import OFFSETS, Cell, Margins
from sim.counts import Chance, Count
from sim.errors import InputError
from sim.grid.observation import ACTIONS, Action, Outcome, View
from sim.world import Scenario

MAX_SIDE = 300
MOST_STEPS = 65_000
"""In an episode. A history counts its failures and vetoes in two bytes each."""
WALL, FLOOR, START = "#", ".", "S"
MOST_REWARD = 1_000_000
Reward = Annotated[float, Meta(ge=-MOST_REWARD, le=MOST_REWARD)]
StepLimit = Annotated[int, Meta(ge=1, le=MOST_STEPS)]
Gust = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
STEPS = tuple(OFFSETS.values())


class Kind(Struct, frozen=True):
    """What a letter means."""

    reward: Reward | None = None
    """None pays the grid's `step`."""
    then: Literal["continue", "restart", "end"] = "continue"
    failure: bool = False
    slip: Chance | None = None
    """For a move that begins here. None is the grid's own."""

    @property
    def is_goal(self) -> bool:
        return self.then == "end" and not self.failure


KINDS = {
    FLOOR: Kind(),
    "F": Kind(),
    START: Kind(),
    "G": Kind(1.0, "end"),
    "H": Kind(0.0, "end", failure=True),
    "C": Kind(-100.0, "restart", failure=True),
    "I": Kind(slip=2 / 3),
}


class Move(Struct, frozen=True, gc=False):
    """Where one direction leads, once it is known whether the robot slipped."""

    direction: Action
    blown: int
    """The wind of the column that it began in, upward."""
    landed: Cell
    """The cell that pays."""
    reward: float
    failed: bool
    outcome: Outcome | None
    after: View
    """What the robot then sees: from where it landed, or from the start if it was sent back."""


class Board(Struct, frozen=True, dict=True):
    rows: tuple[str, ...]
    """A letter for each cell, with one S."""
    kinds: dict[str, Kind] = field(default_factory=KINDS.copy)
    step: Reward = 0.0
    gamma: Chance = 1.0
    slip: Chance = 0.0
    wind: tuple[Gust, ...] = ()
    """For each column, or empty."""
    step_limit: StepLimit = 1000

    def __post_init__(self) -> None:
        """A board may come from an edit or a damaged file. A scenario file gets fuller advice before this."""
        letters = "".join(self.rows)
        if letters.count(START) != 1 or any(len(row) != self.width for row in self.rows):
            raise InputError("A grid needs one start, and rows of one length.")
        if max(self.width, self.height) > MAX_SIDE:
            raise InputError(f"{self.width}×{self.height} cells is over the limit of {MAX_SIDE} a side.")
        if unknown := {*letters, FLOOR} - {*self.kinds, WALL}:
            raise InputError(f"A cell cannot be {min(unknown)!r}. Choose from {self.letters}.")
        if len(self.wind) not in (0, self.width):
            raise InputError(f"wind has {len(self.wind)} numbers. Give one for each of {self.width} columns.")
        if self.kinds[START].then != "continue":
            raise InputError('The start cannot end or restart an episode. Give S then = "continue".')

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def letters(self) -> str:
        return " ".join([WALL, *self.kinds])

    @cached_property
    def start(self) -> Cell:
        row, column = divmod("".join(self.rows).index(START), self.width)
        return column, row

    def cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def letter(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]] if self.holds(cell) else WALL

    def kind(self, cell: Cell) -> Kind | None:
        """None for a wall."""
        return self.kinds.get(self.letter(cell))

    def is_state(self, cell: Cell) -> bool:
        """Whether a robot can stand here and choose."""
        kind = self.kind(cell)
        return kind is not None and kind.then == "continue"

    def reward_at(self, cell: Cell) -> float:
        kind = self.kind(cell)
        return self.step if kind is None or kind.reward is None else kind.reward

    def slip_at(self, cell: Cell) -> float:
        kind = self.kind(cell)
        return self.slip if kind is None or kind.slip is None else kind.slip

    def wind_at(self, column: int) -> int:
        return self.wind[column] if self.wind else 0

    def view(self, cell: Cell) -> View:
        if (view := self._views.get(cell)) is None:
            around = "".join([self.letter((cell[0] + across, cell[1] + down)) for across, down in STEPS])
            view = self._views[cell] = View(cell, around)
        return view

    def landing(self, cell: Cell, direction: Action) -> Cell:
        """The rule of motion: the step, the wind, the border, and then walls."""
        (column, row), (across, down), rows = cell, STEPS[direction], self.rows
        to_column = min(max(column + across, 0), len(rows[0]) - 1)
        to_row = min(max(row + down - self.wind_at(column), 0), len(rows) - 1)
        return cell if rows[to_row][to_column] == WALL else (to_column, to_row)

    def ways(self, cell: Cell) -> tuple[float, tuple[Move, ...]]:
        """The chance of slipping from a cell, and the move in each direction."""
        ways = self._ways.get(cell)
        if ways is None:
            ways = self._ways[cell] = self.slip_at(cell), tuple([self._move(cell, way) for way in ACTIONS])
        return ways

    def changed(self, contents: Iterable[tuple[Cell, str]]) -> Self:
        """With these letters painted on it. An S moves the start."""
        rows, start = [list(row) for row in self.rows], self.start
        rows[start[1]][start[0]] = FLOOR
        covered = False
        for cell, letter in contents:
            if not self.holds(cell):
                size = f"{self.width}×{self.height}"
                raise InputError(f"Cell {list(cell)} is outside this {size} grid. Cells count from [0, 0].")
            if letter != WALL and letter not in self.kinds:
                raise InputError(f"A cell cannot become {letter[:40]!r}. Choose from {self.letters}.")
            rows[cell[1]][cell[0]] = FLOOR if letter == START else letter
            start = cell if letter == START else start
            covered = letter not in (START, FLOOR) if cell == start else covered
        if covered:
            raise InputError(f"The start, {list(start)}, cannot be covered. Move the start first.")
        rows[start[1]][start[0]] = START
        return structs.replace(self, rows=tuple(map("".join, rows)))

    def resized(self, margins: Margins, spare_start: Cell | None = None) -> Self:
        """With walls added or cells cut off. `spare_start` is for when the start is among those."""
        columns = range(-margins.left, self.width + margins.right)
        lines = range(-margins.top, self.height + margins.bottom)
        if max(len(columns), len(lines)) > MAX_SIDE:
            raise InputError(f"A grid can have up to {MAX_SIDE} cells a side.")
        rows = [[self.letter((column, row)) for column in columns] for row in lines]
        if self.start[0] not in columns or self.start[1] not in lines:
            if spare_start is None or spare_start[0] >= len(columns) or spare_start[1] >= len(lines):
                raise InputError("That would cut the start off. Move the start first.")
            rows[spare_start[1]][spare_start[0]] = START
        wind = tuple(self.wind[column] if 0 <= column < len(self.wind) else 0 for column in columns)
        return structs.replace(self, rows=tuple(map("".join, rows)), wind=wind if self.wind else ())

    @cached_property
    def _views(self) -> dict[Cell, View]:
        return {}

    @cached_property
    def _ways(self) -> dict[Cell, tuple[float, tuple[Move, ...]]]:
        return {}

    def _move(self, cell: Cell, direction: Action) -> Move:
        landed = self.landing(cell, direction)
        kind = self.kinds[self.letter(landed)]
        outcome: Outcome | None = None if kind.then != "end" else "fall" if kind.failure else "goal"
        after = self.view(self.start if kind.then == "restart" else landed)
        reward = float(self.reward_at(landed))
        return Move(direction, self.wind_at(cell[0]), landed, reward, kind.failure, outcome, after)


class Change(Struct, frozen=True):
    after: Count
    """How many episodes are over when it happens."""
    cell: Cell
    becomes: str
    """A letter."""


class GridScenario(Scenario, frozen=True, tag="grid"):
    board: Board
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should be told on opening it."""
