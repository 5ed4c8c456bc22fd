"""Stars and personal bests, on disk. The best that any of their files holds is what counts."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.session.storage.remembered import Remembered


class Achieved(Struct, frozen=True, forbid_unknown_fields=True):
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    best: float | None = None

    def joined(self, other: "Achieved") -> "Achieved":
        bests = [best for best in (self.best, other.best) if best is not None]
        return Achieved(max(self.stars, other.stars), max(bests, default=None))


class StarsWon:
    def __init__(self) -> None:
        self.levels: dict[str, Achieved] = {}
        self._file = Remembered("progress", dict[str, Achieved])
        self._read()

    @property
    def damaged(self) -> list[Path]:
        return self._file.damaged

    def of(self, key: str) -> Achieved:
        return self.levels.get(key, Achieved())

    def add(self, key: str, achieved: Achieved) -> None:
        """If it cannot be saved, that is an InputError, and it still holds while the window is open."""
        self.levels[key] = self.of(key).joined(achieved)
        self._read()  # another window may have added to it
        self._file.write(self.levels)

    def _read(self) -> None:
        for saved in self._file.read():
            self.levels |= {key: self.of(key).joined(one) for key, one in saved.items()}
