"""Where an agent has been: an even sample of all its observations, in bounded room."""

from array import array

from msgspec import Struct

from sim.arrays import Array, np
from sim.counts import Count

MOST_ROWS, MOST_NUMBERS = 8000, 64_000


class Visits(Struct):
    packed: bytearray = bytearray()
    every: Count = 1
    """One observation in so many is kept."""
    seen: Count = 0

    def add(self, numbers: tuple[float, ...]) -> None:
        if not self.seen % self.every:
            self.packed += array("f", numbers)
            if len(self.packed) > 4 * min(MOST_ROWS * len(numbers), MOST_NUMBERS):
                self.packed, self.every = bytearray(self.table(len(numbers))[::2].tobytes()), 2 * self.every
        self.seen += 1

    def table(self, width: int) -> Array:
        return np.frombuffer(bytes(self.packed), "f4").reshape(-1, width)
