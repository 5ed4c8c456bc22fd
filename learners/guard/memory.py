"""The moves that the guard has seen, and what came of them, in bounded room."""

from array import array
from collections.abc import Iterable

from msgspec import Struct

from sim.dice import Dice

PackedState = bytes
"""Its numbers in single precision: small, quick to look up, and an array's row as it stands."""
NUMBER_BYTES = 4
MOST_SEQUELS = 8


def packed(numbers: Iterable[float]) -> PackedState:
    return array("f", numbers).tobytes()


class Tries(Struct, array_like=True):
    """All tries of one action in one state."""

    landed: PackedState
    """Where the latest try ended."""
    legal: tuple[int, ...] | None
    """The actions that the state offered, unless it offered all."""
    tries: int = 0
    failures: int = 0
    finishes: int = 0
    """Tries that ended the episode well."""
    sequels: dict[PackedState, int] = {}
    """The first few states that the other tries led to, and how often."""

    def add(self, later: "Tries") -> None:
        self.landed, self.legal = later.landed, later.legal
        self.tries += later.tries
        self.failures += later.failures
        self.finishes += later.finishes
        for state, count in later.sequels.items():
            if state in self.sequels or len(self.sequels) < MOST_SEQUELS:
                self.sequels[state] = self.sequels.get(state, 0) + count

    @property
    def varies(self) -> bool:
        return len(self.sequels) + bool(self.failures) + bool(self.finishes) > 1


Moves = dict[tuple[PackedState, int], Tries]


def remember(moves: Moves, state: PackedState, action: int, move: Tries) -> None:
    if (known := moves.setdefault((state, action), move)) is not move:
        known.add(move)


def thinned(moves: Moves, room: int, dice: Dice) -> Moves:
    """The latest failures get up to half the room. The rest is raffled, with better odds for common moves."""
    if len(moves) <= room:
        return moves
    failed = set([pair for pair, move in moves.items() if move.failures][-(room // 2) :])
    ranked = sorted(moves, key=lambda pair: (pair in failed, dice.random() * moves[pair].tries))
    kept = set(ranked[-room:])
    return {pair: move for pair, move in moves.items() if pair in kept}


def states_repeat(moves: Moves) -> bool:
    """They do on a board, and do not where the numbers are measurements."""
    return 10 * sum(move.tries > 1 for move in moves.values()) > len(moves)
