"""The calls of the maze's editor, and of its player."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.session.calls import interventions
from game.session.maze import editing
from game.session.session import Session
from learners.commands import Edit, Steer
from sim.cells import Cell, Direction, moved
from sim.errors import InputError
from sim.maps.table import MAX_SIDE
from sim.maze.generate import generated
from sim.maze.grid import Grid
from sim.maze.layout import Change, Content, Maze, MazeScenario
from sim.maze.resizing import grown, margins_for


def walk(session: Session, direction: Direction) -> None:
    player = session.tab.player
    junction = None if player is None else session.run.state.entrants[player].loop.world.junction
    if player is not None and junction and direction in junction.ways:
        interventions.steer(session, Steer(junction.ways.index(direction), player))


def draw(session: Session, cells: Sequence[Cell], content: Content, after: int | None) -> None:
    """One stroke, now or after so many tries. The maze grows to hold it.

    Cells count from the origin, since the window may not yet know that an earlier stroke has moved them.
    """
    loop = editing.maze_loop(session.run)
    cells = [moved(cell, loop.origin) for cell in cells]
    margins = margins_for(loop.world.maze.grid, cells)
    scenario = grown(session.run.state.scenario, margins)
    cells = [moved(cell, margins.shift) for cell in cells]
    if not all(map(scenario.maze.grid.holds, cells)):
        limit = f"A maze can be at most {MAX_SIDE:,} cells wide and {MAX_SIDE:,} high"
        if not (cells := list(filter(scenario.maze.grid.holds, cells))):
            raise InputError(f"{limit}, so it cannot grow that far.")
        session.say(f"{limit}, so the stroke stops there.")
    starts = [scenario.maze.start, moved(loop.world.maze.start, margins.shift)]
    if content in ("floor", "start") or (after is not None and content != "wall"):
        starts = []
    if content == "floor" and len(cells) > 1:
        # A corridor is drawn up to an exit, not over it. One click takes a mark away.
        marks = {*scenario.maze.marks, *(moved(cell, margins.shift) for cell in loop.world.maze.marks)}
        if not (cells := [cell for cell in cells if cell not in marks]):
            return
    cells = [cell for cell in cells if cell not in starts]
    if not cells:
        raise InputError("That is the start. Move the start first.")
    if after is None:
        contents = tuple((cell, content) for cell in cells)
        scenario = replace(scenario, maze=scenario.maze.changed(contents), notes=())
    else:
        changes = [*scenario.changes, *(Change(after, cell, content) for cell in cells)]
        contents, scenario = (), replace(scenario, changes=tuple(sorted(changes, key=lambda one: one.after)))
    interventions.edit(session, Edit(scenario, contents, margins))


def unschedule(session: Session, change: Change) -> None:
    scenario = session.run.state.scenario
    changes = tuple(one for one in scenario.changes if one != change)
    interventions.edit(session, Edit(replace(scenario, changes=changes), ()))


def generate(session: Session, rooms: int, loops: float) -> None:
    maze = generated(rooms, loops, session.run.seed + len(session.run.commands))
    interventions.edit(session, Edit(MazeScenario(maze)))


def blank(session: Session, rooms: int) -> None:
    """Solid rock, but for a start and an exit."""
    side = 2 * rooms + 1
    start, way_out = (1, side - 2), (side - 2, 1)
    maze = Maze(Grid.of(side, side, [start, way_out]), start, {way_out: "exit"})
    interventions.edit(session, Edit(MazeScenario(maze)))
