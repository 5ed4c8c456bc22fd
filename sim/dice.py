"""A random generator whose whole state is one integer."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from math import cos, log, sqrt, tau
from typing import Self, TypeVar

from msgspec import Struct

from sim.arrays import Array, np

Item = TypeVar("Item")

_TIMES, _PLUS, _BITS = 6364136223846793005, 1442695040888963407, 2**64 - 1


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
        self.state = state = (self.state * _TIMES + _PLUS) & _BITS
        return (state >> 11) * 2.0**-53

    def between(self, low: int, high: int) -> int:
        """Uniform, with both ends included."""
        return low + int(self.random() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def normal(self) -> float:
        """With mean 0 and spread 1 (Box and Muller)."""
        return sqrt(-2 * log(1 - self.random())) * cos(tau * self.random())

    def randoms(self, count: int) -> Array:
        """What so many calls of `random` would give, but far sooner."""
        times, plus = _leaps(count)
        states = times * self.state + plus  # unsigned integers wrap round, as the generator does
        self.state = int(states[-1])
        drawn: Array = (states[1:] >> 11) * 2.0**-53
        return drawn

    def indices(self, size: int, count: int) -> Array:
        """What so many calls of `pick(range(size))` would give."""
        return (self.randoms(count) * size).astype(int)

    def weighted(self, chances: Sequence[float]) -> int:
        """An index drawn with these chances, which sum to 1."""
        left = self.random()
        for index, chance in enumerate(chances):
            left -= chance
            if left < 0:
                return index
        return chances.index(max(chances))  # rounding left the sum just under the draw


@lru_cache(maxsize=8)
def _leaps(count: int) -> tuple[Array, Array]:
    """Two arrays: after n draws, a state has become `times[n] * state + plus[n]`."""
    times, plus = [1], [0]
    for _ in range(count):
        times.append(times[-1] * _TIMES & _BITS)
        plus.append((plus[-1] * _TIMES + _PLUS) & _BITS)
    return np.array(times, np.uint64), np.array(plus, np.uint64)
