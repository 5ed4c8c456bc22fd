"""A draft's name says which process made it, so that one left by a killed process can be cleared away."""

import os
import re
import shutil
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = f".giveway-{zlib.crc32(os.fsencode(socket.gethostname())):08x}-"
"""A folder may be shared with other machines, of whose processes we know nothing."""


@contextmanager
def drafting(folder: Path, suffix: str = "") -> Iterator[Path]:
    """A new hidden name. The file or folder that is made under it is removed at the end."""
    for found in folder.glob(f"{_PREFIX}*"):
        if _is_abandoned(found.name):
            _remove(found)
    draft = folder.absolute() / f"{_PREFIX}{os.getpid()}-{os.urandom(4).hex()}{suffix}"
    try:
        yield draft
    finally:
        _remove(draft)


def _is_abandoned(name: str) -> bool:
    maker = re.match(r"(\d{1,9})-[0-9a-f]{8}", name.removeprefix(_PREFIX))
    if not maker or int(maker[1]) == os.getpid():
        return False
    from psutil import pid_exists

    return not pid_exists(int(maker[1]))


def _remove(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink()
