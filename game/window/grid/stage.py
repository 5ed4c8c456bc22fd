"""One robot's grid, layer by layer."""

from collections.abc import Set
from dataclasses import replace

from pygame import FRect

from game.session.grid.picture import Footstep, GridScene, Sheet
from game.window.board.camera import Camera, Lens
from game.window.board.tags import Tags
from game.window.board.vetoes import draw_shield, shield_place
from game.window.grid import marks
from game.window.grid.legend import legend_height
from game.window.grid.look import GridFrame
from game.window.grid.robot import Pose, draw_rewards, draw_robot, pose_of
from game.window.grid.tiles import LEAST_NUMBER, LEAST_TILE, draw_ground, terrain_at
from game.window.grid.words import value_text
from game.window.ui.canvas import Canvas, Point
from game.window.ui.ramps import INK, PAPER
from game.window.ui.widgets import Ui
from learners.training.grid.loop import MoveRecord
from sim.grid.board import Board
from sim.grid.observation import DIRECTIONS
from sprites.theme import DARK

WIND_HEIGHT = 20
MOST_FLAGS = 20


def room_for(board: Board, frame: GridFrame, stage: FRect) -> FRect:
    foot = legend_height(board, frame, stage) + WIND_HEIGHT * bool(board.wind)
    return FRect(stage.x + 4, stage.y + 4, stage.w - 8, stage.h - 8 - foot)


def draw_grid(ui: Ui, frame: GridFrame, camera: Camera, layers: Set[str], rect: FRect, index: int) -> Lens:
    playback, entrant, overview = frame.playback, frame.picture.entrants[index], frame.known.overview
    # A step is taken before it is shown, so all but the robot is drawn as it was until the move ends.
    scene, sheet = frame.known.entrants[index].scene, overview.sheets[index]
    board, colour, triangles = scene.board, DARK.entrants[index], "moves" in layers
    moving = entrant.moved and playback.moving
    walked = playback.walked(index) if moving else 1
    age = playback.progress if moving else 0
    pose = pose_of(entrant.scene, entrant.record, walked)

    lens = replace(camera.lens(board, room_for(board, frame, rect), ui.scale, pose.at), rect=rect)
    painted = "unpainted" not in layers
    cautions = None if "unfenced" in layers else sheet.cautions
    draw_ground(ui, lens, board, sheet if painted else None, overview.scale, triangles, cautions)
    if cautions:
        marks.draw_fences(ui, lens, sheet, entrant.supervising)
    draw_landmarks(ui, lens, board, pose.at)
    if not frame.hurrying:
        marks.draw_trail(ui, lens, scene, colour, age)
    if painted and not (overview.truth or frame.hurrying) and (scene.trail or scene.backup):
        marks.draw_learning(ui, lens, scene, age, named=not frame.racing)
    if painted:
        marks.draw_route(ui, lens, sheet, overview.scale, triangles)

    draw_robot(ui, lens, pose, colour)
    if painted and not triangles:
        _hidden_value(ui, frame, lens, sheet, pose)
    tags = Tags(ui, lens, [lens.square(pose.at, lens.cell)])
    _news(ui, frame, tags, lens, board)
    if frame.racing and entrant.by_hand:
        tags.beside("you", (round(pose.at[0]), round(pose.at[1])), max(lens.cell * 0.36, 9), colour, 12)
    if isinstance(record := entrant.record, MoveRecord) and not frame.hurrying:
        if record.vetoed:
            draw_shield(ui, shield_place(lens, record.cell, DIRECTIONS[record.proposal.action]))
        paid = [(one, steps + age) for steps, one in enumerate(reversed(scene.trail))]
        if moving and pose.landed:
            paid.insert(0, (Footstep(record.cell, record.move.landed, record.move.reward), 0))
        draw_rewards(ui, lens, board, paid[::-1])
    _banner(frame, tags, lens, scene, index)
    tags.draw()
    return lens


def draw_landmarks(canvas: Canvas, lens: Lens, board: Board, robot: Point) -> None:
    """The start, the wind's strengths, and any goals that are too small to be seen as tiles."""
    x, y = lens.centre(board.start)
    if lens.cell < LEAST_NUMBER:
        canvas.ring((x, y), max(lens.cell * 0.45, 6), PAPER, 2)
    elif robot != board.start:
        canvas.tag("start", (x, y + lens.cell * 0.5), INK, PAPER, min(max(lens.cell * 0.14, 7), 12))
    if lens.cell < LEAST_TILE:
        letters = "".join(board.rows)
        goals = [letter for letter, kind in board.kinds.items() if kind.is_goal]
        for letter in goals:
            at = -1
            for _ in range(min(letters.count(letter), MOST_FLAGS)):
                row, column = divmod(at := letters.index(letter, at + 1), board.width)
                canvas.disc(lens.centre((column, row)), 10, DARK.warn)
                canvas.sprite("flag", lens.centre((column, row)), 15)
    bounds = lens.bounds(board)
    for column, wind in enumerate(board.wind if lens.cell >= 20 and lens.whole else ()):
        if wind:
            text = f"{'wind ' * (lens.cell >= 52)}{'↑' if wind > 0 else '↓'}{abs(wind)}"
            below = lens.centre((column, 0))[0], bounds.bottom + 14
            canvas.text(text, below, 12.5, canvas.theme.accent, "center", bold=True)


def _hidden_value(ui: Ui, frame: GridFrame, lens: Lens, sheet: Sheet, pose: Pose) -> None:
    """Of the cell that the robot stands on, while there is time to read it."""
    belief = sheet.beliefs.get((round(pose.at[0]), round(pose.at[1])))
    if belief and frame.playback.paused and not frame.playback.moving and lens.cell >= 1.5 * LEAST_NUMBER:
        at = lens.centre((pose.at[0], pose.at[1] + 0.37))
        marks.station(ui, lens, at, value_text(belief.value, frame.known.overview.scale), small=True)


def _news(ui: Ui, frame: GridFrame, tags: Tags, lens: Lens, board: Board) -> None:
    for cell in frame.known.overview.changed[:4]:
        terrain, reach = terrain_at(board, cell), max(lens.cell * 0.62, 10)
        ui.ring(lens.centre(cell), reach, DARK.warn, 2.5)
        words = {"floor": "now open", "water": "now water", "thorns": "now thorns"}
        text = words.get(terrain, f"now a {terrain}")
        if lens.cell < LEAST_NUMBER:
            tags.beside(text, cell, reach, DARK.warn, 11)
        elif lens.shows(cell):  # on the seam between two rows, where no number stands
            tags.at(text, lens.centre((cell[0], cell[1] - 0.5)), DARK.warn, min(lens.cell * 0.24, 11))


def _banner(frame: GridFrame, tags: Tags, lens: Lens, scene: GridScene, index: int) -> None:
    """What must be known to read the picture rightly."""
    text = ""
    if frame.known.overview.truth:
        text = "The true values"
    elif frame.picture.entrants[index].by_hand and frame.awaits_player and not scene.trail:
        text = "Your turn: walk with the arrow keys"
    elif scene.plans:
        text = "Given the rules"
    if text:
        bounds, rect = lens.bounds(scene.board), lens.rect
        if bounds.top - rect.top > 70:
            at = rect.centerx, bounds.top - 20
        elif bounds.left - rect.left > tags.canvas.width(text, 12, True) + 24:
            at = (rect.left + bounds.left) / 2, rect.top + 54
        elif frame.racing:
            at = bounds.right, bounds.bottom + 4
        else:
            return  # a lone robot's legend, cards and hints say the same
        tags.at(text, at, DARK.accent, 12)
