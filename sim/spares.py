"""The result of long work is not lost because its file cannot be written: it goes to a spare place."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from sim.drafts import drafting
from sim.errors import InputError
from sim.files import is_stream, replacing

Writer = Callable[[Path], object]
"""Writes a whole file at any path, as often as it is asked, or raises an InputError."""


def last_spare_folder() -> Path:
    """For a home folder that cannot be written to, as on a lecture hall's machine."""
    return Path(tempfile.gettempdir()) / "Giveway"


def spare_folders() -> list[Path]:
    from platformdirs import user_data_path

    return [user_data_path("giveway", appauthor=False) / "spare", last_spare_folder()]


def write_or_spare(path: Path, write: Writer) -> None:
    """If `path` fails, the InputError says why, and where the file is instead."""
    try:
        write(path)
    except InputError as error:
        for folder in [*([] if is_stream(path) else [path.parent]), *spare_folders()]:
            with suppress(InputError, OSError):
                if folder != path.parent:
                    folder.mkdir(parents=True, exist_ok=True)
                names = (folder / f"{path.stem[:50]}-spare-{number}{path.suffix}" for number in count(1))
                write(spare := next(name for name in names if not name.exists()))
                break
        else:
            raise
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
