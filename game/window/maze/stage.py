"""The maze in motion: the robot, its trail, how its try ended, and what has changed."""

from pygame import FRect

from game.session.curves import CONTENT_WORDS
from game.session.picture import MazeScene
from game.window.app import App
from game.window.canvas import Point
from game.window.maze import signs
from game.window.maze.camera import LEGIBLE_CELL, Lens
from game.window.maze.floor import draw_floor, draw_overview, only
from game.window.widgets import Ui
from game.window.words import counted
from learners.training.maze import MazeRecord
from sim.maze.grid import OFFSETS, Grid
from sim.maze.observation import Cell, Junction
from sprites.theme import DARK, ON_FLOOR

ARROW_KEYS = {"left": "←", "up": "↑", "right": "→", "down": "↓"}


def robot_place(scene: MazeScene, walked: float) -> Point:
    if scene.record is None:
        return scene.cell
    cells = scene.record.cells
    whole, part = divmod(walked * (len(cells) - 1), 1)
    (x, y), (next_x, next_y) = cells[int(whole)], cells[min(int(whole) + 1, len(cells) - 1)]
    return x + (next_x - x) * part, y + (next_y - y) * part


def draw_maze(ui: Ui, app: App, rect: FRect, index: int) -> Lens:
    picture, playback = app.picture, app.playback
    entrant, known = picture.entrants[index], playback.known.entrants[index].scene
    scene, seen = entrant.scene, playback.known.seen
    assert isinstance(scene, MazeScene) and isinstance(known, MazeScene)
    walked, record = playback.walked(entrant), scene.record
    choosing = entrant.by_hand and picture.needs_player and playback.finished
    robot = scene.cell if choosing else robot_place(scene, walked)
    lens = app.view.camera.lens(scene.maze.grid, rect, ui.scale, robot)
    ahead = len(record.cells) - 1 - int(walked * (len(record.cells) - 1)) if record else 0
    trail = scene.trail[: max(len(scene.trail) - ahead, 0)]

    hidden = seen is not None and app.editor is None
    grid = scene.maze.grid
    if hidden:
        player = picture.entrants[app.player or 0].scene
        grid = only(grid, [scene.maze.start, *(seen or ()), *(trail if scene is player else ())])
    draw_floor(ui, lens, grid)
    for age, cell in enumerate(reversed(trail)):
        if lens.shows(cell) and grid.is_floor(cell):
            fade = 0.5 * (1 - age / 90) ** 2
            ui.disc(lens.centre(cell), max(lens.cell * 0.26, 1.5), DARK.entrants[index], fade)
    if not hidden:
        signs.draw_routes(ui, lens, known)
    if not hidden and lens.cell >= LEGIBLE_CELL:
        watched = [picture.watch.junction.cell] if picture.watch else []
        signs.draw_chances(ui, lens, known, [scene.cell, lens.cell_at(ui.pointer.at), *watched])
        for cell in watched if not app.racing and not any(sign.number for sign in known.signs) else ():
            ui.sprite("watched", lens.centre(cell), max(lens.cell * 1.3, 22), ui.theme.entrants[1])
    signs.draw_ends(ui, lens, scene.maze, seen if hidden else None)
    if not hidden:
        signs.draw_aims(ui, lens, known)
        _news(ui, app, lens, scene, robot)

    # Under the fog, a rival is seen only where the player has been.
    if entrant.by_hand or grid.is_floor((round(robot[0]), round(robot[1]))):
        ending = playback.ending if entrant.moved and not app.racing else 1
        ended = record if record and record.outcome and walked == 1 and not choosing else None
        ui.sprite("robot", lens.centre(robot), max(lens.cell * 0.82, 19), DARK.entrants[index])
        if ended:
            _ending(ui, lens, ended, ending, _free_side(scene, ended.cells[-1]))
    if choosing and scene.junction:
        _offer(ui, lens, scene.junction)
    elif not app.racing and lens.whole and lens.corner[0] + lens.cell / 2 > rect.x + 106:
        _legend(ui, rect)
    if picture.best is None and not choosing:
        text = "There is no route to an exit. E edits the maze"
        ui.tag(text, (rect.centerx, rect.bottom - 22), DARK.bad, DARK.on_colour, 12, rect)
    if not lens.whole:
        _inset(ui, lens, grid, robot, [] if hidden else scene.maze.exits)
    return lens


def _ending(ui: Ui, lens: Lens, record: MazeRecord, time: float, side: int) -> None:
    (x, y), reach = lens.centre(record.cells[-1]), max(lens.cell * 0.6, 14)
    tone = DARK.good if record.outcome == "exit" else DARK.bad
    ui.ring((x, y), reach, tone, 3)
    ui.ring((x, y), reach * (1 + 1.4 * time), tone, 3, 1 - time)
    if lens.shows(record.cells[-1]):
        words = {"exit": f"Out in {counted(record.steps, 'step')}", "dead_end": "Dead end", "lost": "Lost"}
        at = x, y + side * (reach + 14)
        ui.tag(words[record.outcome or "lost"], at, tone, DARK.on_colour, 12, lens.rect.inflate(-8, -8))


def _free_side(scene: MazeScene, cell: Cell) -> int:
    """Above (−1), unless the corridor leads up, where a label would hide its junction's numbers."""
    return 1 if scene.maze.grid.is_floor(cell) and scene.maze.grid.ways(cell) == ("up",) else -1


def _news(ui: Ui, app: App, lens: Lens, scene: MazeScene, robot: Point) -> None:
    for cell, content in app.playback.known.changed[:4]:
        if lens.shows(cell) and cell != robot:
            x, y = lens.centre(cell)
            reach = max(lens.cell * 0.6, 10)
            ui.ring((x, y), reach, DARK.warn, 2.5)
            text = f"now {'an' if content == 'exit' else 'a'} {CONTENT_WORDS[content]}"
            ui.tag(
                text,
                (x, y + _free_side(scene, cell) * (reach + 12)),
                DARK.warn,
                DARK.on_colour,
                11,
                lens.rect.inflate(-8, -8),
            )


def _legend(ui: Ui, rect: FRect) -> None:
    for row, (name, words) in enumerate((("start", "start"), ("exit", "exit"), ("dead_end", "dead end"))):
        ui.sprite(name, (rect.x + 24, rect.y + 58 + 24 * row), 17)
        ui.text(words, (rect.x + 39, rect.y + 58 + 24 * row), 12, ui.theme.muted)
    ui.paragraph(
        "Numbers are each way's chance, in %", FRect(rect.x + 16, rect.y + 122, 88, 52), 12, ui.theme.muted
    )


def _offer(ui: Ui, lens: Lens, junction: Junction) -> None:
    x, y = lens.centre(junction.cell)
    for direction in junction.ways:
        (across, down), far = OFFSETS[direction], max(lens.cell, 28)
        ui.tag(
            ARROW_KEYS[direction], (x + across * far, y + down * far), ON_FLOOR.accent, ON_FLOOR.on_colour, 14
        )
    text = "Your turn: choose a way with the arrow keys"
    at = lens.rect.x + 10 + ui.tag_rect(text, (0, 0), 13).w / 2, lens.rect.bottom - 22
    ui.tag(text, at, DARK.accent, DARK.on_colour, 13)


def _inset(ui: Ui, lens: Lens, grid: Grid, robot: Point, exits: list[tuple[int, int]]) -> None:
    """The whole maze in a corner, with the part on screen outlined."""
    cell = min(lens.rect.h * 0.26, 120) / max(grid.width, grid.height)
    box = FRect(0, 0, grid.width * cell, grid.height * cell).move_to(
        topright=(lens.rect.right - 14, lens.rect.top + 46)
    )
    ui.framed(box.inflate(10, 10), ui.theme.rock, ui.theme.muted, 6)
    draw_overview(ui, box, grid)
    left, right, top, bottom = lens.area(grid)
    view = FRect(box.x + left * cell, box.y + top * cell, (right - left) * cell, (bottom - top) * cell)
    corners = [view.topleft, view.topright, view.bottomright, view.bottomleft]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        ui.rule(start, end, DARK.warn, 1.5)
    for name, (x, y) in [*(("exit", cell) for cell in exits[:20]), ("robot", robot)]:
        ui.sprite(name, (box.x + (x + 0.5) * cell, box.y + (y + 0.5) * cell), 10, DARK.accent)
