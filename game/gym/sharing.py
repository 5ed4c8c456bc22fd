"""One guard for copies of an environment that run in processes of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.managers import BaseManager
from signal import SIG_IGN, SIGINT, signal
from threading import Lock
from typing import Any

from msgspec import msgpack, structs

from learners.guard import Guard


class SharedGuard:
    """It has a guard's methods, and can be sent to another process. Each call goes to the one real guard."""

    def __init__(self, keeper: Any) -> None:
        self._keeper = keeper

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not callable(getattr(Guard, name, None)):
            raise AttributeError(f"A shared guard has only a guard's methods, and {name} is not one.")
        return lambda *arguments, **named: self._keeper.call(name, arguments, named)

    def snapshot(self) -> Guard:
        """A copy of the guard as it is now, such as for saving."""
        return msgpack.decode(self._keeper.encoded(), type=Guard)


class _Keeper:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._lock = Lock()  # the manager serves each process on a thread of its own

    def call(self, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        with self._lock:
            return getattr(self._guard, name)(*arguments, **named)

    def encoded(self) -> bytes:
        with self._lock:
            return msgpack.encode(self._guard)


class _Manager(BaseManager):
    pass


_Manager.register("keeper", _Keeper)


@contextmanager
def shared(guard: Guard) -> Iterator[SharedGuard]:
    """Lend the guard to a process of its own. When the block ends, `guard` holds all that was learned."""
    manager: Any = _Manager(ctx=get_context("spawn"))
    manager.start(signal, (SIGINT, SIG_IGN))  # Ctrl+C reaches every process, and must not lose the guard
    with manager:
        lent = SharedGuard(manager.keeper(guard))
        try:
            yield lent
        finally:
            for name, value in structs.asdict(lent.snapshot()).items():
                setattr(guard, name, value)
            vars(guard).clear()  # what it had worked out from its old fields
