"""Perform trials on a Dask cluster, whose workers have Giveway installed but see none of our files."""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import islice
from time import monotonic, sleep
from typing import Any

from learners.experiments.traces import TrialPlace, in_chunks
from learners.experiments.trials import Collect, Result, Trial, Work, no_progress, perform
from sim.errors import InputError

CONNECT_SECONDS = 5
POLL_SECONDS = 0.02
STILL_WANTED_SECONDS = 1
CHUNKS_IN_FLIGHT = 16
LEAST_TRIALS_IN_FLIGHT = 256


def check_scheduler(address: str) -> None:
    """Dask's client hangs on a malformed address or on the dashboard's port, so ask more plainly first."""
    import asyncio

    dask = _dask()

    async def kind() -> object:
        async with dask.rpc(address, connection_args=dask.Security().get_connection_args("client")) as server:
            return (await asyncio.wait_for(server.identity(), CONNECT_SECONDS))["type"]

    try:
        if asyncio.run(kind()) != "Scheduler":
            raise ValueError("a worker does")
    except (OSError, ValueError, TypeError, MemoryError) as error:  # a web page reads as a huge message
        cause = f" ({error})" if isinstance(error, ValueError | TypeError) else ""
        raise InputError(
            f"No Dask scheduler answers at {address!r}{cause}. "
            "Give the address that `dask scheduler` prints, such as tcp://host:8786."
        ) from None


def on_cluster(address: str, trials: Iterator[Trial], collect: Collect) -> None:
    dask = _dask()
    try:
        # Leaving the client cancels whatever is still to do.
        with dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            _gather(dask, client, trials, collect)
    except ModuleNotFoundError as error:
        raise InputError(f"A worker cannot import {error.name}. Install Giveway on every worker.") from None
    except (dask.KilledWorker, dask.CancelledError, dask.comm.CommClosedError) as error:
        raise InputError(f"The cluster at {address} failed: {error}. Its logs say why.") from None


def _dask() -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        raise InputError('--cluster needs Dask. In a clone of Giveway: pip install ".[cluster]"') from None


def _gather(dask: Any, client: Any, trials: Iterator[Trial], collect: Collect) -> None:
    threads = sum(client.nthreads().values())
    if not threads:
        print("The scheduler has no workers yet. Waiting for one; Ctrl+C gives up.", file=sys.stderr)
    chunks = dask.Queue(f"giveway-{os.urandom(16).hex()}", client, maxsize=CHUNKS_IN_FLIGHT)
    running: dict[TrialPlace, tuple[Trial, Any]] = {}
    while True:
        for trial in islice(trials, max(LEAST_TRIALS_IN_FLIGHT, 2 * threads) - len(running)):
            # A pickled run holds its scenario, and the code of an agent from the user's own file.
            sent = pickle.dumps(trial.begin()), trial.work, trial.place
            future = client.submit(_perform, *sent, trial.trace and chunks.name, pure=False)
            running[trial.place] = trial, future
        if not running:
            return
        # A trial that is done has sent all its chunks, so look for those trials first.
        done = [(trial, future) for trial, future in running.values() if future.done()]
        arrived = chunks.get(batch=True)
        for place, number, chunk in arrived:
            # A trial whose worker died starts again, and repeats its chunks.
            if tuple(place) in running and (trace := running[tuple(place)][0].trace):
                trace.keep(place, number, chunk)
        for trial, future in done:
            collect(trial, future.result())
            del running[trial.place]
        if not done and not arrived:
            sleep(POLL_SECONDS)


def _perform(run: bytes, work: Work, place: TrialPlace, queue: str | None) -> Result:
    """On a worker. Dask cannot stop a running task, so the task asks whether it is still wanted."""
    dask = _dask()
    worker = dask.get_worker()
    chunks = dask.Queue(queue, dask.get_client()) if queue else None
    key, wanted, asked_at = worker.get_current_task(), True, monotonic()

    def cancelled() -> bool:
        nonlocal wanted, asked_at
        if wanted and monotonic() - asked_at > STILL_WANTED_SECONDS:
            wanted = key in dask.get_client().processing([worker.address])[worker.address]
            asked_at = monotonic()
        return not wanted

    def send(number: int, chunk: bytes) -> None:
        while chunks and not cancelled():
            with suppress(TimeoutError):
                chunks.put((place, number, chunk), timeout=STILL_WANTED_SECONDS)
                return

    with in_chunks(send if chunks else None) as write:
        (result,) = perform(pickle.loads(run), work, write, no_progress, cancelled)
    if not wanted:
        raise dask.Reschedule  # so that part of a run is never taken for a result
    return result
