"""Pickle an object together with its classes, so that a copy shares nothing with the original."""

import marshal
import random
from io import BytesIO
from operator import attrgetter
from types import CodeType
from typing import Any

import cloudpickle
import numpy.random

_GLOBAL_GENERATOR = attrgetter("random.__self__")


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, CodeType):
            # cloudpickle drops the file's name, by which a fault is traced to its author's line.
            return marshal.loads, (marshal.dumps(obj),)
        for module in (random, numpy.random):
            # `from random import choice` must go on drawing from the global generator, not a copy.
            if obj is _GLOBAL_GENERATOR(module):
                return _GLOBAL_GENERATOR, (module,)
        reduced = super().reducer_override(obj)
        if not isinstance(obj, type) or reduced is NotImplemented or len(reduced) == 2:
            return reduced
        # Given its tracking id, loading would write over the live class: a table that is kept in
        # the class or in a global would then be one table for a run and all its forks.
        make, (*arguments, _tracking_id, extra), *rest = reduced
        return make, (*arguments, None, extra), *rest


def pickled(anything: object) -> bytes:
    file = BytesIO()
    _Pickler(file).dump(anything)
    return file.getvalue()
