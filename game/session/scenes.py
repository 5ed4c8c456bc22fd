"""Turn a tab into a picture. This is the one place where learners are asked what they believe."""

import re
from functools import lru_cache
from itertools import product, takewhile

from msgspec.structs import replace

from game.session import curves, footprints
from game.session.editing import alterations, content_of, maze_loop
from game.session.picture import (
    Area,
    CrossingScene,
    EntrantPicture,
    Focus,
    MazeScene,
    Part,
    Picture,
    Route,
    Sign,
    TabName,
    Watch,
)
from game.session.tab import Tab
from game.session.watching import TRIES_SHOWN
from learners.commands import Alter
from learners.learner import Learner
from learners.maze.records import Outlook, Plan
from learners.own import OwnDriver, OwnRobot, split_file
from learners.training.crossing import CrossingLoop, CrossingRecord
from learners.training.maze import MazeLoop, MazeRecord
from learners.training.origin import as_known, in_maze
from learners.training.state import Record, Tally
from sim.crossing.observation import Action
from sim.crossing.road import Road
from sim.errors import InputError
from sim.maze.grid import OPPOSITE, Grid, beside
from sim.maze.layout import Content, Maze
from sim.maze.observation import Cell, Junction
from sim.maze.resizing import moved, moved_back

CROWDED_SHARE = 0.17
"""Of the floor in view being junctions, as in open rooms and between thin walls."""
MOST_SIGNS = 400
MOST_NUMBERED = 8
LONGEST_ROUTE = 4000


def picture_of(tab: Tab, name: TabName, focus: Focus, hurrying: bool) -> Picture:
    run, state = tab.run, tab.run.state
    span = curves.span(run, focus.recent)
    upcoming = _upcoming(tab) if focus.preview and run.world == "crossing" and not hurrying else {}
    entrants = tuple(
        _entrant(tab, index, focus, span, upcoming.get(index)) for index in range(len(state.entrants))
    )
    first = entrants[0].scene
    if isinstance(state.scenario, Road):
        # The search is as slow as learning, so in fast-forward it stays on the episodes it has done.
        tab.best_at = tab.best_at if hurrying and tab.best_at else max(state.episode, min(span[1], 1))
        best = curves.best_crossing(state.scenario, run.seed, tab.best_at)
    else:
        best = first.maze.shortest if isinstance(first, MazeScene) else None
    return Picture(
        tab=name,
        world=run.world,
        name=run.name,
        seed=run.seed,
        scenario=state.scenario,
        moment=state.moment,
        opened=tab.opened,
        stepped=tab.stepped,
        jumped=tab.jumped,
        entrants=entrants,
        span=span,
        marks=curves.marks(run),
        changed=_news(tab, first.maze) if isinstance(first, MazeScene) else (),
        best=best,
        best_span=curves.unchanged_span(run),
        watch=_watch(tab, first.maze, focus, hurrying) if isinstance(first, MazeScene) else None,
        seen={moved(cell, first.origin): end for cell, end in tab.seen.items()}
        if tab.player is not None and isinstance(first, MazeScene)
        else None,
        departed=state.departed,
        needs_player=tab.needs_player,
        can_undo=bool(tab.edits.undo),
        can_redo=bool(tab.edits.redo),
    )


def _upcoming(tab: Tab) -> dict[int, Record | None]:
    """The next step, taken on a copy so that looking changes nothing."""
    try:
        return dict(enumerate(tab.run.fork().step()))
    except InputError:
        return {}  # a user's own learner failed; the real step will say how


def _entrant(
    tab: Tab, index: int, focus: Focus, span: tuple[int, int], upcoming: Record | None
) -> EntrantPicture:
    entrant, history = tab.run.state.entrants[index], tab.run.histories[index]
    loop, tally, window = entrant.loop, entrant.tally, curves.WINDOWS[tab.run.world]
    parts = tuple(
        Part(
            role,
            one.name(),
            _title(one, entrant.agent),
            tuple((p, getattr(one, name)) for name, p in one.parameters().items()),
        )
        for role, one in loop.learners.items()
    )
    done = loop.world.episode
    return EntrantPicture(
        agent=entrant.agent,
        parts=parts,
        by_hand=loop.by_hand,
        moved=tab.moved[index],
        tally=Tally(dict(tally.episodes), dict(tally.steps), tally.vetoes),
        recent=curves.rates(history, [done], [window])[0] if done else None,
        curve=curves.curve(history, *span, window),
        scene=_crossing(loop, tab.records[index], upcoming)
        if isinstance(loop, CrossingLoop)
        else _maze(tab, index, loop, focus.area),
    )


def _title(learner: Learner, agent: str) -> str:
    """A user's own learner goes by the name of its class."""
    if isinstance(learner, OwnDriver | OwnRobot):
        return re.split("[:,+]", split_file(agent)[1])[0]
    return learner.title


def _crossing(loop: CrossingLoop, record: Record | None, upcoming: Record | None) -> CrossingScene:
    view = loop.view
    policy: list[Action | None] = []
    for position in range(loop.world.road.length):
        values = loop.driver.values(replace(view, position=position, state=loop.world.state(position)))
        best = [a for a, value in zip(view.actions, values or (), strict=False) if value == max(values or ())]
        policy.append(min(best, key=abs) if 0 < len(best) < len(view.actions) else None)
    latest, coming = (one if isinstance(one, CrossingRecord) else None for one in (record, upcoming))
    return CrossingScene(view, latest, coming, tuple(policy), loop.supervising)


def _news(tab: Tab, maze: Maze) -> tuple[tuple[Cell, Content], ...]:
    """Without what has since been drawn over."""
    news = Alter(curves.news(tab.run))
    return tuple(
        (cell, content)
        for cell, content in dict(alterations(tab.run)).get(news, news).contents
        if (cell == maze.start if content == "start" else content == content_of(maze, cell))
    )


def _altered_since(tab: Tab, episode: int) -> bool:
    done = reversed(tab.run.commands[: tab.run.state.commands_done])
    recent = takewhile(lambda stamped: stamped.moment[0] >= episode, done)
    return any(isinstance(stamped.command, Alter) for stamped in recent)


def _maze(tab: Tab, index: int, loop: MazeLoop, area: Area | None) -> MazeScene:
    latest, last_choice = tab.records[index], tab.choices[index]
    record = latest if isinstance(latest, MazeRecord) else None
    # A scheduled change is shown with the next try, but the user's own is shown as soon as can be.
    maze, walked_in = tab.mazes.get(index, loop.world.maze), None
    if record and maze != loop.world.maze and _altered_since(tab, record.episode):
        maze, walked_in = loop.world.maze, maze
    outlook = loop.robot.outlook(len(last_choice.choice.before) if last_choice and last_choice.choice else 2)
    junctions, crowded = _junctions(loop, maze, area) if area else ([], False)
    # A junction that was made an end has no sign, but the ways that lead to it do.
    known = outlook.known and {
        (junction.cell, direction): outlook.known[way]
        for junction in junctions
        for direction in junction.ways
        if (way := (moved_back(junction.cell, loop.origin), direction)) in outlook.known
    }
    whole = (
        not crowded
        and area is not None
        and (area[1] - area[0], area[3] - area[2]) == (maze.grid.width, maze.grid.height)
    )
    return MazeScene(
        maze=maze,
        origin=loop.origin,
        walked_in=walked_in,
        cell=loop.world.cell,
        junction=loop.world.junction,
        record=record,
        last_choice=last_choice,
        trail=tuple(tab.trails[index]),
        visited=footprints.visited(tab, index, loop, record),
        signs=tuple(
            Sign(
                junction,
                loop.renumbered.chances(junction),
                loop.renumbered.values(junction),
                number if whole and len(junctions) <= MOST_NUMBERED else None,
            )
            for number, junction in enumerate(junctions, start=1)
        ),
        outlook=Outlook(None if outlook.known is None else dict(known or {}), (), outlook.curves),
        crowded=crowded,
        mapped=len(outlook.known or ()),
        routes=tuple(_route(maze, plan, loop.origin) for plan in outlook.plans),
    )


def _junctions(loop: MazeLoop, maze: Maze, area: Area) -> tuple[list[Junction], bool]:
    """Those in view, nearest the start first, each from the side that the robot last came."""
    forks, floor = _forks(maze.grid, area)
    cells = [cell for cell in {*forks, maze.start} if maze.kind(cell) == "junction"]
    here, crowded = loop.world.junction, len(cells) > max(CROWDED_SHARE * floor, 8)
    if crowded:
        cells = [cell for cell in cells if cell in loop.arrivals or cell == loop.world.cell]
    cells = sorted(cells, key=lambda cell: (maze.distances.to(cell) or 0, cell))[-MOST_SIGNS:]
    found = (here if here and here.cell == cell else _approached(loop, maze, cell) for cell in cells)
    return [junction for junction in found if junction], crowded


@lru_cache(maxsize=4)
def _forks(grid: Grid, area: Area) -> tuple[list[Cell], int]:
    """The cells in view with three or more sides open, and how many are floor."""
    floor = list(filter(grid.is_floor, product(range(*area[:2]), range(*area[2:]))))
    return [cell for cell in floor if len(grid.ways(cell)) > 2], len(floor)


def _approached(loop: MazeLoop, maze: Maze, cell: Cell) -> Junction | None:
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


def _route(maze: Maze, plan: Plan, origin: Cell) -> Route:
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
    return Route(plan.aim, plan.share, tuple(cells))


def _watch(tab: Tab, maze: Maze, focus: Focus, hurrying: bool) -> Watch | None:
    watch, now = tab.watch, tab.run.state.episode
    loop, cell, old = maze_loop(tab.run), focus.watched, watch.junction
    # It stays with one side of arrival, or its chart would start over each time the robot came by.
    if cell is None or not (old and old.cell == cell and watch.is_in(loop)):
        first_met = maze.corridor(maze.start, None, None).junction
        junction = first_met if cell is None else _approached(loop, maze, moved(cell, loop.origin))
        watch.turn_to(junction and as_known(junction, loop.origin))
    if hurrying or not tab.run.state.step:
        watch.note(tab.run)
    points = sorted(point for point in watch.points.items() if point[0] <= now and point[1])
    # Fast-forward only samples, and a line from the first tries to those would show a false slow climb.
    first = min(now - TRIES_SHOWN, now // 2) if hurrying else now - TRIES_SHOWN
    shown = [point for point in points if point[0] >= first][-TRIES_SHOWN - 1 :]
    return Watch(in_maze(watch.junction, loop.origin), tuple(shown)) if watch.junction else None
