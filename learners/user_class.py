"""Somebody's own class, run from its file with its faults, prints and random draws kept to itself."""

import ast
import inspect
import pickle
import random
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from difflib import get_close_matches
from functools import cached_property
from numbers import Real
from pathlib import Path, PurePath
from threading import RLock
from typing import Any

from learners import user_answers
from learners.user_answers import Ruling
from sim.coding import AnyAction, Coded, GymCoding, HasObservations
from sim.errors import InputError
from sim.neighbours import neighbours

METHODS = ("act", "predict", "review", "learn", "show_values", "freeze")
"""Not plain `values`, which many a learner has for its own use."""
_ONE_AT_A_TIME = RLock()
"""Standard output and the global generators belong to the whole process."""


class UserClass:
    """A UserClass is not plain data: it travels as a pickle, in memory only."""

    def __init__(
        self,
        file: str,
        class_name: str,
        settings: dict[str, object],
        seed: int,
        supervises: bool = False,
        coding: GymCoding | None = None,
    ) -> None:
        self.file, self.class_name, self.settings = file, class_name, settings
        self._supervises, self._world_coding, self._frozen = supervises, coding, False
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

    def act(self, seen: Coded) -> AnyAction:
        if self._has("act"):
            with self._turn("act"):
                answer = self._object.act(seen)
                if seen.controls:
                    return user_answers.controls("act", answer, seen.controls)
                return user_answers.choice("act", answer, seen.actions)
        with self._turn("predict"):
            coding = self._coding
            answer = self._object.predict(coding.observation(seen))
            if seen.controls:
                return coding.choice(seen, user_answers.controls("predict", answer, seen.controls))
            return coding.choice(seen, user_answers.prediction(answer, coding.action_count))

    def review(self, seen: Coded, proposed: int) -> Ruling:
        with self._turn("review"):
            return user_answers.ruling(self._object.review(seen, proposed), seen.actions)

    def learn(self, lived: object) -> None:
        if not self._frozen and self._has("learn"):
            with self._turn("learn"):
                self._object.learn(lived)

    def values(self, seen: Coded) -> tuple[float, ...] | None:
        if seen.controls or not self._has("show_values"):
            return None
        with self._turn("show_values"):
            shown = seen if self._has("act") else self._coding.observation(seen)
            answer = self._object.show_values(shown)
            if answer is not None and shown is not seen:
                answer = answer[: len(seen.actions)]  # the maze's further actions only wrap around
            return user_answers.values(answer, seen.actions)

    def peek(self, seen: Coded) -> tuple[float, ...] | None:
        """`values` for a picture. The run must go on as if unwatched, so draws and faults are undone."""
        if not self._has("show_values"):
            return None
        fault, (plain, numpy) = self._fault, self._generators
        numpy_state, found = numpy.state, None
        with suppress(InputError):
            found = self.values(seen)
        self._fault, self._generators[:], numpy.state = fault, (plain, numpy), numpy_state
        return found

    def freeze(self) -> None:
        self._frozen = True
        if self._has("freeze"):
            with self._turn("freeze"):
                self._object.freeze()
        elif self._has_epsilon:
            with self._turn("freeze"):
                self._object.epsilon = 0

    @property
    def may_go_on_exploring(self) -> bool:
        """It learns, and `freeze` has no hold on how it acts."""
        return not self._supervises and self._has("learn") and not (self._has("freeze") or self._has_epsilon)

    def setting_names(self) -> list[str]:
        """Those that its constructor lists."""
        with self._turn(None):
            listed = inspect.signature(type(self._object)).parameters.values()
        return [one.name for one in listed if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]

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

    def _has(self, method: str) -> bool:
        return method in self._methods

    @cached_property
    def _methods(self) -> set[str]:
        with self._turn(None):
            return {name for name in METHODS if callable(getattr(type(self._object), name, None))}

    @property
    def _has_epsilon(self) -> bool:
        with self._turn(None):
            return not self._supervises and isinstance(getattr(self._object, "epsilon", None), Real)

    @property
    def _coding(self) -> GymCoding:
        if self._world_coding is None:
            raise InputError(f"This world has no environment to predict in. Give {self.class_name} an act.")
        observe = getattr(self._object, "observe", None)
        if isinstance(observe, str) and isinstance(self._world_coding, HasObservations):
            return self._world_coding.observing(observe)
        return self._world_coding

    @cached_property
    def _generators(self) -> list[Any]:
        from numpy.random import PCG64

        return [random.Random(self.seed).getstate(), PCG64(self.seed)]

    def _made(self) -> Any:
        with neighbours(self.path.parent):
            names = runpy.run_path(str(self.path), run_name="own_learner")
        classes = {
            n.name: n.lineno for n in ast.parse(self.path.read_bytes()).body if isinstance(n, ast.ClassDef)
        }
        kind = names.get(self.class_name)
        if not isinstance(kind, type):
            known = f"It has {', '.join(classes)}." if classes else "It has none."
            raise InputError(f"This file has no class {self.class_name!r}. {known}")
        self._class_line = classes.get(self.class_name, 1)
        self._check_methods(kind)
        random.seed(self.seed)  # again: while the file was being read, other threads may have drawn
        return kind(**self.settings)

    def _check_methods(self, kind: type) -> None:
        has = [name for name in dir(kind) if callable(getattr(kind, name, None))]
        needed = ("review",) if self._supervises else ("act", "predict")
        if not any(method in has for method in needed):
            if "step" in has and "reset" in has:
                raise InputError(f"{self.class_name} is an environment. Put --scenario before it.")
            raise InputError(f"{self.class_name} has no method {needed[0]!r}. Give it {' or '.join(needed)}.")
        # With no `learn` it is a frozen policy, which a slip of the pen must not make of it.
        if "learn" not in has and (slips := get_close_matches("learn", has, n=1, cutoff=0.85)):
            raise InputError(
                f"{self.class_name} has no method 'learn', but has {slips[0]!r}. Rename that to learn or, "
                "if the class is not to learn, to something less like it."
            )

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


class UserLearner:
    """Mixed into the stand-ins for a user's class, which have `code` as a field."""

    __slots__ = ()
    code: UserClass

    @property
    def label(self) -> str:
        return self.code.class_name

    def freeze(self) -> None:
        self.code.freeze()


def gives_way(seconds: float) -> bool:
    """For another thread: whether any user's code that is running returns within this time."""
    if free := _ONE_AT_A_TIME.acquire(timeout=seconds):
        _ONE_AT_A_TIME.release()
    return free
