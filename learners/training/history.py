"""How each episode went, in 17 bytes an episode or, once compressed, far fewer."""

import struct
import zlib
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from msgspec import Struct

from sim.arrays import np

if TYPE_CHECKING:
    from numpy.typing import NDArray

OutcomeKind = Literal["success", "failure", "timeout"]
KINDS: tuple[OutcomeKind, ...] = get_args(OutcomeKind)
COLUMNS = [("outcome", "u1"), ("steps", "<u4"), ("vetoes", "<u2"), ("return", "<f8"), ("failures", "<u2")]
"""The layout of `History.rows`, as a numpy dtype."""
BLOCK = 4096
"""Episodes in a block. Saved files rely on it."""
_ROW = struct.Struct("<BIHdH")

Ending = tuple[str, int, int, float, int]
"""An episode as a plain tuple, which is quicker to make."""


class Episode(NamedTuple):
    outcome: str
    steps: int
    vetoes: int
    total_reward: float
    """Its return: the plain sum of its rewards."""
    failures: int


class Totals(NamedTuple):
    """Over a stretch of episodes."""

    ended: dict[OutcomeKind, int]
    steps: float | None
    """The mean of those that succeeded."""
    vetoes: int
    total_reward: float | None
    """The mean."""
    failures: int

    def share(self, kind: OutcomeKind) -> float | None:
        episodes = sum(self.ended.values())
        return self.ended[kind] / episodes if episodes else None


class History(Struct, dict=True):
    outcomes: dict[str, OutcomeKind]
    """The ways in which an episode can end. A row holds an index into these."""
    packed: bytearray = bytearray()
    """The latest episodes."""
    blocks: list[bytes] = []
    """The earlier ones, compressed: a small world makes hundreds of millions in an hour of fast-forward."""

    def __len__(self) -> int:
        return len(self.blocks) * BLOCK + len(self.packed) // _ROW.size

    def __getitem__(self, episode: int) -> Episode:
        block, row = divmod(range(len(self))[episode], BLOCK)
        outcome, *numbers = _ROW.unpack_from(self._block(block), row * _ROW.size)
        return Episode(self._names[outcome], *numbers)

    def __iter__(self) -> Iterator[Episode]:
        return (self[episode] for episode in range(len(self)))

    def rows(self, first: int = 0, last: int | None = None) -> bytes:
        """These episodes, laid out as COLUMNS."""
        last = len(self) if last is None else last
        return b"".join(
            self._block(start // BLOCK)[max(first - start, 0) * _ROW.size : (last - start) * _ROW.size]
            for start in range(first - first % BLOCK, last, BLOCK)
        )

    def table(self, first: int = 0, last: int | None = None) -> "NDArray[Any]":
        return np.frombuffer(self.rows(first, last), COLUMNS)

    def ended_in(self, table: "NDArray[Any]", *kinds: OutcomeKind) -> "NDArray[Any]":
        """For each of these rows, whether its outcome is of one of these kinds."""
        return np.array([kind in kinds for kind in self.outcomes.values()]).take(table["outcome"])

    def totals(self, first: int = 0) -> Totals:
        table = self.table(first)
        succeeded = table[self.ended_in(table, "success")]
        return Totals(
            {kind: int(self.ended_in(table, kind).sum()) for kind in KINDS},
            float(succeeded["steps"].mean()) if len(succeeded) else None,
            int(table["vetoes"].sum()),
            float(table["return"].mean()) if len(table) else None,
            int(table["failures"].sum()),
        )

    def append(self, outcome: str, steps: int, vetoes: int, total_reward: float, failures: int) -> None:
        self.packed += _ROW.pack(self._names.index(outcome), steps, vetoes, total_reward, failures)
        if len(self.packed) == BLOCK * _ROW.size:
            self.blocks.append(zlib.compress(self.packed, 4))
            self.packed.clear()

    def copy(self) -> "History":
        return History(self.outcomes, self.packed.copy(), self.blocks.copy())

    def is_sound(self) -> bool:
        """Whether every block is whole, and every episode ended in a known way."""
        known, whole = bytes(range(len(self.outcomes))), BLOCK * _ROW.size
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

    @cached_property
    def _names(self) -> list[str]:
        return list(self.outcomes)

    def _block(self, number: int) -> bytes | bytearray:
        return _unpacked(self.blocks[number]) if number < len(self.blocks) else self.packed


@lru_cache(maxsize=256)
def _unpacked(block: bytes) -> bytes:
    return zlib.decompress(block)
