"""The order in which text is shown when some of it runs from right to left, which SDL_ttf leaves to us.

These are the implicit rules of Unicode's bidirectional algorithm, without its explicit embeddings.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional, category

Item = TypeVar("Item")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ",", "ES": ",", "ET": "%"}


def right_to_left(text: str) -> bool:
    """As its first letter runs."""
    return next((kind for kind in map(_kind, text) if kind in "LR"), "L") == "R"


def levels(characters: str) -> list[int]:
    """How deep each lies in changes of direction. An odd level runs from right to left."""
    base = "R" if right_to_left(characters) else "L"
    kinds = base + "".join(map(_kind, characters)) + base
    kinds = re.sub("%*1(?:,?1)*%*", lambda number: "1" * len(number[0]), kinds)
    kinds = re.sub("L[^R]*", lambda stretch: stretch[0].replace("1", "L"), kinds)

    def between(gap: re.Match[str]) -> str:
        before, after = (gap.string[at].replace("1", "R") for at in (gap.start() - 1, gap.end()))
        return (before if before == after else base) * len(gap[0])

    resolved, opened = list(re.sub("[^LR1]+", between, kinds)[1:-1]), []
    for at, character in enumerate(characters):
        if category(character) == "Ps":
            opened.append(at)
        elif category(character) == "Pe" and opened:
            resolved[at] = resolved[opened.pop()]  # brackets stay a pair
    return [{"L": 2 * (base == "R"), "R": 1, "1": 2}[kind] for kind in resolved]


def as_shown(items: Sequence[tuple[int, Item]]) -> list[Item]:
    """From levels and items in reading order, the items from left to right."""
    for level in (2, 1):
        stretches = groupby(items, key=lambda item: item[0] >= level)
        items = [item for turned, stretch in stretches for item in list(stretch)[:: -1 if turned else 1]]
    return [item for _, item in items]


def _kind(character: str) -> str:
    return _KINDS.get(bidirectional(character), " ")
