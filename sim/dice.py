"""A random generator whose whole state is one integer."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Self, TypeVar

from msgspec import Struct

Item = TypeVar("Item")


class Dice(Struct):
    """Knuth's 64-bit congruential generator.

    It fits in a snapshot, and unlike the methods of `random` and numpy it is sure to give the
    same draws in every release, which saved runs rely on.
    """

    state: int

    @classmethod
    def seeded(cls, *keys: int | str) -> Self:
        """An independent generator for each list of keys, such as ("traffic", seed, episode)."""
        digest = blake2b("/".join(map(str, keys)).encode(), digest_size=8).digest()
        return cls(int.from_bytes(digest))

    def random(self) -> float:
        """Uniform in [0, 1)."""
        self.state = state = (self.state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        return (state >> 11) * 2.0**-53

    def between(self, low: int, high: int) -> int:
        """Uniform, with both ends included."""
        return low + int(self.random() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def weighted(self, chances: Sequence[float]) -> int:
        """An index drawn with these chances, which sum to 1."""
        left = self.random()
        for index, chance in enumerate(chances):
            left -= chance
            if left < 0:
                return index
        return chances.index(max(chances))  # rounding left the sum just under the draw
