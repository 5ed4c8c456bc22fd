"""What a user's file is, told from its content. Every interface asks here, so they all agree."""

import re
from pathlib import Path
from typing import Literal

from sim.errors import InputError
from sim.files import MOST_TEXT_BYTES, SAVED_RUN_SIGNATURE, read_start

FileKind = Literal["saved run", "tour", "level", "scenario"]
"""Any other file counts as a scenario, since a map has no signature."""
_OPENS_WITH: dict[FileKind, str] = {
    "saved run": "--resume",
    "tour": "`giveway tour`",
    "level": "`giveway challenge`",
    "scenario": "--scenario",
}
_TELLTALES: dict[FileKind, bytes] = {"tour": b"chapter", "level": b"stage|star"}


def kind_in(data: bytes) -> FileKind:
    if data.startswith(SAVED_RUN_SIGNATURE):
        return "saved run"
    uncommented = re.sub(rb"#[^\r\n]*", b"", data)
    for kind, tables in _TELLTALES.items():
        if re.search(rb"(?i)\[\[[ \t]*(%b)[ \t]*\]\]" % tables, uncommented):
            return kind
    return "scenario"


def kind_of(path: Path) -> FileKind:
    """A file that cannot be read counts as a scenario, whose reader says why."""
    return kind_in(read_start(path, MOST_TEXT_BYTES))


def mistaken(kind: FileKind, wanted: FileKind) -> str:
    return f"It is a {kind}, not a {wanted}. Open it with {_OPENS_WITH[kind]}, or Ctrl+O in the window."


def check_kind(text: str, wanted: FileKind) -> None:
    """Refuse what is plainly another kind of file. One that only lacks its tables is left to its reader."""
    kind = kind_in(text.encode())
    keys = set(re.findall(r"(?m)^[ \t]*(world|title)\b", text.lower()))
    if kind != wanted and (kind != "scenario" or keys == {"world"}):
        raise InputError(mistaken(kind, wanted))
