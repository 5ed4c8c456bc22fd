"""Read and write users' files: within a size limit, all or nothing, and with errors that say what to do."""

import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from sim.drafts import drafting
from sim.errors import InputError

MOST_TEXT_BYTES = 16_000_000
MOST_LINES = 200_000
SAVED_RUN_SIGNATURE = b"Giveway saved run, format "
"""How a saved run begins. It is here so that the readers of other files can tell one too."""
HELD_SECONDS = 2.0
"""On Windows a virus scanner or OneDrive holds a file for a moment. We wait this long for it."""
Returned = TypeVar("Returned")

_MENDS = {
    errno.ENOENT: "Check the name and the folder.",
    errno.ENOTDIR: "Check the name and the folder.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EACCES: "Check its permissions and its folder's, and that no other program has it open.",
    errno.EROFS: "Choose another folder.",
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


def read_bytes(path: Path, most: int) -> bytes:
    with explained("read", path), _patiently(lambda: path.open("rb")) as file:
        # A pipe has no size to ask for, so the read is bounded too.
        if os.fstat(file.fileno()).st_size <= most and len(data := file.read(most + 1)) <= most:
            return data
    raise InputError(f"{path} is over the limit of {most / 1e6:g} MB. Check that it is the file you meant.")


def read_start(path: Path, most: int) -> bytes:
    """Empty where it cannot be read, and for a pipe, which a look would use up."""
    with suppress(OSError):
        if path.is_file():
            with _patiently(lambda: path.open("rb")) as file:
                return file.read(most)
    return b""


def read_text(path: Path, most: int = MOST_TEXT_BYTES) -> str:
    """UTF-8, with or without a byte-order mark."""
    try:
        return tidied(read_bytes(path, most).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: Line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def decoded(data: bytes) -> str:
    """A scenario or a drawing. Bytes that are not UTF-8 do no harm in a title or a comment."""
    text = tidied(data.decode("utf-8-sig", errors="replace"))
    if not text.strip():
        raise InputError("It is empty. Draw a maze in it, or write a scenario.")
    if text.count("\n") > MOST_LINES:
        raise InputError(
            f"It is over the limit of {MOST_LINES:,} lines. Check that it is the file you meant."
        )
    return text


def tidied(text: str) -> str:
    """With Unix line ends, and without the no-break spaces that come along from a web page."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        _patiently(partial(draft.write_bytes, data))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to write, with the same suffix, that takes the place of `path` if all goes well.

    A link is followed, and permissions are kept. A device or a pipe is sent the finished bytes.
    """
    with explained("write", path), _draft(path) as draft:
        yield draft
        if is_stream(path):
            with draft.open("rb") as source, _open_stream(path) as stream:
                shutil.copyfileobj(source, stream)
            return
        with _patiently(partial(draft.open, "r+b")) as file:
            os.fsync(file.fileno())  # some disks only now say that they are full
        if path.exists():
            shutil.copymode(path, draft)
        _patiently(partial(draft.replace, os.path.realpath(path)))


def check_writable(path: Path) -> None:
    """Refuse now what `replacing` would refuse after the work is done. It leaves nothing behind."""
    with explained("write", path), _draft(path):
        if path.exists() and not is_stream(path):
            _patiently(partial(path.open, "r+b")).close()  # Windows refuses while Excel has it open


def _patiently(action: Callable[[], Returned]) -> Returned:
    """Try again for as long as another program may be holding the file."""
    with suppress(PermissionError):
        return action()
    import tenacity  # late, since it is seldom needed

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        wait=tenacity.wait_exponential(0.01, max=0.2),
        stop=tenacity.stop_after_delay(HELD_SECONDS),
        reraise=True,
    )(action)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        # Renaming over a file needs no permission to write to it, so a read-only one would be lost.
        if not os.access(path, os.W_OK) and _standard_stream(path) is None:
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name, or allow writing.")
    private = is_stream(path)
    folder = Path(tempfile.gettempdir()) if private else Path(os.path.realpath(path)).parent
    with drafting(folder, path.suffix) as draft:
        draft.touch(0o600 if private or path.exists() else 0o666, exist_ok=False)
        yield draft


def is_stream(path: Path) -> bool:
    """A device, a pipe or our own output: it is written to, and never replaced."""
    return path.exists() and (not (path.is_file() or path.is_dir()) or _standard_stream(path) is not None)


def _standard_stream(path: Path) -> int | None:
    """The descriptor of our output or errors, if this is it. The shell may be appending it to a file."""
    for descriptor in (1, 2):
        with suppress(OSError):  # it is closed
            found = path.stat()
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _open_stream(path: Path) -> BinaryIO:
    descriptor = _standard_stream(path)
    if descriptor is None:
        return path.open("wb")
    (sys.stdout if descriptor == 1 else sys.stderr).flush()
    return open(descriptor, "wb", closefd=False)


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, which is nobody's mistake
    except OSError as error:
        mend = _MENDS.get(error.errno or 0, "Try another file or folder.")
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}. {mend}") from error
