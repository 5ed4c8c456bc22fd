"""What a supervisor puts between two cells: a fence where it would veto, and a shield where it just has."""

from pygame import FRect

from game.window.board.camera import Lens
from game.window.ui.canvas import Canvas
from sim.cells import OFFSETS, Cell, Direction
from sprites.theme import DARK


def draw_fence(canvas: Canvas, lens: Lens, cell: Cell, way: Direction, enforced: bool) -> None:
    across, down = OFFSETS[way]
    at, turn = lens.centre((cell[0] + across / 2, cell[1] + down / 2)), 90 * [*OFFSETS].index(way)
    canvas.sprite("fence", at, lens.cell, turn=turn, alpha=1 if enforced else 0.4)


def shield_place(lens: Lens, cell: Cell, way: Direction) -> FRect:
    across, down = OFFSETS[way]
    return lens.square((cell[0] + across * 0.55, cell[1] + down * 0.55), max(lens.cell * 0.5, 16))


def draw_shield(canvas: Canvas, place: FRect) -> None:
    at, size = place.center, place.w
    canvas.sprite("shield", at, size * 1.2, DARK.page)
    canvas.sprite("shield", at, size, DARK.warn)
    canvas.sprite("close", at, size * 0.42, DARK.page)
