"""Which part of a board of cells is on screen, and how large."""

import math
from dataclasses import dataclass, replace
from typing import Any, Protocol

from pygame import FRect, Vector2

from game.window.ui.canvas import Point
from sim.cells import Area, Cell

LARGEST_CELL = 76
LEGIBLE_CELL = 9
"""A board that would be drawn smaller opens zoomed in on the robot."""
CLOSE_CELL = 26
LARGEST_EDITED_CELL = 40


class BoardSize(Protocol):
    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...


@dataclass(frozen=True)
class Lens:
    """Between cells and the screen, for one frame."""

    rect: FRect
    cell: float
    corner: Point
    """Where the top left corner of cell [0, 0] is."""
    whole: bool
    following: bool = False

    @property
    def room(self) -> FRect:
        """The stage below its counters."""
        return _room(self.rect)

    def bounds(self, board: BoardSize) -> FRect:
        return FRect(self.corner, (board.width * self.cell, board.height * self.cell))

    def square(self, cell: Point, side: float) -> FRect:
        return FRect(0, 0, side, side).move_to(center=self.centre(cell))

    def centre(self, cell: Point) -> Point:
        return self.corner[0] + (cell[0] + 0.5) * self.cell, self.corner[1] + (cell[1] + 0.5) * self.cell

    def cell_at(self, point: Point) -> Cell:
        return math.floor((point[0] - self.corner[0]) / self.cell), math.floor(
            (point[1] - self.corner[1]) / self.cell
        )

    def area(self, board: BoardSize) -> Area:
        (left, top), (right, bottom) = self.cell_at(self.rect.topleft), self.cell_at(self.rect.bottomright)
        return max(left, 0), min(right + 1, board.width), max(top, 0), min(bottom + 1, board.height)

    def shows(self, cell: Point) -> bool:
        return self.rect.inflate(self.cell, self.cell).collidepoint(self.centre(cell))


class Camera:
    largest_cell = LARGEST_CELL
    legible_cell = LEGIBLE_CELL
    close_cell = CLOSE_CELL
    editing_margin = 0
    """Cells in view beyond each side of a board that is being edited."""

    def __init__(self) -> None:
        self.cell: float | None = None
        """The size that the user zoomed to, if they did. Too small a one shows the whole board."""
        self.centre: Vector2 | None = None
        """In cells, once the user has panned. Until then it follows the robot."""
        self.origin: Cell = (0, 0)
        self._editing = self._drawing = False
        self._held: Lens | None = None
        """The view in which the latest stroke began."""

    def track(self, origin: Cell, editing: bool, drawing: bool) -> None:
        """Told before each frame how the board has grown, and what the user is doing."""
        shift, self.origin = Vector2(origin) - self.origin, origin
        if self.centre is not None:
            self.centre = self.centre + shift
        if self._held:
            x, y = self._held.corner - shift * self._held.cell
            self._held = replace(self._held, corner=(x, y))
        self._editing, self._drawing = editing, drawing
        if not editing:
            self._held = None

    def overhang(self, board: Any) -> float:
        """The rows that may lie outside the room."""
        return 0

    def hold(self, lens: Lens) -> None:
        """Keep this view for a stroke, and after it for as long as it serves."""
        self._held = lens
        self.cell, self.centre = (0, None) if lens.whole else (lens.cell, self._middle(lens))

    def lens(self, board: BoardSize, rect: FRect, scale: float, robot: Point) -> Lens:
        lens = self._fitted(board, rect, scale, robot)
        if self._held is None or self._held.rect.size != rect.size:
            return lens
        held = self._held
        x, y = Vector2(held.corner) + rect.topleft - held.rect.topleft
        held = replace(held, rect=rect, corner=(x, y))
        roomy = held.room.contains(held.bounds(board).inflate(2 * held.cell, 2 * held.cell))
        serves = held.whole and lens.whole and roomy and held.cell > 0.7 * lens.cell
        return held if self._drawing or serves else lens

    def _fitted(self, board: BoardSize, rect: FRect, scale: float, robot: Point) -> Lens:
        room, margin = _room(rect), self.editing_margin * self._editing
        fit = min(room.w / board.width, room.h / (board.height - self.overhang(board)), self.largest_cell)
        legible = fit >= self.legible_cell * min(rect.h / 400, 1)
        if margin:
            fit = min(
                room.w / (board.width + 2 * margin), room.h / (board.height + 2 * margin), LARGEST_EDITED_CELL
            )
        cell = max(self.cell if self.cell is not None else 0 if legible else self.close_cell, fit)
        whole = cell <= fit
        if cell * scale >= 4:
            cell = int(cell * scale) / scale  # whole pixels, so that tiles meet
        wish = Vector2(robot[0] + 0.5, robot[1] + 0.5) if self.centre is None else self.centre
        corner = []
        for middle, length, cells, at in zip(
            room.center, room.size, (board.width, board.height), wish, strict=True
        ):
            reach = length / 2 / cell - margin
            centre = cells / 2 if whole or cells <= 2 * reach else min(max(at, reach), cells - reach)
            corner.append(round((middle - centre * cell) * scale) / scale)
        return Lens(rect, cell, (corner[0], corner[1]), whole, self.centre is None)

    def pan(self, lens: Lens, before: Point, now: Point) -> None:
        if not lens.whole:
            self.centre = (self._middle(lens) if self.centre is None else self.centre) - (
                Vector2(now) - before
            ) / lens.cell

    def settle(self, lens: Lens) -> None:
        """Forget how far past the edge a drag went."""
        if self.centre is not None:
            self.centre = self._middle(lens)

    def zoom(self, lens: Lens, at: Point | None, notches: float) -> None:
        """About a point on screen, or with None about whatever is being followed."""
        if self._drawing:
            return
        self.cell = min(max(lens.cell * 1.3**notches, 0.01), max(self.largest_cell, lens.cell))
        if at:
            offset = Vector2(at) - lens.room.center
            self.centre = self._middle(lens) + offset / lens.cell - offset / self.cell

    def look_at(self, cell: Vector2) -> None:
        self.centre = cell

    def show_whole(self) -> None:
        self.cell, self.centre, self._held = 0, None, None

    def follow(self, lens: Lens) -> None:
        self.cell, self.centre = max(lens.cell, self.close_cell), None

    def _middle(self, lens: Lens) -> Vector2:
        return (Vector2(lens.room.center) - lens.corner) / lens.cell


def _room(rect: FRect) -> FRect:
    return FRect(rect.x + 6, rect.y + 38, rect.w - 12, rect.h - 42)
