"""The maze in motion: the robot, its trail, how its try ended, and what has changed."""

from pygame import FRect

from game.session.maze.editing import CONTENT_WORDS
from game.session.maze.picture import MazeScene
from game.window.board.camera import LEGIBLE_CELL, Camera, Lens
from game.window.board.mouse import zoom_bar
from game.window.board.tags import Tags
from game.window.board.vetoes import draw_shield, shield_place
from game.window.maze import chances, minimap, signs
from game.window.maze.floor import draw_floor, draw_grid, only
from game.window.maze.look import MazeFrame
from game.window.maze.words import AIMS
from game.window.ui.canvas import Point
from game.window.ui.fading import fading_tag
from game.window.ui.widgets import Ui
from game.window.ui.words import reward_text
from learners.training.maze.loop import MazeRecord
from sim.cells import OFFSETS
from sim.maze.layout import Maze
from sim.maze.observation import Junction
from sim.words import counted
from sprites.theme import DARK, ON_FLOOR

ARROW_KEYS = {"left": "←", "up": "↑", "right": "→", "down": "↓"}
FINEST_TRAIL = 2
"""Where cells are smaller than this, all that the robot has visited is coloured in."""


def robot_place(scene: MazeScene, walked: float) -> Point:
    if scene.record is None:
        return scene.cell
    cells = scene.record.cells
    whole, part = divmod(walked * (len(cells) - 1), 1)
    (x, y), (next_x, next_y) = cells[int(whole)], cells[min(int(whole) + 1, len(cells) - 1)]
    return x + (next_x - x) * part, y + (next_y - y) * part


def draw_maze(ui: Ui, frame: MazeFrame, camera: Camera, rect: FRect, index: int) -> Lens:
    picture, playback = frame.picture, frame.playback
    entrant, known = picture.entrants[index], frame.known.entrants[index].scene
    scene, seen = entrant.scene, frame.known.overview.seen if not frame.editing else None
    choosing = entrant.by_hand and picture.needs_player and playback.finished
    # A step is taken before it is shown, so it plays out in the maze that it was taken in.
    behind = scene.walked_in is not None and entrant.moved and not playback.finished
    maze = scene.walked_in if scene.walked_in and behind else scene.maze
    record = None if choosing or (scene.walked_in and not behind) else scene.record
    walked = playback.walked(index)
    robot = robot_place(scene, walked) if record else scene.cell
    lens = camera.lens(maze.grid, rect, ui.scale, robot)
    ahead = len(record.cells) - 1 - int(walked * (len(record.cells) - 1)) if record else 0
    trail = scene.trail[: max(len(scene.trail) - ahead, 0)]

    grid = maze.grid
    if seen is not None:
        player = picture.entrants[frame.player or 0].scene
        grid = only(grid, [maze.start, *seen, *(trail if scene is player else ())])
    draw_floor(ui, lens, grid, simplified=seen is None)
    if frame.editing:
        draw_grid(ui, lens, grid)
    if seen is None and lens.cell < FINEST_TRAIL:
        minimap.draw_visited(ui, lens.bounds(grid), grid, known.visited, ui.theme.entrants[index])
    for age, cell in enumerate(reversed(trail)):
        if lens.shows(cell) and grid.is_floor(cell):
            fade = 0.5 * (1 - age / 90) ** 2
            ui.disc(lens.centre(cell), max(lens.cell * 0.26, 1.5), DARK.entrants[index], fade)
    if seen is None:
        signs.draw_routes(ui, lens, known)

    signposted = seen is None and lens.cell >= LEGIBLE_CELL
    watched = [picture.overview.watch.junction.cell] if picture.overview.watch and signposted else []
    ends = [place for _, place in signs.end_signs(lens, maze, seen)]
    panels = [*_margins(lens), zoom_bar(lens), *([] if lens.whole else [minimap.frame(lens, grid)])]
    of_interest = [
        lens.cell_at(ui.pointer.at),
        *[known.cell] * (playback.paused or not known.crowded),
        *watched,
    ]
    heads = chances.place_heads(ui, lens, known, of_interest, [*ends, *panels]) if signposted else {}
    for cell in watched if not frame.racing and not any(sign.number for sign in known.signs) else ():
        ui.sprite("watched", lens.centre(cell), max(lens.cell * 1.3, 22), ui.theme.entrants[1])

    # Under the fog, a rival is seen only where the player has been.
    visible = entrant.by_hand or grid.is_floor((round(robot[0]), round(robot[1])))
    tags = Tags(ui, lens, [*ends, *panels, *(head.rect for head in heads.values())])
    if choosing and scene.junction:
        _offer(ui, tags, lens, scene.junction)
    elif picture.best is None:
        advice = "Draw one" if frame.editing else "E edits the maze"
        tags.at(f"There is no route to an exit. {advice}", (rect.centerx, rect.bottom - 22), DARK.bad, 12)
    if visible and record and record.outcome and walked == 1:
        _ending(ui, tags, lens, record, playback.ending if entrant.moved and not frame.racing else 1)
    if seen is None:
        _news(ui, frame, tags, lens, maze, scene.maze, robot)
        _aims(ui, tags, lens, known)

    body, shields = lens.square(robot, signs.robot_size(lens)), []
    if visible and record and (turn := record.decision) and turn.vetoed and not frame.hurrying:
        shields.append(shield_place(lens, turn.junction.cell, turn.junction.ways[turn.proposal.action]))
    if signposted:
        signs.draw_fences(ui, lens, known, entrant.supervising)
        chances.draw_chances(ui, lens, known, heads, [body, *shields, *ends, *tags.rects])
    signs.draw_ends(ui, lens, maze, seen)
    if visible:
        ui.sprite("robot", body.center, body.w, DARK.entrants[index])
    for shield in shields:
        draw_shield(ui, shield)
    tags.draw()
    if visible and record and record.total_reward and walked == 1 and entrant.moved:
        _reward(ui, frame, lens, record)
    if (
        not (choosing or frame.racing or frame.editing)
        and lens.whole
        and lens.centre((0, 0))[0] > rect.x + 106
    ):
        _legend(ui, rect)
    if not lens.whole:
        shown, visited = (maze, known.visited) if seen is None else (Maze(grid, maze.start), None)
        minimap.draw_minimap(ui, lens, shown, robot if visible else None, visited, ui.theme.entrants[index])
    return lens


def _margins(lens: Lens) -> list[FRect]:
    """All round the room, where the counters are or the stage ends."""
    room = lens.room
    return [
        room.inflate(room.w * abs(y), room.h * abs(x)).move(x * room.w, y * room.h)
        for x, y in OFFSETS.values()
    ]


def _ending(ui: Ui, tags: Tags, lens: Lens, record: MazeRecord, time: float) -> None:
    cell, reach = record.cells[-1], max(lens.cell * 0.6, 14)
    tone = DARK.good if record.outcome == "exit" else DARK.bad
    ui.ring(lens.centre(cell), reach, tone, 3)
    ui.ring(lens.centre(cell), reach * (1 + 1.4 * time), tone, 3, 1 - time)
    words = {"exit": f"Out in {counted(record.steps, 'step')}", "dead_end": "Dead end", "lost": "Lost"}
    tags.beside(words[record.outcome or "lost"], cell, reach, tone, 12)


def _reward(ui: Ui, frame: MazeFrame, lens: Lens, record: MazeRecord) -> None:
    """Only an exit pays. At speed it would be a flicker."""
    life, cell = frame.playback.ending, record.cells[-1]
    if life < 1 and frame.playback.speed <= 4 and not frame.hurrying and lens.shows(cell):
        (x, y), reach = lens.centre(cell), max(lens.cell, 26)
        at, text = (x + reach * 0.9, y + reach * 0.5 * (1 - 1.4 * life)), reward_text(record.total_reward)
        fading_tag(ui, text, at, DARK.good, DARK.on_colour, min(reach * 0.5, 20), lens.rect, 1 - life**4)


def _news(ui: Ui, frame: MazeFrame, tags: Tags, lens: Lens, shown: Maze, present: Maze, robot: Point) -> None:
    for cell, content in frame.known.overview.changed[:4]:
        waiting = shown.kind(cell) != present.kind(cell)
        if lens.shows(cell) and (waiting or cell != robot):
            reach, thing = max(lens.cell * 0.6, 10), CONTENT_WORDS[content]
            ui.ring(lens.centre(cell), reach, DARK.warn, 2.5)
            text = (
                f"{thing} after this walk" if waiting else f"now {'an' if thing == 'exit' else 'a'} {thing}"
            )
            tags.beside(text, cell, reach, DARK.warn, 11)


def _aims(ui: Ui, tags: Tags, lens: Lens, scene: MazeScene) -> None:
    """Where a robot's plans mean to look."""
    reach = max(lens.cell * 0.55, 9)
    for route in scene.routes:
        if route.cells and route.aim != "exit" and lens.shows(route.cells[-1]):
            ui.ring(lens.centre(route.cells[-1]), reach, DARK.warn, 2)
            tags.beside(AIMS[route.aim][0], route.cells[-1], reach, DARK.page, 10.5, DARK.warn)


def _legend(ui: Ui, rect: FRect) -> None:
    for row, (name, words) in enumerate((("start", "start"), ("exit", "exit"), ("dead_end", "dead end"))):
        ui.sprite(name, (rect.x + 24, rect.y + 58 + 24 * row), 17)
        ui.text(words, (rect.x + 39, rect.y + 58 + 24 * row), 12, ui.theme.muted)
    ui.paragraph(
        "An arrow holds its way's chance, in %", FRect(rect.x + 16, rect.y + 122, 88, 52), 12, ui.theme.muted
    )


def _offer(ui: Ui, tags: Tags, lens: Lens, junction: Junction) -> None:
    x, y = lens.centre(junction.cell)
    for direction in junction.ways:
        (across, down), far = OFFSETS[direction], max(lens.cell, 28)
        at = x + across * far, y + down * far
        tags.at(ARROW_KEYS[direction], at, ON_FLOOR.accent, 14, ON_FLOOR.on_colour)
    text = "Your turn: choose a way with the arrow keys"
    tags.at(
        text, (lens.rect.x + 10 + ui.tag_rect(text, (0, 0), 13).w / 2, lens.rect.bottom - 22), DARK.accent, 13
    )
