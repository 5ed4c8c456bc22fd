"""Each way's chance: an arrow as heavy as it is, with the number in its head where there is room."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from game.session.maze.picture import MazeScene, Sign
from game.window.board.camera import Lens
from game.window.maze.signs import robot_size
from game.window.ui.canvas import Canvas, Point
from game.window.ui.words import percent
from sim.cells import OFFSETS, Cell, Direction
from sprites.loader import shape
from sprites.theme import ON_FLOOR, mixed

NUMBERED_CELL = 13
"""Below this size a number would reach over other corridors, so only junctions of interest have any."""
ROOMY_CELL = 30
"""From this size there is room for per cent signs."""
VALUES_CELL = 44
MOST_WITH_NUMBERS = 80
"""With more junctions than this in view, only those of interest have numbers."""
FAINT = "#6f7f9b"
_TURNS: dict[Direction, int] = {"right": 0, "down": 90, "left": 180, "up": 270}


class Head(NamedTuple):
    """An arrow's head, large enough to hold its number."""

    rect: FRect
    """Its point included."""
    lines: tuple[str, ...]
    size: float


Heads = dict[tuple[Cell, Direction], Head]


def place_heads(
    canvas: Canvas, lens: Lens, scene: MazeScene, of_interest: Sequence[Cell], taken: Sequence[FRect]
) -> Heads:
    """Clear of `taken` and of each other. A junction of interest goes first, and may displace arrows."""
    signs = {sign.junction.cell: sign for sign in scene.signs if lens.shows(sign.junction.cell)}
    heads: Heads = {}
    taken = list(taken)
    sparse = not scene.crowded and len(signs) <= MOST_WITH_NUMBERS
    # A head that lay on the next junction, or on its arrows, would seem to be that junction's.
    spread = {cell: _spread(lens, sign) for cell, sign in signs.items() if sparse}
    # Where room is short, equal arrows say enough.
    others = [
        cell
        for cell in spread
        if lens.cell >= ROOMY_CELL or (lens.cell >= NUMBERED_CELL and len(set(signs[cell].chances)) > 1)
    ]
    for cell in filter(signs.__contains__, dict.fromkeys([*of_interest, *others])):
        sign, free, middle = signs[cell], {}, lens.square(cell, lens.cell * 0.4)
        if any(head.rect.colliderect(middle) for head in heads.values()):
            continue
        neighbours = [rect for other, rects in spread.items() if other != cell for rect in rects]
        attempts = [[*taken, *neighbours], taken] if cell in of_interest else [[*taken, *neighbours]]
        for layout, obstacles in ((one, rects) for rects in attempts for one in _layouts(canvas, lens, sign)):
            free = {way: head for way, head in layout.items() if head.rect.collidelist(obstacles) < 0}
            if len(free) == len(layout):
                break
        if len(free) == len(sign.chances) or cell in of_interest:
            heads |= free
            taken += [middle, *(head.rect.inflate(2, 2) for head in free.values())]
    return heads


def draw_chances(canvas: Canvas, lens: Lens, scene: MazeScene, heads: Heads, covered: list[FRect]) -> None:
    """A way whose head is `covered`, as by the robot, has a plain arrow meanwhile."""
    known = scene.outlook.known
    heads = {way: head for way, head in heads.items() if head.rect.collidelist(covered) < 0}
    rects = [head.rect for head in heads.values()]
    displacing = [rect.inflate(lens.cell * 0.4, lens.cell * 0.4) for rect in rects]
    small, far = scene.crowded, _arrow_distance(lens, scene.crowded)
    pixels = canvas.px(lens.cell * (0.56 if small else 1))
    for sign in scene.signs:
        cell = sign.junction.cell
        if not lens.shows(cell):
            continue
        x, y = lens.centre(cell)
        for direction, chance in zip(sign.junction.ways, sign.chances, strict=True):
            hollow = known is not None and (cell, direction) not in known
            at = x + OFFSETS[direction][0] * far, y + OFFSETS[direction][1] * far
            if head := heads.get((cell, direction)):
                _numbered_arrow(canvas, lens, cell, direction, chance, hollow, head)
            elif small and (hollow or not chance) and chance < 0.5:
                continue
            elif FRect(at, (1, 1)).collidelist(displacing) < 0:
                arrow = _arrow(direction, round(chance * 20) / 20, hollow, pixels)
                canvas.blit(arrow, (canvas.px(at[0]) - pixels // 2, canvas.px(at[1]) - pixels // 2))
        size = max(lens.cell * 0.28, 9)
        if sign.number and lens.square(cell, size).collidelist([*covered, *rects]) < 0:
            canvas.text(str(sign.number), lens.centre(cell), size, ON_FLOOR.muted, "center", True)


def _layouts(canvas: Canvas, lens: Lens, sign: Sign) -> list[Heads]:
    """A junction's heads, from the fullest that leaves room for the robot to the most compact."""
    size = min(max(lens.cell * 0.3, min(lens.cell * 0.55, 11.5), 9), 18)
    full = [percent(chance) for chance in sign.chances]
    texts: list[list[tuple[str, ...]]] = [[(text.rstrip("%"),) for text in full]]
    if lens.cell >= ROOMY_CELL:
        texts.insert(0, [(text,) for text in full])
    if lens.cell >= VALUES_CELL and sign.values:
        texts.insert(0, [(text, f"Q {value:.2f}") for text, value in zip(full, sign.values, strict=True)])
    clear = max(robot_size(lens) / 2 + 0.5, lens.cell * 0.6 * (lens.cell >= ROOMY_CELL))
    cell = sign.junction.cell
    return [
        {
            (cell, direction): _head(canvas, lens.centre(cell), direction, gap, lines, size)
            for direction, lines in zip(sign.junction.ways, wording, strict=True)
        }
        for wording, gap in [*((one, clear) for one in texts), (texts[-1], size * 0.7)]
    ]


def _head(
    canvas: Canvas, centre: Point, direction: Direction, gap: float, lines: tuple[str, ...], size: float
) -> Head:
    across, down = OFFSETS[direction]
    wide = max(canvas.width(line, _line_size(size, n), True) for n, line in enumerate(lines)) + size * 0.45
    wide = max(wide, size * 1.2) + _point(size) * abs(across)
    high = size * (0.4 + 0.85 * len(lines)) + _point(size) * abs(down)
    middle = centre[0] + across * (gap + wide / 2), centre[1] + down * (gap + high / 2)
    return Head(FRect(0, 0, wide, high).move_to(center=middle), lines, size)


def _line_size(size: float, line: int) -> float:
    return size * 0.7 if line else size


def _point(size: float) -> float:
    """How far a head's point sticks out."""
    return size * size / 24


def _numbered_arrow(
    canvas: Canvas, lens: Lens, cell: Cell, direction: Direction, chance: float, hollow: bool, head: Head
) -> None:
    likely, way = chance > 0.5, Vector2(OFFSETS[direction])
    edge = ON_FLOOR.accent if likely else FAINT
    fill = "#ffffff" if hollow else edge if likely else mixed(FAINT, "#ffffff", 0.7)
    ink = ON_FLOOR.text if not likely else edge if hollow else ON_FLOOR.on_colour

    length, breadth = head.rect.size if way.x else head.rect.size[::-1]
    thick = max(lens.cell * (0.04 + 0.22 * chance), 1.5)
    start, end = lens.centre(cell) + way * lens.cell * 0.2, head.rect.center - way * length * 0.4
    stem = FRect(start, end - start)
    stem.normalize()
    canvas.fill(stem.inflate(thick * abs(way.y), thick * abs(way.x)), edge)

    place, stroke = canvas.pixels(head.rect), max(canvas.px(head.size / 11), 1)
    tip, side = ((canvas.px(extent) - stroke) / 2 for extent in (length, breadth))
    neck = tip - canvas.px(_point(head.size))
    outline = f"{-tip},{-side} {neck},{-side} {tip},0 {neck},{side} {-tip},{side}"
    placed = f"translate({place.w / 2} {place.h / 2}) rotate({_TURNS[direction]})"
    paint = f'fill="{fill}" stroke="{edge}" stroke-width="{stroke}" stroke-linejoin="round"'
    canvas.blit(shape(f'<polygon transform="{placed}" points="{outline}" {paint}/>', *place.size), place)

    x, y = head.rect.center - way * _point(head.size) * 0.42
    for number, line in enumerate(head.lines):
        below = (number - 0.4 * (len(head.lines) - 1)) * head.size * 0.92
        canvas.text(line, (x, y + below), _line_size(head.size, number), ink, "center", True)


def _spread(lens: Lens, sign: Sign) -> list[FRect]:
    """The room that a junction and its plain arrows take."""
    middle, far = lens.square(sign.junction.cell, lens.cell * 0.55), _arrow_distance(lens, False)
    return [
        middle,
        *(middle.move(OFFSETS[way][0] * far, OFFSETS[way][1] * far) for way in sign.junction.ways),
    ]


def _arrow_distance(lens: Lens, small: bool) -> float:
    return lens.cell * (0.25 if small else 0.72 if lens.cell >= ROOMY_CELL else 0.45)


@lru_cache(maxsize=512)
def _arrow(direction: Direction, weight: float, hollow: bool, size: int) -> Surface:
    shaft, head, tip = 4 + 13 * weight, 13 + 19 * weight, 12 + 36 * weight**0.5
    neck = tip - head * 1.05
    outline = f"-45,{-shaft} {neck},{-shaft} {neck},{-head} {tip},0 {neck},{head} {neck},{shaft} -45,{shaft}"
    colour = mixed(FAINT, ON_FLOOR.accent, min(max(weight - 0.45, 0) * 4, 1))
    placed = f"scale({size / 100}) translate(50 50) rotate({_TURNS[direction]})"
    paint = (
        f'fill="none" stroke="{colour}" stroke-width="{max(4, 100 / size)}"' if hollow else f'fill="{colour}"'
    )
    return shape(f'<polygon transform="{placed}" points="{outline}" {paint}/>', size, size)
