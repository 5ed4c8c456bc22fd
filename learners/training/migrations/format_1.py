"""Bring a run of format 1 up to format 2."""

import zlib
from collections.abc import Callable
from typing import Any

from learners.crossing.foresight.upgrade import foresight_from_format_1
from learners.maze.upgrade import scout_from_format_1
from learners.training.history import BLOCK, COLUMNS
from learners.training.worlds import TASKS

Fields = dict[str, Any]
LEARNERS: dict[str, Callable[[Fields], Fields]] = {
    "foresight": foresight_from_format_1,
    "scout": scout_from_format_1,
}
"""By name, for each learner whose saved fields have changed: from the old ones to today's."""


_ROW_1 = [("outcome", "u1"), ("steps", "<u4"), ("vetoes", "<u2")]
_FIRST_OUTCOME_1 = {"crossing": 0, "maze": 3}
"""Format 1 numbered the outcomes of both worlds together: goal, crash, stall, exit, dead end, lost."""
_LAST_REWARD_1, _STEP_REWARD_1 = (100, -100, -2, 1, 0, 0), (-2, -2, -2, 0, 0, 0)


def upgrade(saved: Fields) -> None:
    world = saved["state"]["scenario"]["world"]
    for state in saved["state"], *saved["snapshots"]:
        _upgrade_state(state)
    for history in saved["histories"]:
        blocks = (
            zlib.decompressobj().decompress(block, 7 * BLOCK + 1) for block in history.get("blocks", ())
        )
        history["blocks"] = [zlib.compress(_widened(block, world), 1) for block in blocks]
        history["packed"] = _widened(history["packed"], world)
        history["outcomes"] = TASKS[world].history().outcomes


def _widened(rows: bytes, world: str) -> bytes:
    """With each episode's return and failures, which in format 1 followed from how it ended."""
    import numpy as np

    old = np.frombuffer(rows, _ROW_1)
    new, outcomes = np.zeros(len(old), COLUMNS), old["outcome"]
    new["outcome"], new["steps"], new["vetoes"] = (
        outcomes - _FIRST_OUTCOME_1[world],
        old["steps"],
        old["vetoes"],
    )
    each_step, last = (
        np.take(rewards, outcomes, mode="clip") for rewards in (_STEP_REWARD_1, _LAST_REWARD_1)
    )
    new["return"], new["failures"] = last + each_step * (old["steps"] - 1.0), new["outcome"] == 1
    return new.tobytes()


def _upgrade_state(state: Fields) -> None:
    for entrant in state["entrants"]:
        loop = entrant["loop"]
        for role, part in loop.items():
            if isinstance(part, dict) and part.get("name") in LEARNERS:
                loop[role] = LEARNERS[part["name"]](part)
