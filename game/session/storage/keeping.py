"""Keep an open run on disk as it goes, in one file, so that however the program ends little is lost."""

import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from game.session.storage import folders
from learners.commands import Edit
from learners.training.run import Run, Stamped
from learners.training.saves import SUFFIX, check_savable, encoded_run, read_run, write_run
from learners.training.timeline import Timeline
from sim.errors import InputError
from sim.spares import write_first

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEEP_SECONDS = 4.0
"""A change waits at most this long before its writing begins."""
LONG_RUN = 20
"""So many episodes would be missed, however quickly they were learned."""
RELATIVES_TRIED = 3
"""So many of the latest files of a scenario and its agents are read, in case one is this very run."""

_writer = ThreadPoolExecutor(1)


def would_be_missed(episodes: int, commands: list[Stamped]) -> bool:
    return episodes >= LONG_RUN or any(isinstance(one.command, Edit) for one in commands)


class Keeper:
    """When one run is written. It is encoded between two steps, and packed and written by another thread."""

    def __init__(self, run: Run, only_edits: bool = False) -> None:
        self.run = run
        self.file = KeptFile(run.source)
        self.fault: str | None = None
        """Why the latest write failed."""
        self.backdrop = False
        """It only runs behind the welcome, so it is not to displace the last run until it would be missed."""
        self._only_edits = only_edits or not self.holds_learning
        self._due: float | None = None
        self._writing: Future[None] | None = None

    @property
    def holds_learning(self) -> bool:
        """A user's own learner cannot be saved, but the edited world can."""
        try:
            check_savable(self.run)
        except InputError:
            return False
        return True

    @property
    def pending(self) -> bool:
        return self._due is not None or self._writing is not None

    def changed(self, within: float | None = None) -> None:
        if self._only_edits and not would_be_missed(0, self.run.commands):
            return
        if self.backdrop and not would_be_missed(len(self.run.histories[0]), self.run.commands):
            return
        due = monotonic() + (KEEP_SECONDS if within is None else within)
        self._due = min(self._due or due, due)

    def tend(self) -> None:
        """Call often."""
        if self._writing and self._writing.done():
            self._finish()
        if self._due and not self._writing and monotonic() >= self._due:
            self._begin()

    def flush(self) -> None:
        """Write now and wait, unless the run has only just begun."""
        self._finish()
        begun = self.file.path or self.fault or would_be_missed(len(self.run.histories[0]), self.run.commands)
        if self._due and (begun or monotonic() >= self._due):
            self._begin()
            self._finish()

    def _begin(self) -> None:
        run, self._due = self.run, None
        if not self.holds_learning:
            run = Run.on(run.state.scenario, run.name, (), run.seed)
        try:
            self._writing = _writer.submit(
                self.file.write, folders.about(run), Timeline.of(run), encoded_run(run)
            )
        except InputError as error:
            self._fail(error)

    def _finish(self) -> None:
        writing, self._writing = self._writing, None
        try:
            if writing:
                writing.result()
                self.fault = None
        except InputError as error:
            self._fail(error)

    def _fail(self, error: InputError) -> None:
        self.fault = str(error)
        self.changed()


class KeptFile:
    """Which file a run is written to. It never replaces one that holds something that would be missed."""

    def __init__(self, source: str | None) -> None:
        self.path: Path | None = None
        self._source = Path(source).resolve() if source else None
        self._holds: Timeline | None = None
        self._lock: BaseFileLock | None = None

    def write(self, about: str, timeline: Timeline, body: bytes) -> None:
        if self.path is None:
            self._adopt(about, timeline)
        if self.path and (held := self._holds):
            if timeline.is_part_of(held) and not held.is_part_of(timeline):
                with suppress(OSError):  # or else the file is gone
                    os.utime(self.path)
                    return
            (episode, _), commands = held.parting(timeline)
            if would_be_missed(held.end[0] - episode, commands):
                self.release()  # a change after a rewind has made another run of it
        write_first(self._places(about), partial(self._write_at, timeline, body))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self.path = self._holds = self._lock = None

    def _places(self, about: str) -> Iterator[Path]:
        """The usual folder always comes first, so that a run which had to leave it goes back."""
        for folder in folders.kept_folders():
            if self.path and self.path.parent == folder:
                yield self.path
            path = folders.dated_name(folder, about, SUFFIX)
            yield path
            yield path.with_stem(f"{path.stem}-{os.getpid()}")  # another window may be taking that name

    def _write_at(self, timeline: Timeline, body: bytes, path: Path) -> None:
        earlier, lock = self.path, self._lock if path == self.path else _locked(path)
        if lock is None:
            raise InputError(f"Cannot write {path}: another window has it.")
        try:
            write_run(body, path)
        except InputError:
            if lock is not self._lock:
                lock.release()
            raise
        if earlier and earlier != path:
            with suppress(OSError):
                earlier.unlink()  # all that it held is in the new one
        self._take(path, lock, timeline)

    def _adopt(self, about: str, timeline: Timeline) -> None:
        """Take over the file that this run was kept in before, unless another window has it."""
        kept = folders.kept_runs()
        relatives = [path for path in kept if path.name.startswith(folders.stem(about))][:RELATIVES_TRIED]
        for path in [path for path in kept if path.resolve() == self._source] + relatives:
            with suppress(InputError, OSError):
                if lock := _locked(path):
                    held = Timeline.of(read_run(path))
                    same_run = held.is_part_of(timeline) or timeline.is_part_of(held)
                    if same_run or path.resolve() == self._source:
                        self._take(path, lock, held)
                        return
                    lock.release()

    def _take(self, path: Path, lock: "BaseFileLock", holds: Timeline) -> None:
        if lock is not self._lock:
            self.release()
        self.path, self._lock, self._holds = path, lock, holds


def _locked(path: Path) -> "BaseFileLock | None":
    """Ours until it is released or this process ends. None if another has it."""
    from filelock import FileLock, Timeout

    name = blake2b(os.fsencode(path.resolve()), digest_size=8).hexdigest()
    lock = FileLock(Path(tempfile.gettempdir()) / f"giveway-{name}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
