"""What lies over the tiles: the route, the supervisor's fences, and the signs of learning."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from pygame import SRCALPHA, FRect, Surface

from game.session.grid.picture import GridScene, Scale, Sheet
from game.window.board.camera import Lens
from game.window.board.vetoes import draw_fence
from game.window.grid.colours import NEXT, UPDATED
from game.window.grid.tiles import (
    LEAST_NUMBER,
    LEAST_TILE,
    LEAST_TRIANGLES,
    SEAM,
    SIDE_NUMBER,
    number_size,
)
from game.window.grid.words import value_text
from game.window.ui.canvas import Canvas, Point
from game.window.ui.ramps import INK, PAPER
from learners.general.tabular import Lesson
from learners.training.grid.loop import SweepRecord
from sim.cells import Cell, moved_back
from sim.grid.board import STEPS
from sim.grid.observation import DIRECTIONS
from sprites.loader import shape
from sprites.theme import DARK, Colour

MOST_TWINKLES = 60


def draw_route(canvas: Canvas, lens: Lens, sheet: Sheet, scale: Scale, triangles: bool) -> None:
    """A line like a railway's, whose stations keep its cells' numbers readable.

    Among four numbers there is no room for the line, so the stations stand alone.
    """
    route = sheet.route
    # A straight stretch is one leg, unless both its ends could be out of view.
    corners = [cell for at, cell in enumerate(route) if not (lens.whole and _passes(route, at))]
    legs = [(a, b) for a, b in pairwise(corners) if a != b and (lens.shows(a) or lens.shows(b))]
    width, crowded = max(lens.cell * 0.11, 1.5), triangles and lens.cell >= LEAST_TRIANGLES
    for colour, thickness in ((INK, width + max(lens.cell * 0.05, 1.5)), (PAPER, width)):
        for start, end in () if crowded else legs:
            short = 0.42 * (end == route[-1] and end not in route[:-1]) * (lens.cell >= LEAST_TILE)
            _leg(canvas, lens, start, end, colour, thickness, short)
    for cell in route[:-1] if lens.cell >= (LEAST_TRIANGLES if triangles else LEAST_NUMBER) else ():
        if lens.shows(cell) and (belief := sheet.beliefs.get(cell)):
            if not (triangles and belief.action_values):
                station(canvas, lens, lens.centre(cell), value_text(belief.value, scale))
                continue
            action = belief.policy[0]
            text = value_text(belief.action_values[action], scale, short=lens.cell < 70)
            at = cell[0] + STEPS[action][0] * SIDE_NUMBER, cell[1] + STEPS[action][1] * SIDE_NUMBER
            station(canvas, lens, lens.centre(at), text, triangles)


def station(canvas: Canvas, lens: Lens, at: Point, text: str, small: bool = False) -> None:
    image = _station(text, lens.cell, canvas.scale, small)
    canvas.blit(image, image.get_rect(center=(canvas.px(at[0]), canvas.px(at[1]))))
    canvas.texts.append((text, FRect(at, (0, 0))))


@lru_cache(maxsize=512)
def _station(text: str, cell: float, scale: float, small: bool) -> Surface:
    side = 2 * math.ceil(cell * scale * 0.6)
    canvas = Canvas(Surface((side, side), SRCALPHA), scale, DARK)
    size, at = number_size(cell, text, small) * (1 if small or cell < 40 else 0.86), canvas.area.center
    rect = canvas.tag_rect(text, at, size).inflate(-size * 0.5, -size * 0.25)
    rect.w = max(rect.w, rect.h)
    rect.center = at
    canvas.framed(rect, PAPER, INK, rect.h * 0.4, max(cell * 0.025, 1))
    canvas.text(text, at, size, INK, "center", bold=True)
    return canvas.surface.subsurface(canvas.pixels(rect).clip(canvas.surface.get_rect())).copy()


def draw_fences(canvas: Canvas, lens: Lens, sheet: Sheet, enforced: bool) -> None:
    """Across each move that would be vetoed."""
    for cell, caution in sheet.cautions.items() if lens.cell >= LEAST_TILE else ():
        for action in caution.vetoed if lens.shows(cell) else ():
            draw_fence(canvas, lens, cell, DIRECTIONS[action], enforced)


def draw_trail(canvas: Canvas, lens: Lens, scene: GridScene, colour: Colour, age: float) -> None:
    """Eligibility traces if the robot has any, and otherwise just where it has been."""
    for cell, trace in scene.traces.items():
        if trace > 0.02 and lens.shows(cell):
            frame_cell(canvas, lens, cell, UPDATED, trace**0.6, glow=0.2)
    for steps, (cell, landed, _) in enumerate(() if scene.traces else reversed(scene.trail)):
        fade = max(1 - (steps + age) / 10, 0)
        across, down = landed[0] - cell[0], landed[1] - cell[1]
        if landed != cell and lens.shows(cell):
            share = 0.5 / max(abs(across), abs(down))  # where it left the cell, however far it was blown
            at = lens.centre((cell[0] + across * share, cell[1] + down * share))
            canvas.disc(at, max(lens.cell * SEAM * 0.45, 1.5), colour, fade)


def draw_learning(canvas: Canvas, lens: Lens, scene: GridScene, age: float, named: bool) -> None:
    """The cell just updated, the one that it learned from, and those that were replayed."""
    record = scene.latest
    sources: Sequence[Cell] = ()
    if isinstance(record, SweepRecord) and scene.backup:
        updated, sources = record.sweep.cell, scene.backup.landings
    elif record and not isinstance(record, SweepRecord) and isinstance(record.lesson, Lesson):
        updated, *replayed = ((column, row) for column, row in (record.lesson.key, *record.lesson.replayed))
        sources = [record.experience.after.cell] * (record.lesson.rule != "monte-carlo")
        _twinkle(canvas, lens, replayed, record.steps, age)
    else:
        return
    for cell in sources if named else ():
        if cell != updated:
            frame_cell(canvas, lens, cell, NEXT, 1 - 0.6 * age)
    frame_cell(canvas, lens, updated, UPDATED, 1 - 0.6 * age, glow=0.3 * (1 - age))


def frame_cell(canvas: Canvas, lens: Lens, cell: Cell, colour: Colour, alpha: float, glow: float = 0) -> None:
    rect = canvas.pixels(lens.square(cell, max(lens.cell, 8)))
    glow *= lens.cell < LEAST_NUMBER  # it would wash a number out
    outline = 'x="4" y="4" width="92" height="92" rx="12"'
    fill = f'fill="{PAPER}" fill-opacity="{round(glow * 20) / 20}"'
    body = f'<rect {outline} {fill} stroke="{colour}" stroke-width="7"/>'
    canvas.blit(shape(f'<g transform="scale({rect.w / 100})">{body}</g>', rect.w, rect.w), rect, alpha)


def _twinkle(canvas: Canvas, lens: Lens, cells: Sequence[Cell], seed: int, age: float) -> None:
    """Each at its own spot near a corner, and in its own time."""
    for number, (column, row) in enumerate(cells[:MOST_TWINKLES]):
        angle = math.pi / 4 + (number + seed) % 4 * math.pi / 2
        shine = abs(math.sin(math.pi * (0.8 * age + 0.2 + number * 0.37 % 0.6)))
        at = lens.centre((column + 0.4 * math.cos(angle), row + 0.4 * math.sin(angle)))
        size = min(max(lens.cell * 0.4, 8), 22) * round(shine * 5) / 5
        if size and lens.shows((column, row)):
            canvas.sprite("twinkle", at, size * 1.25, DARK.warn)
            canvas.sprite("twinkle", at, size * 0.8, PAPER)


def _passes(route: Sequence[Cell], at: int) -> bool:
    """Whether it goes straight on there."""
    return 0 < at < len(route) - 1 and moved_back(route[at], route[at - 1]) == moved_back(
        route[at + 1], route[at]
    )


def _leg(
    canvas: Canvas, lens: Lens, start: Cell, end: Cell, colour: Colour, width: float, short: float
) -> None:
    """Drawn from a cached picture of its shape, wherever the camera is. It stops `short` cells early."""
    across, down, size = end[0] - start[0], end[1] - start[1], lens.cell * canvas.scale
    size *= 1 - short / math.hypot(across, down)
    x, y, stroke = round(across * size), round(down * size), round(width * canvas.scale, 1)
    margin = math.ceil(stroke)
    left, top = min(x, 0) - margin, min(y, 0) - margin
    style = f'stroke="{colour}" stroke-width="{stroke}" stroke-linecap="round"'
    image = shape(f'<path d="M{-left} {-top}l{x} {y}" {style}/>', abs(x) + 2 * margin, abs(y) + 2 * margin)
    at = lens.centre(start)
    canvas.blit(image, (canvas.px(at[0]) + left, canvas.px(at[1]) + top))
