"""A small JSON file that outlives the window. One that cannot be read is left alone, beside a new one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from sim import spares
from sim.errors import InputError
from sim.files import read_text, write_atomically

Stored = TypeVar("Stored")


class Remembered(Generic[Stored]):
    def __init__(self, name: str, kind: type[Stored]) -> None:
        self._name, self._kind = name, kind
        self._sound: list[Path] = []
        self.damaged: list[Path] = []

    def read(self) -> list[Stored]:
        """What each sound file holds, wherever it had to be written. The latest comes last."""
        self._sound, self.damaged, found = [], [], []
        for _, path in sorted(self._files()):
            try:
                found.append(msgspec.json.decode(read_text(path), type=self._kind))
                self._sound.append(path)
            except (InputError, msgspec.DecodeError, RecursionError):
                self.damaged.append(path)
        return found

    def write(self, content: Stored) -> None:
        """It replaces only a file that the latest `read` took in."""
        data = msgspec.json.format(msgspec.json.encode(content))
        spares.write_first(self._places(), partial(write_atomically, data=data))

    def _files(self) -> Iterator[tuple[int, Path]]:
        for folder in spares.own_folders():
            with suppress(OSError):
                for path in folder.glob(f"{self._name}*.json"):
                    if re.fullmatch(rf"{self._name}(-\d+)?", path.stem):
                        yield path.lstat().st_mtime_ns, path

    def _places(self) -> Iterator[Path]:
        for folder in spares.own_folders():
            yield from [path for path in self._sound if path.parent == folder][-1:]
            yield spares.unused_name(folder, self._name, ".json")
