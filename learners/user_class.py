"""Somebody's own class, run from its file with its faults, prints and random draws kept to itself."""

import ast
import pickle
import random
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from numbers import Integral
from pathlib import Path, PurePath
from reprlib import repr as short_repr
from threading import RLock
from typing import Any

from sim.errors import InputError

METHODS = ("act", "learn")
_ONE_AT_A_TIME = RLock()
"""Standard output and the global generators belong to the whole process."""


class UserClass:
    """A UserClass is not plain data: it travels as a pickle, in memory only."""

    def __init__(self, file: str, class_name: str, settings: dict[str, object], seed: int) -> None:
        self.file, self.class_name, self.settings = file, class_name, settings
        self._source = PurePath(Path(file).expanduser().resolve())
        """Pure, so that a path of Windows can go to a worker on Linux."""
        self.seed = seed
        """For the global generators."""
        self._class_line = 1
        self._packed: bytes | None = None
        self._fault: str | None = None

    @property
    def path(self) -> Path:
        return Path(self._source)

    def act(self, seen: object, choices: Sequence[int], wanted: str) -> int:
        """Its choice. `wanted` puts the choices into words, for when it returns something else."""
        with self._turn("act"):
            choice = self._object.act(seen)
            if isinstance(choice, bool) or not isinstance(choice, Integral) or choice not in choices:
                raise InputError(f"act returned {short_repr(choice)}. Return {wanted}: {list(choices)}.")
            return int(choice)

    def learn(self, lived: object) -> None:
        with self._turn("learn"):
            self._object.learn(lived)

    def __getstate__(self) -> dict[str, object]:
        from learners.pickling import pickled

        with self._turn(None):
            student = self._object
            try:
                packed = pickled(student)
            except Exception as error:
                raise InputError(
                    f"{self.class_name} cannot be copied, which rewinding needs ({error}). "
                    "Keep open files, generators and locks in local variables."
                ) from error
        state = {**vars(self), "_packed": packed}
        del state["_object"]
        return state

    @cached_property
    def _object(self) -> Any:
        if self._packed is None:
            return self._made()
        packed, self._packed = self._packed, None
        return pickle.loads(packed)

    @cached_property
    def _generators(self) -> list[Any]:
        from numpy.random import PCG64

        return [random.Random(self.seed).getstate(), PCG64(self.seed)]

    def _made(self) -> Any:
        with _neighbours(self.path.parent):
            names = runpy.run_path(str(self.path), run_name="own_learner")
        classes = {
            n.name: n.lineno for n in ast.parse(self.path.read_bytes()).body if isinstance(n, ast.ClassDef)
        }
        kind = names.get(self.class_name)
        if not isinstance(kind, type):
            known = f"It has {', '.join(classes)}." if classes else "It has none."
            raise InputError(f"This file has no class {self.class_name!r}. {known}")
        self._class_line = classes.get(self.class_name, 1)
        for method in METHODS:
            if not callable(getattr(kind, method, None)):
                raise InputError(
                    f"{self.class_name} has no method {method!r}. Give it {' and '.join(METHODS)}."
                )
        return kind(**self.settings)

    @contextmanager
    def _turn(self, method: str | None) -> Iterator[None]:
        from numpy.random.mtrand import get_bit_generator, set_bit_generator

        # A fault leaves the step half done, so there is no going on from it, only back.
        if self._fault and method:
            raise InputError(self._fault)
        with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
            ours, its = (random.getstate(), get_bit_generator()), self._generators
            random.setstate(its[0])
            set_bit_generator(its[1])
            try:
                yield
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._fault = self._explained(error, method)
                raise InputError(self._fault) from error
            finally:
                its[:] = random.getstate(), get_bit_generator()
                random.setstate(ours[0])
                set_bit_generator(ours[1])

    def _explained(self, error: BaseException, method: str | None) -> str:
        """The message, at the deepest line that is the author's own."""
        places = [(str(self._source), self._class_line)]
        if method and (code := getattr(getattr(vars(self).get("_object"), method, None), "__code__", None)):
            places.append((code.co_filename, code.co_firstlineno))
        places += [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        detail = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
            detail = error.msg
        source, as_path = self._source, type(self._source)
        path, line = [
            (as_path(file), line) for file, line in places if as_path(file).parent == source.parent
        ][-1]
        file = self.file if path == source else as_path(self.file).with_name(path.name)
        words = [detail] if isinstance(error, InputError) else [type(error).__name__, detail]
        return f"{file}, line {line}: {': '.join(filter(None, words))}"


@contextmanager
def _neighbours(folder: Path) -> Iterator[None]:
    """Let a file import those beside it. They are then forgotten, so each run reads them afresh too."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        for name in set(sys.modules) - before:
            if getattr(sys.modules[name], "__file__", None) == str(folder / f"{name}.py"):
                del sys.modules[name]


def pack(code: UserClass) -> bytes:
    """msgpack's hook for snapshots in memory. A file must never be written with it."""
    return pickle.dumps(code)


def unpack(kind: type[UserClass], packed: bytes) -> Any:
    """msgpack's hook for snapshots in memory. A file must never be read with it."""
    return pickle.loads(packed)
