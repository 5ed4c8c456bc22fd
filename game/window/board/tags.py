"""Words on a board. They are placed before anything is drawn, so that numbers can keep clear of them."""

from typing import NamedTuple

from pygame import FRect

from game.window.board.camera import Lens
from game.window.ui.canvas import Canvas, Point
from sim.cells import OFFSETS, Cell
from sprites.theme import DARK, Colour


class Tag(NamedTuple):
    text: str
    rect: FRect
    fill: Colour
    ink: Colour
    size: float


class Tags:
    def __init__(self, canvas: Canvas, lens: Lens, avoided: list[FRect]) -> None:
        self.canvas, self.lens, self.avoided = canvas, lens, avoided
        self.placed: list[Tag] = []

    @property
    def rects(self) -> list[FRect]:
        return [tag.rect for tag in self.placed]

    def at(self, text: str, centre: Point, fill: Colour, size: float, ink: Colour = DARK.on_colour) -> None:
        self.placed.append(Tag(text, self._rect(text, centre, size), fill, ink, size))

    def beside(
        self, text: str, cell: Cell, reach: float, fill: Colour, size: float, ink: Colour = DARK.on_colour
    ) -> None:
        """On the side of a cell where it hides least, and above if that is as good as any."""
        if not self.lens.shows(cell):
            return
        (x, y), (wide, high) = self.lens.centre(cell), self._rect(text, (0, 0), size).size
        places = [
            (x + across * (reach + 3 + wide / 2), y + down * (reach + 3 + high / 2))
            for across, down in (OFFSETS["up"], OFFSETS["down"], OFFSETS["right"], OFFSETS["left"])
        ]
        worst = [self.lens.square(cell, reach), *self.rects]

        def hidden(place: Point) -> tuple[int, int]:
            rect = self._rect(text, place, size)
            return len(rect.collidelistall(worst)), len(rect.collidelistall(self.avoided))

        self.at(text, min(places, key=hidden), fill, size, ink)

    def draw(self) -> None:
        for tag in self.placed:
            self.canvas.tag(tag.text, tag.rect.center, tag.fill, tag.ink, tag.size)

    def _rect(self, text: str, centre: Point, size: float) -> FRect:
        return self.canvas.tag_rect(text, centre, size, self.lens.room)
