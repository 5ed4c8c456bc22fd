"""numpy, loaded when it is first used. The window's first frame would otherwise wait a third longer."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

__all__ = ["Array", "np"]

if TYPE_CHECKING:
    import numpy as np

    Array: TypeAlias = np.ndarray[Any, Any]
else:

    class _Numpy:
        def __getattr__(self, name):
            setattr(self, name, found := getattr(import_module("numpy"), name))
            return found

    class _AnyArray(type):
        def __instancecheck__(cls, thing):
            return isinstance(thing, np.ndarray)

    class Array(metaclass=_AnyArray):
        """The type of a field that holds an array."""

    np = _Numpy()
