"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class InputError(ValueError):
    """Something the user gave is wrong. The message names the cause and the mend."""


class BreakdownError(InputError):
    """A user's environment failed in the middle of a run. What had been learned until then is whole."""


class DoubtError(InputError):
    """A file can be read in several ways. Its arguments are the message, and data from which to ask."""

    @property
    def doubt(self) -> Any:
        return self.args[1]

    def __str__(self) -> str:
        return str(self.args[0])


@contextmanager
def within(place: object) -> Iterator[None]:
    """Says where in the user's input an error lies."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
