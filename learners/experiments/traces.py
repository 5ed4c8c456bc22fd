"""A trace: a line of JSON for each step at the crossing, and for each choice in the maze."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from learners.training.crossing import CrossingRecord
from learners.training.state import Record
from sim.files import replacing

Write = Callable[[bytes], object]
_encode = msgspec.json.Encoder().encode


class Tracer:
    """Turns one agent's records into lines."""

    def __init__(self, agent: str, seed: int) -> None:
        # An agent's file name need not be valid Unicode, which only the standard library can escape.
        self._who = {"agent": msgspec.Raw(json.dumps(agent)), "seed": seed}

    def line(self, record: Record) -> bytes:
        if isinstance(record, CrossingRecord):
            view = record.experience.view
            fields = {
                "step": record.step,
                "position": view.position,
                "speed": view.speed,
                "cars": [(car.lane, car.distance, car.speed) for car in view.cars],
                "proposed": record.proposal.action,
                "action": record.experience.action,
            }
        elif choice := record.choice:
            fields = {
                "step": choice.number,
                "junction": choice.junction.cell,
                "before": choice.before,
                "way": choice.way,
                "reached": record.reached,
                "after": choice.after,
            }
        else:
            return b""
        return _encode({**self._who, "episode": record.episode, **fields, "outcome": record.outcome}) + b"\n"


@contextmanager
def writing(path: Path | None) -> Iterator[Write | None]:
    if path is None:
        yield None
        return
    with path.open("wb") as file:
        yield file.write


@contextmanager
def parts_folder(trace: Path | None) -> Iterator[tuple[Path, Path] | tuple[None, None]]:
    """A draft of the trace, and a folder on the same disk in which each run writes its own part."""
    if trace is None:
        yield None, None
        return
    with (
        replacing(trace) as draft,
        TemporaryDirectory(prefix=".giveway-", dir=draft.parent, ignore_cleanup_errors=True) as folder,
    ):
        yield draft, Path(folder).absolute()


def join_parts(parts: Iterable[Path], draft: Path) -> None:
    with draft.open("wb") as whole:
        for part in parts:
            with part.open("rb") as lines:
                shutil.copyfileobj(lines, whole)
            part.unlink()
