"""Stars and personal bests, on disk. A file that cannot be read is left alone, and the next name is used."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.session import folders
from sim.errors import InputError
from sim.files import read_text, write_atomically


class Achieved(Struct, frozen=True, forbid_unknown_fields=True):
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    best: float | None = None

    def joined(self, other: "Achieved") -> "Achieved":
        bests = [best for best in (self.best, other.best) if best is not None]
        return Achieved(max(self.stars, other.stars), max(bests, default=None))


class Progress:
    def __init__(self) -> None:
        self.levels: dict[str, Achieved] = {}
        self.damaged: list[Path] = []
        self._read()

    def of(self, key: str) -> Achieved:
        return self.levels.get(key, Achieved())

    def add(self, key: str, achieved: Achieved) -> None:
        """If it cannot be saved, that is an InputError, and it still holds while the window is open."""
        self.levels[key] = self.of(key).joined(achieved)
        path = self._read()  # another window may have added to it
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make {path.parent}: {error.strerror}.") from error
        write_atomically(path, msgspec.json.format(msgspec.json.encode(self.levels)))

    def _read(self) -> Path:
        """Take in the first file that is sound, and give its name or else the first that is free."""
        self.damaged, numbers = [], count(2)
        path = folders.kept_folder().with_name("progress.json")
        while os.path.lexists(path):
            try:
                saved = msgspec.json.decode(read_text(path), type=dict[str, Achieved])
            except (InputError, msgspec.DecodeError):
                self.damaged.append(path)
                path = path.with_name(f"progress-{next(numbers)}.json")
            else:
                self.levels |= {key: self.of(key).joined(one) for key, one in saved.items()}
                break
        return path
