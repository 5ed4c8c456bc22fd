"""A trace: a line of JSON for each step, with the fields that its world gives."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from learners.training.records import Record
from learners.training.task import Task
from sim.drafts import drafting
from sim.errors import InputError
from sim.files import is_stream, replacing

CHUNK_BYTES = 1_000_000

Write = Callable[[bytes], object]
TrialPlace = tuple[int, int]
"""A trial's variant's number and its seed's, which orders results however they arrive."""
_encode = msgspec.json.Encoder().encode


class Tracer:
    """Turns one agent's records into lines."""

    def __init__(self, task: Task, agent: str, seed: int, settings: Mapping[str, object]) -> None:
        self._fields = task.trace
        # An agent's file name need not be valid Unicode, which only the standard library can escape.
        self._who = {"agent": msgspec.Raw(json.dumps(agent)), "seed": seed}
        if settings:
            self._who["settings"] = msgspec.Raw(json.dumps(settings))

    def line(self, record: Record) -> bytes:
        if (fields := self._fields(record)) is None:
            return b""
        return _encode({**self._who, "episode": record.episode, **fields, "outcome": record.outcome}) + b"\n"


@contextmanager
def in_chunks(keep: Callable[[int, bytes], object] | None) -> Iterator[Write | None]:
    """Gathers lines for `keep(number, chunk)`. The last chunk is empty, to show that none is missing."""
    if keep is None:
        yield None
        return
    lines, number = bytearray(), 0

    def write(line: bytes, least: int = CHUNK_BYTES) -> None:
        nonlocal number
        lines.extend(line)
        if len(lines) >= least:
            keep(number, bytes(lines))
            number += 1
            lines.clear()

    yield write
    write(b"", least=1)
    keep(number, b"")


class Chunks(NamedTuple):
    """The pieces of a trace that is under way, each a file in the first of `folders` that has room."""

    folders: tuple[Path, ...]

    def keep(self, place: TrialPlace, number: int, chunk: bytes) -> None:
        """A chunk for which there is no room is dropped, so that the run goes on."""
        for path in self._paths(place, number):
            try:
                path.write_bytes(chunk)
                return
            except OSError:
                with suppress(OSError):
                    path.unlink()

    def join(self, places: Iterable[TrialPlace], trace: Path) -> None:
        with replacing(trace) as draft, draft.open("wb") as whole:
            for place in places:
                for number in count():
                    path = next(filter(Path.exists, self._paths(place, number)), None)
                    if path is None:
                        raise InputError(f"Cannot write {trace}: no disk had room for all of it.")
                    if not whole.write(path.read_bytes()):
                        break

    def _paths(self, place: TrialPlace, number: int) -> list[Path]:
        return [folder / "{}-{}-{}".format(*place, number) for folder in self.folders]


@contextmanager
def chunks_for(trace: Path | None) -> Iterator[Chunks | None]:
    """On the trace's own disk, and when that fails among the temporary files."""
    if trace is None:
        yield None
        return
    with ExitStack() as stack:
        folders = []
        for parent in [*([] if is_stream(trace) else [trace.parent]), Path(tempfile.gettempdir())]:
            with suppress(OSError):
                folder = stack.enter_context(drafting(parent))
                folder.mkdir(0o700)
                folders.append(folder)
        yield Chunks(tuple(folders))
