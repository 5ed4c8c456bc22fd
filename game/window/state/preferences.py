"""What the user set in the window, for the next start."""

from contextlib import suppress

from msgspec import Struct, structs

from game.session.storage.remembered import Remembered
from sim.errors import InputError


class Preferences(Struct, frozen=True):
    light: bool = False
    muted: bool = False


_file = Remembered("preferences", Preferences)


def recalled() -> Preferences:
    return [Preferences(), *_file.read()][-1]


def remember(**changes: bool) -> None:
    with suppress(InputError):  # it is one key to set again, which is not worth a message
        _file.write(structs.replace(recalled(), **changes))
