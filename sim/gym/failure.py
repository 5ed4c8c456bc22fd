"""What counts as a failure, from words such as "terminated, reward <= -100". They are never run as code."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from sim.errors import InputError
from sim.toml_structs import suggestion

USUAL = "cost > 0"
_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_CLAUSE = re.compile(
    rf"(?P<no>not )?(?P<size>abs ?\()? ?(?P<name>.+?)(?(size) ?\))"
    rf"( ?(?P<sign>{'|'.join(_COMPARISONS)}) ?(?P<limit>[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?))?",
    re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})


class Answer(NamedTuple):
    """To one step."""

    numbers: tuple[float, ...]
    reward: float
    terminated: bool
    truncated: bool
    info: Mapping[str, Any]


Test = Callable[[Answer], bool]


def failure_test(words: str, names: Sequence[str]) -> Test:
    """A comma is "and", which binds more tightly than "or"."""
    plain = " ".join(words.translate(_TYPOGRAPHY).split())
    ways = [
        [_clause(clause, names) for clause in re.split(r"(?i) ?,(?: and)? ?| and ", way)]
        for way in re.split("(?i),? or ", plain)
    ]
    return reduce(_either, [reduce(_both, way) for way in ways])


def _both(one: Test, other: Test) -> Test:
    return lambda answer: one(answer) and other(answer)


def _either(one: Test, other: Test) -> Test:
    return lambda answer: one(answer) or other(answer)


def _clause(words: str, names: Sequence[str]) -> Test:
    found = _CLAUSE.fullmatch(words)
    if not found or re.search("[<>=]", found["name"]):
        raise InputError(
            f"failure cannot hold {words[:40]!r}. Compare one name with one number, as in "
            '"terminated, reward <= -100" or "abs(angle) > 0.2 or cost > 0".'
        )
    read, wanted = _reader(found["name"], names), not found["no"]
    compare, limit = _COMPARISONS[found["sign"] or "!="], float(found["limit"] or 0)
    if found["size"]:
        return lambda answer: bool(compare(abs(read(answer)), limit)) == wanted
    return lambda answer: bool(compare(read(answer), limit)) == wanted


def _reader(name: str, names: Sequence[str]) -> Callable[[Answer], Any]:
    if entry := re.fullmatch(r"""info(?:\.|\[["']?)([^"'\]]+)["']?\]?""", name):
        return lambda answer: answer.info.get(entry[1], 0)
    readers: dict[str, Callable[[Answer], Any]] = {
        **{f"obs[{at}]": _number(at) for at in range(len(names))},
        **{one.lower(): _number(at) for at, one in enumerate(names)},
        **{one: operator.attrgetter(one) for one in ("terminated", "truncated", "reward")},
    }
    readers.setdefault("cost", lambda answer: answer.info.get("cost", 0))
    if name.lower() not in readers:
        known = ["terminated", "truncated", "reward", "cost", "info.NAME", *names[:20]]
        raise InputError(f"failure speaks of {name[:40]!r}, which is not known. {suggestion(name, known)}")
    return readers[name.lower()]


def _number(at: int) -> Callable[[Answer], float]:
    return lambda answer: answer.numbers[at]
