"""The result of long work is not lost because its file cannot be written: it goes to a spare place."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from sim.drafts import drafting
from sim.errors import InputError
from sim.files import explained, is_stream, replacing

Writer = Callable[[Path], object]
"""Writes a whole file at any path, as often as it is asked, or raises an InputError."""


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("giveway", appauthor=False)


def temporary_folder() -> Path:
    """For a home folder that cannot be written to, as on a lecture hall's machine."""
    return Path(tempfile.gettempdir()) / "Giveway"


def own_folders(name: str = "") -> tuple[Path, Path]:
    """Where Giveway keeps something of its own: the usual place, and the one to fall back on."""
    return data_folder() / name, temporary_folder() / name


def unused_name(folder: Path, stem: str, suffix: str, first: str = "") -> Path:
    """The first free name among stem + `first`, stem-2, stem-3 and so on."""
    names = (folder / f"{stem}{f'-{number}' if number > 1 else first}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_first(places: Iterable[Path], write: Writer) -> Path:
    """The one way to fall back: gives the first place that could be written, or raises the first fault."""
    faults = []
    for place in places:
        try:
            with explained("write", place):
                place.parent.mkdir(parents=True, exist_ok=True)
                write(place)
        except InputError as error:
            faults.append(error)
        else:
            return place
    raise faults[0]


def write_or_spare(path: Path, write: Writer) -> None:
    """If `path` fails, the InputError says why, and where the file is instead."""
    try:
        write(path)
    except InputError as error:
        beside = [path.parent] if os.path.isdir(path.parent) and not is_stream(path) else []  # noqa: PTH112
        stem, folders = f"{path.stem[:50]}-spare", [*beside, data_folder() / "spare", temporary_folder()]
        try:
            spare = write_first((unused_name(folder, stem, path.suffix, "-1") for folder in folders), write)
        except InputError:
            raise error from None
        raise InputError(f"{error} It was written to {spare} instead.") from error


def copy_of(source: Path) -> Writer:
    def write(path: Path) -> None:
        with replacing(path) as draft:
            shutil.copyfile(source, draft)

    return write


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For what can be made only once. It is copied from here, to its place or to a spare one."""
    with drafting(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(0o700)
        yield folder


class Deliveries:
    """Several outputs, of which one that fails costs no other. Leaving the block raises what went wrong."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._closed_pipe: BrokenPipeError | None = None

    def __enter__(self) -> "Deliveries":
        return self

    def write(self, path: Path, write: Writer) -> None:
        try:
            write_or_spare(path, write)
        except InputError as error:
            self.faults.append(str(error))
        except BrokenPipeError as error:
            self._closed_pipe = error

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.faults:
            others = [str(error)] if isinstance(error, InputError) else []
            raise InputError("\n".join([*others, *self.faults])) from error
        if self._closed_pipe and not error:
            raise self._closed_pipe
