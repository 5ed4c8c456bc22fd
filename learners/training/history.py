"""How each episode went, in seven bytes an episode."""

import struct
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

Outcome = Literal["goal", "crash", "stall", "exit", "dead_end", "lost"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
"""Saved files hold indices into this, so it only ever grows at its end."""
COLUMNS = [("outcome", "u1"), ("steps", "<u4"), ("vetoes", "<u2")]
"""The layout of `History.packed`, as a numpy dtype."""
_ROW = struct.Struct("<BIH")


class Episode(NamedTuple):
    outcome: Outcome
    steps: int
    vetoes: int


class History(Struct):
    packed: bytearray = bytearray()

    def __len__(self) -> int:
        return len(self.packed) // _ROW.size

    def __getitem__(self, episode: int) -> Episode:
        outcome, steps, vetoes = _ROW.unpack_from(self.packed, range(len(self))[episode] * _ROW.size)
        return Episode(OUTCOMES[outcome], steps, vetoes)

    def __iter__(self) -> Iterator[Episode]:
        return (self[episode] for episode in range(len(self)))

    def append(self, outcome: Outcome, steps: int, vetoes: int) -> None:
        self.packed += _ROW.pack(OUTCOMES.index(outcome), steps, vetoes)

    def truncate(self, episodes: int) -> None:
        del self.packed[episodes * _ROW.size :]
