"""What somebody's own class returns, checked and made plain."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral
from reprlib import repr as short_repr
from typing import Any, NamedTuple

from msgspec import Struct

from sim.arrays import np
from sim.errors import InputError
from sim.words import counted

LONGEST_REASON = 200
"""In characters: what the window has room for."""


class StatedReason(Struct, frozen=True, gc=False):
    """The evidence of a user's supervisor: its own words."""

    text: str


class Ruling(NamedTuple):
    action: int
    reason: StatedReason | None
    certainties: tuple[float, ...] | None


def choice(method: str, answer: object, actions: Sequence[int], words: str = "one of view.actions") -> int:
    if isinstance(answer, bool) or not isinstance(answer, Integral) or answer not in actions:
        raise InputError(f"{method} returned {short_repr(answer)}. Return {words}: {list(actions)}.")
    return int(answer)


def prediction(answer: Any, action_count: int) -> int:
    """Stable-Baselines3 gives a pair, with the action first and in an array."""
    action = answer[0] if isinstance(answer, tuple) and len(answer) == 2 else answer
    if hasattr(action, "reshape") and len(action.reshape(-1)) == 1:
        action = action.item()
    return choice("predict", action, range(action_count), "an action of the environment")


def controls(method: str, answer: Any, count: int) -> tuple[float, ...]:
    """Stable-Baselines3 gives a pair here too."""
    paired = method == "predict" and isinstance(answer, tuple) and len(answer) == 2 and answer[1] is None
    try:
        settings = tuple(np.asarray(answer[0] if paired else answer, float).ravel().tolist())
    except (TypeError, ValueError):
        settings = ()
    if len(settings) != count or not all(map(isfinite, settings)):
        raise InputError(f"{method} returned {short_repr(answer)}. Return {counted(count, 'finite number')}.")
    return settings


def values(answer: object, actions: Sequence[int]) -> tuple[float, ...] | None:
    return _numbers("show_values returned", answer, actions)


def ruling(answer: object, actions: Sequence[int]) -> Ruling:
    """From `action`, `(action, reason)` or `(action, reason, certainties)`."""
    given = answer if isinstance(answer, tuple) and len(answer) in (2, 3) else (answer,)
    action, reason, numbers = (*given, None, None)[:3]
    if not isinstance(reason, str | None):
        raise InputError(
            f"review gave the reason {short_repr(reason)}. Return action, reason, certainties, "
            "with text or None as the reason."
        )
    certainties = _numbers("review gave the certainties", numbers, actions)
    if certainties and not 0 <= min(certainties) <= max(certainties) <= 1:
        raise InputError(f"review gave the certainties {short_repr(numbers)}. Keep each from 0 to 1.")
    text = " ".join((reason or "").split())
    text = text if len(text) <= LONGEST_REASON else f"{text[: LONGEST_REASON - 1]}…"
    return Ruling(choice("review", action, actions), StatedReason(text) if text else None, certainties)


def _numbers(gave: str, answer: Any, actions: Sequence[int]) -> tuple[float, ...] | None:
    """One for each action, from a sequence in their order or from a dictionary."""
    if answer is None:
        return None
    try:
        listed = [answer[one] for one in actions] if isinstance(answer, Mapping) else answer
        numbers = tuple(map(float, listed))
    except (KeyError, TypeError, ValueError):
        numbers = ()
    if len(numbers) != len(actions) or not all(map(isfinite, numbers)):
        raise InputError(
            f"{gave} {short_repr(answer)}. Give a finite number for each of {list(actions)}, or None."
        )
    return numbers
