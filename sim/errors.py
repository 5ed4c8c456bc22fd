"""The errors that users are meant to read."""

from typing import Any


class InputError(ValueError):
    """Something the user gave is wrong. The message names the cause and the mend."""


class DoubtError(InputError):
    """A file can be read in several ways. Its arguments are the message, and data from which to ask."""

    @property
    def doubt(self) -> Any:
        return self.args[1]

    def __str__(self) -> str:
        return str(self.args[0])
