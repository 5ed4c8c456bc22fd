"""The grid in plain words. Sentences are built from a record, and never redo a learner's rule."""

import math
from functools import lru_cache

from game.session.grid.picture import GridScene, Scale
from game.window.panels.supervisor import veto_sentence
from game.window.ui.words import NEARLY_NOTHING, exact, figure, operand, reward_text
from learners.general.tabular import Lesson
from learners.grid.planners import Sweep
from learners.training.grid.loop import MoveRecord, SweepRecord
from sim.cells import Cell
from sim.grid.observation import DIRECTIONS

ARROWS = "↑→↓←"


@lru_cache(maxsize=4096)
def value_text(value: float, scale: Scale, short: bool = False) -> str:
    """For a cell. With `short`, for a quarter of a small one."""
    digits = 0 if abs(value) >= 9.95 else 1 if scale.high - scale.low > 4 or abs(value) >= 1.995 else 2
    if not value or not abs(value) < 1e4:
        return figure(value, 0) if abs(value) < 1e4 or math.isinf(value) else f"{figure(value / 1000, 0)}k"
    text = f"{value:.{digits}f}".replace("-", "−")
    if not round(value, digits):
        return NEARLY_NOTHING
    return text.replace("0.", ".", 1) if short and abs(value) < 0.95 else text


def place(cell: Cell) -> str:
    return f"column {cell[0]}, row {cell[1]}"


def what_happened(record: MoveRecord) -> str:
    move, you = record.move, record.by_hand
    parts = [f"{'You' if you else 'It'} moved {DIRECTIONS[record.experience.action]}"]
    if record.proposal.explored and not record.vetoed:
        parts[0] += " at random"
    if record.slipped:
        parts.append(f"slipped {DIRECTIONS[move.direction]}")
    if move.blown:
        parts.append(f"drifted {'up' if move.blown > 0 else 'down'} with the wind")
    if move.failed:
        parts.append("fell")
    elif record.outcome == "goal":
        parts.append("reached the goal")
    elif move.landed == record.cell:
        parts.append("got nowhere")
    stalled = " Time is up: a stall." * (record.outcome == "stall")
    return f"{', '.join(parts)} and {'were' if you else 'was'} paid {reward_text(move.reward)}.{stalled}"


def sweep_sentence(sweep: Sweep) -> str:
    did = {
        "value-iteration": "gave every cell the value of its best move",
        "evaluation": "valued every cell under the present policy",
        "improvement": "turned every arrow to the best move",
    }
    end = " The plan is finished." if sweep.settled else ""
    return f"It is given the rules. Sweep {sweep.number:,} {did[sweep.rule]}.{end}"


def sentence(scene: GridScene) -> str:
    """The latest step, with its update in one line."""
    record = scene.latest
    if isinstance(record, SweepRecord):
        sweep = record.sweep
        change = f"went from {figure(sweep.before)} to {figure(sweep.after)}"
        if scene.backup and sweep.rule != "evaluation":
            target = f"{figure(scene.backup.reward)} + {exact(sweep.gamma)} × {operand(scene.backup.future)}"
            change = f"is now worth r + γ V(s′) = {target} = {figure(sweep.after)}"
        return f"{sweep_sentence(sweep)} The cell in gold {change}."
    if record is None:
        return "It is given the rules, and plans before it moves." if scene.plans else ""
    if veto := veto_sentence(record):
        return veto
    if not isinstance(record.lesson, Lesson) or record.lesson.rule == "monte-carlo":
        return what_happened(record) + " It is given the rules, and follows its plan." * scene.plans
    update = record.lesson.update
    old, target = (
        figure(update.before),
        f"{exact(update.reward)} + {exact(update.gamma)} × {operand(update.future)}",
    )
    rule = f"{old} + {exact(update.alpha)} × ({target} − {operand(update.before)})"
    return f"{what_happened(record)} That move's value: Q ← {rule} = {figure(update.after)}"
