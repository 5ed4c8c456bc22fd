"""Pickle an object together with its classes, so that a copy shares nothing with the original."""

import marshal
import random
import re
from abc import ABC, ABCMeta
from enum import Enum
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from types import CodeType, GetSetDescriptorType, MemberDescriptorType, new_class
from typing import Any, is_typeddict

import cloudpickle
import numpy.random

_GLOBAL_GENERATOR = attrgetter("random.__self__")
_NEEDED_TO_MAKE_A_CLASS = ("__module__", "__slots__", "__orig_bases__")
_ABC_NAMES = {name for name in vars(ABC) if not name.startswith("__")}
"""What ABCMeta keeps in each of its classes."""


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
        if isinstance(obj, type) and reduced is not NotImplemented and obj.__module__ != "builtins":
            # cloudpickle would load it over the live class: a table that is kept in the class or in
            # a global would then be one table for a run and all its forks.
            return _reduced_class(obj)
        return reduced


def _reduced_class(kind: type) -> tuple[Any, ...]:
    """An empty class first and its body afterwards, because its methods may refer back to it."""
    body = {name: value for name, value in vars(kind).items() if not _comes_with_a_class(kind, name, value)}
    head = {name: body.pop(name) for name in _NEEDED_TO_MAKE_A_CLASS if name in body}
    head["__qualname__"] = kind.__qualname__
    if issubclass(kind, Enum):
        head |= {name: member.value for name, member in kind.__members__.items()}
    bases = () if is_typeddict(kind) else kind.__bases__
    return _empty_class, (type(kind), kind.__name__, bases, head), body, None, None, _fill_class


def _comes_with_a_class(kind: type, name: str, value: object) -> bool:
    if issubclass(kind, Enum) and (name in kind.__members__ or re.fullmatch(r"_[^_].*[^_]_", name)):
        return True  # its members, and the names that enum reserves
    if isinstance(value, MemberDescriptorType | GetSetDescriptorType):
        return value.__objclass__ is kind  # slots, __dict__ and __weakref__
    return isinstance(kind, ABCMeta) and name in _ABC_NAMES


def _empty_class(metaclass: type, name: str, bases: tuple[type, ...], head: dict[str, object]) -> type:
    def fill(namespace: dict[str, object]) -> None:
        for key, value in head.items():
            namespace[key] = value  # an enum's namespace does not notice `update`

    return new_class(name, bases, {"metaclass": metaclass}, fill)


def _fill_class(kind: type, body: dict[str, object]) -> None:
    for name, value in body.items():
        setattr(kind, name, value)


def pickled(anything: object) -> bytes:
    file = BytesIO()
    _Pickler(file).dump(anything)
    return file.getvalue()
