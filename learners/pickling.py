"""Pickle an object together with its classes, so that a copy shares nothing with the original."""

import marshal
import random
import re
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
import numpy.random

_GLOBAL_GENERATOR = attrgetter("random.__self__")
_CLASS_IDENTITY = re.compile("[0-9a-f]{32}")


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, CodeType):
            # cloudpickle drops the file's name, by which a fault is traced to its author's line.
            return marshal.loads, (marshal.dumps(obj),)
        for module in (random, numpy.random):
            # `from random import choice` must go on drawing from the global generator, not a copy.
            if obj is _GLOBAL_GENERATOR(module):
                return _GLOBAL_GENERATOR, (module,)
        if isinstance(obj, Path) and type(obj) is type(Path()):
            return Path, (obj.as_posix(),)  # a WindowsPath cannot be loaded on a Linux worker
        reduced = super().reducer_override(obj)
        if isinstance(obj, type) and reduced is not NotImplemented:
            # cloudpickle takes classes apart, and follows Python's changes. But it gives each class an
            # identity, by which it loads a copy over the live one: a table that is kept in the class or in a
            # global would then be one table for a run and all its forks. With none, it makes a new class.
            make, parts, *rest = reduced
            return make, tuple(None if _is_identity(part) else part for part in parts), *rest
        return reduced


def _is_identity(part: object) -> bool:
    return isinstance(part, str) and _CLASS_IDENTITY.fullmatch(part) is not None


def pickled(anything: object) -> bytes:
    file = BytesIO()
    _Pickler(file).dump(anything)
    return file.getvalue()
