"""One robot's scene: its signs, its map and its plans, as far as they are in view."""

from functools import lru_cache
from itertools import product

from game.session.maze.picture import PlannedPath, Sign
from learners.maze.records import Outlook, Plan
from learners.training.maze.loop import MazeLoop
from sim.cells import Area, Cell, moved, moved_back
from sim.maze.grid import OPPOSITE, Grid, beside
from sim.maze.layout import Maze
from sim.maze.observation import Junction

CROWDED_SHARE = 0.17
"""Of the floor in view being junctions, as in open rooms and between thin walls."""
MOST_SIGNS = 400
MOST_NUMBERED = 8
LONGEST_ROUTE = 4000


def signs_in(loop: MazeLoop, maze: Maze, area: Area | None) -> tuple[tuple[Sign, ...], bool]:
    """Also says whether junctions lie side by side there."""
    junctions, crowded = _junctions(loop, maze, area) if area else ([], False)
    whole = area is not None and (area[1] - area[0], area[3] - area[2]) == (maze.grid.width, maze.grid.height)
    numbered, signs = whole and not crowded and len(junctions) <= MOST_NUMBERED, []
    for number, junction in enumerate(junctions, start=1):
        view = loop.known(junction)
        caution = loop.supervisor.caution(view) if loop.supervisor else None
        beliefs = loop.actor.chances(view), loop.actor.values(view), caution.vetoed if caution else ()
        signs.append(Sign(junction, *beliefs, number if numbered else None))
    return tuple(signs), crowded


def in_view(outlook: Outlook, signs: tuple[Sign, ...], origin: Cell) -> Outlook:
    """Without its plans, and with only those ways of its map that have a sign."""
    if outlook.known is None:
        return Outlook(None, (), outlook.curves)
    known = {
        (sign.junction.cell, direction): outlook.known[way]
        for sign in signs
        for direction in sign.junction.ways
        if (way := (moved_back(sign.junction.cell, origin), direction)) in outlook.known
    }
    return Outlook(known, (), outlook.curves)


def _junctions(loop: MazeLoop, maze: Maze, area: Area) -> tuple[list[Junction], bool]:
    """Those in view, nearest the start first, each from the side that the robot last came."""
    forks, floor = _forks(maze.grid, area)
    cells = [cell for cell in {*forks, maze.start} if maze.kind(cell) == "junction"]
    here, crowded = loop.world.junction, len(cells) > max(CROWDED_SHARE * floor, 8)
    if crowded:
        cells = [cell for cell in cells if cell in loop.arrivals or cell == loop.world.cell]
    cells = sorted(cells, key=lambda cell: (maze.distances.to(cell) or 0, cell))[-MOST_SIGNS:]
    found = (here if here and here.cell == cell else approached(loop, maze, cell) for cell in cells)
    return [junction for junction in found if junction], crowded


@lru_cache(maxsize=4)
def _forks(grid: Grid, area: Area) -> tuple[list[Cell], int]:
    """The cells in view with three or more sides open, and how many are floor."""
    floor = list(filter(grid.is_floor, product(range(*area[:2]), range(*area[2:]))))
    return [cell for cell in floor if len(grid.ways(cell)) > 2], len(floor)


def approached(loop: MazeLoop, maze: Maze, cell: Cell) -> Junction | None:
    if maze.kind(cell) != "junction" or maze.distances.to(cell) is None:
        return None
    ways = maze.grid.ways(cell)
    if cell == maze.start:
        return maze.junction(cell, None)
    if (heading := loop.arrivals.get(cell)) and OPPOSITE[heading] in ways:
        return maze.junction(cell, heading)
    nearer = (maze.distances.to(cell) or 0) - 1
    back = next(way for way in ways if maze.distances.to(beside(cell, way)) == nearer)
    return maze.junction(cell, OPPOSITE[back])


def path_of(maze: Maze, plan: Plan, origin: Cell) -> PlannedPath:
    """A plan's ways as cells, as far as the walls still let them join up."""
    cells: list[Cell] = []
    for known, direction in plan.ways:
        cell = moved(known, origin)
        broken = (
            not maze.grid.is_floor(cell)
            or direction not in maze.grid.ways(cell)
            or cells[-1:] not in ([], [cell])
        )
        if broken or len(cells) > LONGEST_ROUTE:
            break
        cells[-1:] = maze.corridor(cell, None, direction).cells
    return PlannedPath(plan.aim, plan.share, tuple(cells))
