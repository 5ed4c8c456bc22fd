"""The whole maze in a corner: its shape, where the robot has been, its ends, and the part in view."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface, Vector2

from game.session.maze.picture import Visited
from game.window.board.camera import Camera, Lens
from game.window.maze.floor import draw_outline, draw_overview
from game.window.ui.canvas import Canvas, Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui
from sim.maze.grid import Grid
from sim.maze.layout import Maze
from sprites.theme import Colour

MOST_EXITS = 20
BORDER = 9
CAPTION = 14


def frame(lens: Lens, grid: Grid) -> FRect:
    box = _box(lens, grid)
    wide = max(box.w, 56) + 2 * BORDER
    return FRect(box.centerx - wide / 2, box.y - BORDER, wide, box.h + 2 * BORDER + CAPTION)


def draw_minimap(
    ui: Ui, lens: Lens, maze: Maze, robot: Point | None, visited: Visited | None, colour: Colour
) -> None:
    """With no `visited`, the maze is only what a player has seen of it."""
    grid, theme = maze.grid, ui.theme
    box, outer = _box(lens, grid), frame(lens, grid)
    cell = box.w / grid.width
    ui.framed(outer, theme.card, theme.muted, 6)
    draw_overview(ui, box, grid, simplified=visited is not None)
    if visited:
        draw_visited(ui, box, grid, visited, colour)
    ui.box(FRect(outer.x + BORDER, outer.bottom - 14, 7, 7), colour if visited else theme.muted, 2)
    ui.text("visited", (outer.x + BORDER + 11, outer.bottom - 10.5), 10.5, theme.muted)

    left, right, top, bottom = lens.area(grid)
    view = FRect(box.x + left * cell, box.y + top * cell, (right - left) * cell, (bottom - top) * cell)
    # However little is in view, its outline must show around the robot's marker.
    draw_outline(ui, view.inflate(max(18 - view.w, 0), max(18 - view.h, 0)), theme.warn)
    markers: list[tuple[str, Point | None]] = [("start", maze.start), ("robot", robot)]
    for name, at in [*(("exit", one) for one in maze.exits[:MOST_EXITS]), *markers]:
        if at:
            place = box.x + (at[0] + 0.5) * cell, box.y + (at[1] + 0.5) * cell
            ui.disc(place, 6.5, "#ffffff")
            ui.sprite(name, place, 11, colour)


def draw_visited(canvas: Canvas, rect: FRect, grid: Grid, visited: Visited, colour: Colour) -> None:
    """Over a picture of the whole maze."""
    cell = rect.w / grid.width * visited.block
    place = canvas.pixels(FRect(rect.topleft, (visited.width * cell, visited.height * cell)))
    with canvas.clipped(rect):
        canvas.blit(_stain(visited, place.size, colour), place, 0.75)


def pan_by_minimap(ui: Ui, camera: Camera, lens: Lens, grid: Grid) -> None:
    box = _box(lens, grid)

    def look(point: Point) -> None:
        camera.look_at((Vector2(point) - box.topleft) * grid.width / box.w)

    tip = "The whole maze. Click to look there"
    ui.pointer.add(Hotspot("minimap", frame(lens, grid), press=look, drag=lambda _, at: look(at), tip=tip))


def _box(lens: Lens, grid: Grid) -> FRect:
    cell = min(lens.rect.h * 0.3, lens.rect.w * 0.3, 140) / max(grid.width, grid.height)
    box = FRect(0, lens.rect.top + 52, grid.width * cell, grid.height * cell)
    # At the maze's right edge the robot leaves the middle of the view, and would walk under it.
    left, right, *_ = lens.area(grid)
    inset, flipped = 19 + max(box.w, 56) / 2, lens.following and left > 0 and right == grid.width
    return box.move_to(centerx=lens.rect.left + inset if flipped else lens.rect.right - inset)


@lru_cache(maxsize=8)
def _stain(visited: Visited, size: tuple[int, int], colour: Colour) -> Surface:
    blocks = pygame.image.frombytes(visited.blocks, (visited.width, visited.height), "P")
    blocks.set_palette([pygame.Color("black"), pygame.Color(colour)])
    stain = pygame.transform.scale(blocks, size)
    stain.set_colorkey(0)
    return stain
