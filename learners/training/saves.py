"""A run in one file: a line that gives the format, then gzipped MessagePack of plain data."""

import gzip
import re
import zlib
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw, Struct, msgpack

from learners.agents import split_file
from learners.training.history import BLOCK, History
from learners.training.migrations import UPGRADES
from learners.training.run import MOST_ENTRANTS, Run, Stamped
from learners.training.snapshots import Snapshot
from learners.training.state import Entrant, Moment, RunState, Tally
from learners.training.worlds import TASKS
from sim.errors import DoubtError, InputError
from sim.file_kinds import kind_in, mistaken
from sim.files import SAVED_RUN_SIGNATURE, read_bytes, write_atomically

SUFFIX = ".giveway"
FORMAT = 3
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
    commands: Raw
    """Read once the world is known, since an edit holds a scenario."""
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
    write_run(encoded_run(run), path)


def encoded_run(run: Run) -> bytes:
    """The quick half of saving, after which the run may go on."""
    check_savable(run)
    name = run.name.encode(errors="replace").decode()  # a file's name need not be valid text
    snapshots = [Raw(snapshot.state) for snapshot in _thinned(run.snapshots.kept, run.state.moment)]
    body = msgpack.encode(
        SavedRun(
            name,
            run.seed,
            Raw(run.state.encoded()),
            run.histories,
            Raw(msgpack.encode(run.commands)),
            snapshots,
        )
    )
    if len(body) > MOST_BYTES:
        raise InputError(f"This run is over the limit of {MOST_BYTES // 10**6} MB. Save a shorter one.")
    return body


def write_run(body: bytes, path: Path) -> None:
    write_atomically(path, b"%b%d\n%b" % (SAVED_RUN_SIGNATURE, FORMAT, gzip.compress(body, 1, mtime=0)))


class NamedCode(Struct, frozen=True):
    """What a saved run would import, as a doubt for the window to ask about."""

    code: str


def load_run(path: Path, trust: str | None = None) -> Run:
    """A file may come from anyone. If its scenario is code, `trust` must name the same."""
    run = read_run(path)
    if (code := run.state.scenario.code) not in (None, trust):
        raise DoubtError(
            f"Going on with {path} would run the code in {code}. "
            "If you trust it, say so by giving the same as --scenario.",
            NamedCode(code),
        )
    return run


def read_run(path: Path) -> Run:
    """To look at. Nothing that it names is run until it is stepped or shown."""
    data = read_bytes(path, MOST_BYTES)
    if not data.startswith(SAVED_RUN_SIGNATURE):
        if (kind := kind_in(data)) != "scenario":
            raise InputError(f"{path}: {mistaken(kind, 'saved run')}")
        cause = "is not a saved run" if data else "is empty"
        raise InputError(f"{path} {cause}. Saved runs come from --save or Ctrl+S; a maze takes --scenario.")
    first_line = _FIRST_LINE.match(data)
    if first_line and int(first_line[1]) > FORMAT:
        raise InputError(
            f"{path} was saved by a newer Giveway, in format {int(first_line[1])}, "
            f"and this one reads up to format {FORMAT}. Update Giveway to open it."
        )
    try:
        version = int(first_line[1]) if first_line else 0
        _require(version > 0, "its first line was changed")
        body = _unpacked(data.partition(b"\n")[2])
        run = _run(msgpack.decode(body if version == FORMAT else _upgraded(body, version), type=SavedRun))
    except (DecodeError, InputError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged: {str(error).rstrip('.')}. Use another copy of it.") from None
    run.source = str(path)
    return run


def _thinned(snapshots: list[Snapshot], now: Moment) -> list[Snapshot]:
    """The first, from which any moment can be replayed, and a few recorded ones spread over the rest."""
    snapshots = [snapshot for snapshot in snapshots if not snapshot.departed]
    first, last = snapshots[0], snapshots[-1]
    # After a rewind, the last is the recorded run's knowledge at its end, which a replay may not give back.
    count = max(min(SNAPSHOTS_SAVED - 1, SNAPSHOT_BYTES_SAVED // len(last.state)), last.moment > now)
    kept = {first.moment: first}
    for share in range(1, count + 1):
        episode = last.moment[0] * share / count
        nearest = min(reversed(snapshots), key=lambda snapshot: abs(snapshot.moment[0] - episode))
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


def _upgraded(body: bytes, version: int) -> bytes:
    try:
        saved = msgpack.decode(body)
        for upgrade in UPGRADES[version - 1 :]:
            upgrade(saved)
        return msgpack.encode(saved)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, zlib.error):
        raise InputError("its parts are not those of a run") from None


def _run(saved: SavedRun) -> Run:
    state, *earlier = states = [_state(raw, saved) for raw in (saved.state, *saved.snapshots)]
    moments = [snapshot.moment for snapshot in earlier]
    _require(moments[:1] == [(0, 0)] and moments == sorted(moments), "its snapshots are out of order")
    stamped: Any = Stamped
    commands = msgpack.decode(saved.commands, type=list[stamped[type(state.scenario)]])  # type: ignore[misc]
    for one in states:
        _require(type(one.scenario) is type(state.scenario), "it is of two worlds")
        _require(one.commands_done <= len(commands), "a command is missing")
        named = {one.scenario.code, *(entrant.loop.code for entrant in one.entrants)}
        _require(named == {state.scenario.code}, "its parts name different code")
    outcomes = TASKS[state.scenario.world_name()].history().outcomes
    for number, history in enumerate(saved.histories):
        sound = history.outcomes == outcomes and history.is_sound()
        _require(sound, "its history holds something that is no episode")
        _recount([one.entrants[number] for one in states], history)
    return Run(saved.name, saved.seed, state, saved.histories, commands, [*map(Snapshot.of, earlier)])


def _state(raw: Raw, saved: SavedRun) -> RunState:
    state = RunState.decoded(raw, trusted=False)
    _require(1 <= len(state.entrants) == len(saved.histories) <= MOST_ENTRANTS, "an agent is missing")
    ahead = {entrant.loop.world.episode - state.episode for entrant in state.entrants}
    for entrant, history in zip(state.entrants, saved.histories, strict=True):
        _require(entrant.loop.world.episode <= len(history), "part of its history is missing")
        for learner in entrant.loop.learners.values():
            learner.check()
    _require(ahead in ({0}, {0, 1}), "its agents are at different moments")
    return state


def _recount(entrants: list[Entrant], history: History) -> None:
    """One agent's totals at several moments, from its history. In a file they may be a false replay's."""
    tally, counted = Tally(), 0
    for entrant in sorted(entrants, key=lambda entrant: entrant.loop.world.episode):
        while (last := min(entrant.loop.world.episode, counted + 64 * BLOCK)) > counted:
            table, counted = history.table(counted, last), last
            for number, outcome in enumerate(history.outcomes):
                if len(alike := table[table["outcome"] == number]):
                    steps, vetoes, failures = (
                        int(alike[name].sum()) for name in ("steps", "vetoes", "failures")
                    )
                    tally.add(outcome, steps, vetoes, failures, len(alike))
        if entrant.tally != tally:
            entrant.tally = tally.copy()


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)
