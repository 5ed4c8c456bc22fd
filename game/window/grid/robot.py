"""The robot in motion, and the rewards that float up where it is paid."""

import math
from typing import NamedTuple

from game.session.grid.picture import Footstep, GridScene
from game.window.board.camera import Lens
from game.window.grid.tiles import LEAST_NUMBER
from game.window.ui.canvas import Canvas, Point
from game.window.ui.fading import fading_tag
from game.window.ui.ramps import INK, PAPER
from game.window.ui.words import reward_text
from learners.training.grid.loop import MoveRecord
from sim.grid.board import STEPS, Board
from sprites.theme import DARK, Colour

STEP_SECONDS, FALL_SECONDS = 0.24, 0.5
FLOATS_FOR_STEPS = 3


class Pose(NamedTuple):
    at: Point
    """In cells."""
    size: float = 1
    turn: int = 0
    landed: bool = True


def move_seconds(record: MoveRecord) -> float:
    return STEP_SECONDS + FALL_SECONDS * _falls(record)


def pose_of(scene: GridScene, record: object, walked: float) -> Pose:
    if not isinstance(record, MoveRecord):
        return Pose(scene.cell)
    (x, y), move = record.cell, record.move
    stride = walked * move_seconds(record) / STEP_SECONDS
    if stride < 1:
        eased, arc = stride * stride * (3 - 2 * stride), math.sin(math.pi * stride)
        # It leans the way that it meant to go, which shows a wall, a slip or the wind for what it is.
        across, down = STEPS[record.experience.action]
        lean = 0.25 * arc * (move.landed != (x + across, y + down))
        at = x + (move.landed[0] - x) * eased + across * lean, y + (move.landed[1] - y) * eased + down * lean
        return Pose((at[0], at[1] - 0.07 * arc), turn=round(2 * arc) * 10 * record.slipped, landed=False)
    if _falls(record) and (walked < 1 or record.outcome):
        fallen = round((stride - 1) * STEP_SECONDS / FALL_SECONDS * 12) / 12
        return Pose((move.landed[0], move.landed[1] + 0.15 * fallen), 1 - 0.65 * fallen, round(150 * fallen))
    return Pose(move.landed if record.outcome else scene.cell)


def draw_robot(canvas: Canvas, lens: Lens, pose: Pose, colour: Colour) -> None:
    size, at = max(lens.cell * 0.66, 15) * pose.size, lens.centre(pose.at)
    canvas.disc((at[0], at[1] + size * 0.04), size * 0.6, PAPER, 0.9)
    canvas.sprite("robot", at, size, colour, pose.turn)


def draw_rewards(canvas: Canvas, lens: Lens, board: Board, paid: list[tuple[Footstep, float]]) -> None:
    """Each with its age in steps. The usual cost of a step is quiet, so that anything else stands out."""
    for (_, landed, reward), age in paid:
        usual = reward == board.step
        life = age / (1.5 if usual else FLOATS_FOR_STEPS)
        if life >= 1 or (usual and (not reward or lens.cell < LEAST_NUMBER)) or not lens.shows(landed):
            continue
        x, y = lens.centre(landed)
        size = min(max(lens.cell * (0.2 if usual else 0.32), 10 if usual else 13), 14 if usual else 24)
        wide, high = canvas.tag_rect(reward_text(reward), (0, 0), size).size
        clear, rise = max(lens.cell * 0.36, 9), max(lens.cell, 30) * 0.3
        at = x + lens.cell * 0.3 * usual, y - clear - high / 2 - rise * life
        if y - clear - high < lens.room.top:  # no room over the robot's head
            side = 1 if x + clear + wide < lens.room.right else -1
            at = x + side * (clear + wide / 2), y - rise * life
        fill = INK if usual else DARK.good if reward > board.step else DARK.bad
        fading_tag(
            canvas, reward_text(reward), at, fill, PAPER if usual else INK, size, lens.room, 1 - life**2
        )


def _falls(record: MoveRecord) -> bool:
    move = record.move
    return move.failed and (move.outcome is not None or move.after.cell != move.landed)
