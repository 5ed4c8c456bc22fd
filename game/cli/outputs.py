"""Refuse, before the work starts, an output that would fail or would destroy something."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from sim.errors import InputError
from sim.files import check_writable


def check_outputs(outputs: Mapping[str, Path | None], inputs: Mapping[str, Path | None]) -> None:
    """Both map an option, or another name for the message, to its file."""
    written = {option: path for option, path in outputs.items() if path}
    for path in written.values():
        check_writable(path)
    for (option, path), (other_option, other) in combinations(written.items(), 2):
        if _same_file(path, other):
            raise InputError(f"{option} and {other_option} would both write {path}. Give each its own file.")
    for option, path in written.items():
        for source, read in inputs.items():
            if read and _same_file(path, read) and (option, source) != ("--save", "--resume"):
                raise InputError(
                    f"{option} would write over {path}, the file of {source}. Choose another name."
                )


def check_not_stdout(outputs: Mapping[str, Path | None]) -> None:
    for option, path in outputs.items():
        if path is None or path == Path(os.devnull):
            continue
        with suppress(OSError):  # the file is new, or standard output is no file
            if os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
                raise InputError(
                    f"{option} and --json would both write to standard output. Name another file."
                )


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other) and one.is_file()
    # Many disks ignore case, and there is no asking about a file that is not there yet.
    return one.exists() == other.exists() and os.path.realpath(one).lower() == os.path.realpath(other).lower()
