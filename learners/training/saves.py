"""A run in one file: a line that gives the format, then gzipped MessagePack of plain data."""

import gzip
import re
import zlib
from pathlib import Path

from msgspec import DecodeError, Raw, Struct, msgpack

from learners.own import split_file
from learners.training.history import History
from learners.training.run import MOST_ENTRANTS, Run, Stamped
from learners.training.snapshots import Snapshot
from learners.training.state import RunState
from sim.errors import InputError
from sim.files import SAVED_RUN_SIGNATURE, read_bytes, write_atomically

SUFFIX = ".giveway"
FORMAT = 1
MOST_BYTES = 500_000_000
"""Of a saved run, packed or unpacked."""
SNAPSHOTS_SAVED = 8
SNAPSHOT_BYTES_SAVED = 4_000_000

_FIRST_LINE = re.compile(re.escape(SAVED_RUN_SIGNATURE) + rb"(\d{1,9})\n")


class SavedRun(Struct, forbid_unknown_fields=True):
    name: str
    seed: int
    state: Raw
    histories: list[History]
    commands: list[Stamped]
    snapshots: list[Raw]
    """Like `state`, each is a RunState in place, so that a migration can walk the file as one tree."""


def check_savable(run: Run) -> None:
    for entrant in run.state.entrants:
        if split_file(entrant.agent)[0]:
            raise InputError(
                f"A run with {entrant.agent} cannot be saved: a saved run holds plain data only, and an "
                "agent from your own file is code. Run it again with the same seed to repeat it."
            )
    if not -(2**63) <= run.seed < 2**63:
        raise InputError(f"A run with seed {run.seed} cannot be saved. Use a seed of up to 18 digits.")


def save_run(run: Run, path: Path) -> None:
    check_savable(run)
    name = run.name.encode(errors="replace").decode()  # a file's name need not be valid text
    snapshots = [Raw(snapshot.state) for snapshot in _thinned(run.snapshots.kept)]
    body = msgpack.encode(
        SavedRun(name, run.seed, Raw(run.state.encoded()), run.histories, run.commands, snapshots)
    )
    if len(body) > MOST_BYTES:
        raise InputError(f"This run is over the limit of {MOST_BYTES // 10**6} MB. Save a shorter one.")
    write_atomically(path, b"%b%d\n%b" % (SAVED_RUN_SIGNATURE, FORMAT, gzip.compress(body, 3, mtime=0)))


def is_saved_run(path: Path) -> bool:
    """Whether it begins like one. It may still be damaged, or too new."""
    try:
        if not path.is_file():  # looking into a pipe would use it up
            return False
        with path.open("rb") as file:
            return file.read(len(SAVED_RUN_SIGNATURE)) == SAVED_RUN_SIGNATURE
    except OSError:
        return False


def load_run(path: Path) -> Run:
    data = read_bytes(path, MOST_BYTES)
    if not data.startswith(SAVED_RUN_SIGNATURE):
        cause = "is not a saved run" if data else "is empty"
        raise InputError(f"{path} {cause}. Saved runs come from --save or Ctrl+S; a maze takes --scenario.")
    first_line = _FIRST_LINE.match(data)
    if first_line and int(first_line[1]) > FORMAT:
        raise InputError(
            f"{path} was saved by a newer Giveway, in format {int(first_line[1])}, "
            f"and this one reads up to format {FORMAT}. Update Giveway to open it."
        )
    try:
        _require(first_line is not None and int(first_line[1]) == FORMAT, "its first line was changed")
        return _run(msgpack.decode(_unpacked(data.partition(b"\n")[2]), type=SavedRun))
    except (DecodeError, InputError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged: {error}. Use another copy of it.") from None


def _thinned(snapshots: list[Snapshot]) -> list[Snapshot]:
    """The first, from which any moment can be replayed, and a few spread over the rest of the run."""
    first, last = snapshots[0], snapshots[-1]
    count = min(SNAPSHOTS_SAVED - 1, SNAPSHOT_BYTES_SAVED // len(last.state))
    kept = {first.moment: first}
    for share in range(1, count + 1):
        episode = last.moment[0] * share / count
        nearest = min(snapshots, key=lambda snapshot: abs(snapshot.moment[0] - episode))
        kept[nearest.moment] = nearest
    return list(kept.values())


def _unpacked(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(wbits=31)  # gzip, whose checksum covers all that follows the first line
    try:
        body = unpacker.decompress(packed, MOST_BYTES + 1)
    except zlib.error:
        raise InputError("its contents have changed since it was saved") from None
    _require(len(body) <= MOST_BYTES, f"it unpacks to over {MOST_BYTES // 10**6} MB")
    _require(unpacker.eof, "it is cut short")
    _require(not unpacker.unused_data, "something was added at its end")
    return body


def _run(saved: SavedRun) -> Run:
    state = _state(saved.state, saved)
    snapshots = [Snapshot(_state(raw, saved).moment, bytes(raw)) for raw in saved.snapshots]
    moments = [snapshot.moment for snapshot in snapshots]
    _require(moments[:1] == [(0, 0)] and moments == sorted(moments), "its snapshots are out of order")
    return Run(saved.name, saved.seed, state, saved.histories, saved.commands, snapshots)


def _state(raw: Raw, saved: SavedRun) -> RunState:
    # With no hooks, whatever is not plain data is refused instead of built.
    state = msgpack.decode(raw, type=RunState)
    _require(1 <= len(state.entrants) == len(saved.histories) <= MOST_ENTRANTS, "an agent is missing")
    _require(0 <= state.commands_done <= len(saved.commands), "a command is missing")
    for entrant, history in zip(state.entrants, saved.histories, strict=True):
        _require(0 <= entrant.loop.world.episode <= len(history), "part of its history is missing")
    return state


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)
