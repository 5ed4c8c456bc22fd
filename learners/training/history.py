"""How each episode went, in seven bytes an episode or fewer."""

import struct
import zlib
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

Outcome = Literal["goal", "crash", "stall", "exit", "dead_end", "lost"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
"""Saved files hold indices into this, so it only ever grows at its end."""
COLUMNS = [("outcome", "u1"), ("steps", "<u4"), ("vetoes", "<u2")]
"""The layout of `History.rows`, as a numpy dtype."""
BLOCK = 4096
"""Episodes in a block. Saved files rely on it."""
_ROW = struct.Struct("<BIH")


Ending = tuple[Outcome, int, int]
"""An episode as a plain tuple, which is quicker to make."""


class Episode(NamedTuple):
    outcome: Outcome
    steps: int
    vetoes: int


class History(Struct):
    packed: bytearray = bytearray()
    """The latest episodes."""
    blocks: list[bytes] = []
    """The earlier ones, compressed: a small maze makes hundreds of millions in an hour of fast-forward."""

    def __len__(self) -> int:
        return len(self.blocks) * BLOCK + len(self.packed) // _ROW.size

    def __getitem__(self, episode: int) -> Episode:
        block, row = divmod(range(len(self))[episode], BLOCK)
        outcome, steps, vetoes = _ROW.unpack_from(self._block(block), row * _ROW.size)
        return Episode(OUTCOMES[outcome], steps, vetoes)

    def __iter__(self) -> Iterator[Episode]:
        return (self[episode] for episode in range(len(self)))

    def rows(self, first: int = 0, last: int | None = None) -> bytes:
        """These episodes, laid out as COLUMNS."""
        last = len(self) if last is None else last
        return b"".join(
            self._block(start // BLOCK)[max(first - start, 0) * _ROW.size : (last - start) * _ROW.size]
            for start in range(first - first % BLOCK, last, BLOCK)
        )

    def append(self, outcome: Outcome, steps: int, vetoes: int) -> None:
        self.packed += _ROW.pack(OUTCOMES.index(outcome), steps, vetoes)
        if len(self.packed) == BLOCK * _ROW.size:
            self.blocks.append(zlib.compress(self.packed, 3))
            self.packed.clear()

    def copy(self) -> "History":
        return History(self.packed.copy(), self.blocks.copy())

    def is_sound(self, outcomes: Collection[Outcome]) -> bool:
        """Whether every block is whole, and every episode ended in one of these ways."""
        known, whole = bytes(map(OUTCOMES.index, outcomes)), BLOCK * _ROW.size
        try:
            blocks = (zlib.decompressobj().decompress(block, whole + 1) for block in self.blocks)
            if any(len(rows) != whole or rows[:: _ROW.size].strip(known) for rows in blocks):
                return False
        except zlib.error:
            return False
        rest = self.packed
        return len(rest) < whole and not len(rest) % _ROW.size and not rest[:: _ROW.size].strip(known)

    def truncate(self, episodes: int) -> None:
        if episodes < len(self):
            self.packed = bytearray(self.rows(episodes - episodes % BLOCK, episodes))
            del self.blocks[episodes // BLOCK :]

    def _block(self, number: int) -> bytes | bytearray:
        return _unpacked(self.blocks[number]) if number < len(self.blocks) else self.packed


@lru_cache(maxsize=256)
def _unpacked(block: bytes) -> bytes:
    return zlib.decompress(block)
