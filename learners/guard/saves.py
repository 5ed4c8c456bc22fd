"""A guard in one file: a line that gives the format, then gzipped MessagePack of plain data."""

import gzip
import re
import zlib
from io import BytesIO
from os import PathLike
from pathlib import Path

from msgspec import DecodeError, msgpack

from learners.guard.rule import Guard
from sim.errors import InputError
from sim.files import read_bytes, write_atomically

SIGNATURE = b"Giveway guard, format "
FORMAT = 1
MOST_BYTES = 300_000_000
"""Packed or unpacked. The largest memory that a guard may have stays below it."""


def save_guard(guard: Guard, path: str | PathLike[str]) -> None:
    body = gzip.compress(msgpack.encode(guard), 3, mtime=0)
    write_atomically(Path(path), b"%b%d\n%b" % (SIGNATURE, FORMAT, body))


def load_guard(path: str | PathLike[str]) -> Guard:
    path = Path(path)
    data = read_bytes(path, MOST_BYTES)
    if not (first_line := re.match(re.escape(SIGNATURE) + rb"([1-9]\d{0,8})\n", data)):
        cause = "is not a saved guard" if data else "is empty"
        raise InputError(f"{path} {cause}. Give a file that save_guard() wrote.")
    if int(first_line[1]) > FORMAT:
        raise InputError(
            f"{path} holds a guard of format {int(first_line[1])}, and this Giveway reads up to "
            f"format {FORMAT}. Update Giveway to load it."
        )
    try:
        with gzip.open(BytesIO(data[first_line.end() :])) as file:
            guard = msgpack.decode(file.read(MOST_BYTES), type=Guard)
        guard.check()
    except (DecodeError, EOFError, InputError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged: {str(error).rstrip('.')}. Use another copy of it.") from None
    return guard
