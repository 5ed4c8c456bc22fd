"""Bring a state of format 1 up to today's. It is plain dictionaries and lists, as the file holds it."""

from collections.abc import Callable
from typing import Any

from learners.maze.upgrade import scout_from_format_1

Fields = dict[str, Any]
LEARNERS: dict[str, Callable[[Fields], Fields]] = {"scout": scout_from_format_1}
"""By name, for each learner whose saved fields have changed: from the old ones to today's."""


def from_format_1(state: Fields) -> Fields:
    for entrant in state["entrants"]:
        loop = entrant["loop"]
        for role, part in loop.items():
            if isinstance(part, dict) and part.get("name") in LEARNERS:
                loop[role] = LEARNERS[part["name"]](part)
    return state
