"""Perform trials in this process or on local workers. Each result is handed over as it finishes."""

import os
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, starmap
from pathlib import Path
from time import process_time
from typing import Any, TypeVar

from learners.experiments.cluster import on_cluster
from learners.experiments.trials import Collect, OnProgress, Result, Trial, perform_locally
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.stopping import holding_signals

WORTH_SPREADING_SECONDS = 3.0
"""Starting workers, each with its own scikit-learn, takes about half of this."""
STEP_SECONDS = 3e-5

Answer = TypeVar("Answer")


def spread(
    trials: Iterator[Trial],
    count: int,
    collect: Collect,
    jobs: int | None,
    cluster: str | None,
    progress: OnProgress,
) -> None:
    """With no `jobs`, trials run here until the rest look long enough to pay for starting workers."""

    def report(trial: Trial, result: Result) -> None:
        collect(trial, result)
        progress(trial.work.length)

    if cluster is not None:
        on_cluster(cluster, trials, report)
        return
    spent = 0.0
    for done, trial in enumerate(trials):
        guess = TASKS[trial.scenario.world_name()].episode_seconds if trial.work.episodes else STEP_SECONDS
        seconds_left = (spent / done if done else guess * trial.work.length) * (count - done)
        worth_it = jobs is not None or seconds_left > WORTH_SPREADING_SECONDS
        if worth_it and (workers := _worker_count(jobs, count - done)) > 1:
            _on_workers(workers, perform_locally, zip(chain([trial], trials)), report)
            return
        started = process_time()
        collect(*perform_locally(trial, progress))
        spent += process_time() - started


def mapped(work: Callable[..., Answer], tasks: Sequence[tuple[Any, ...]], jobs: int | None) -> list[Answer]:
    """`work(*task)` for each task, in order, on the same local workers as trials."""
    if (workers := _worker_count(jobs, len(tasks))) < 2:
        return list(starmap(work, tasks))
    answers: dict[int, Answer] = {}
    _on_workers(workers, lambda number, task: (number, work(*task)), enumerate(tasks), answers.__setitem__)
    return [answers[number] for number in range(len(tasks))]


def _worker_count(jobs: int | None, tasks: int) -> int:
    if jobs is None and tasks > 1:
        from joblib import cpu_count

        jobs = cpu_count()
    return min(jobs or 1, tasks)


def _on_workers(
    workers: int,
    work: Callable[..., tuple[Any, ...]],
    tasks: Iterable[tuple[Any, ...]],
    collect: Callable[..., None],
) -> None:
    """`collect(*work(*task))` for each task, in the order in which they finish."""
    from concurrent.futures import BrokenExecutor
    from multiprocessing import get_context

    from joblib import Parallel, delayed

    parallel = Parallel(
        workers,
        backend="loky",
        return_as="generator_unordered",
        initializer=_prepare_worker,
        initargs=(Path.cwd(),),
    )
    with warnings.catch_warnings(), ExitStack() as stack:
        warnings.filterwarnings("ignore", module="joblib")  # that an interrupted job had tasks left
        with holding_signals():
            get_context("spawn").Lock()  # starts Python's resource tracker, which lets Ctrl+C through again
        with holding_signals():  # or each worker would print a traceback while it still imports
            finished = stack.enter_context(closing(parallel(delayed(work)(*task) for task in tasks)))
        try:
            for answer in finished:
                collect(*answer)
        except BrokenExecutor:
            raise InputError("A worker died, perhaps for lack of memory. Try fewer --jobs.") from None


def _prepare_worker(folder: Path) -> None:
    # joblib reuses workers while these arguments stay the same, and an agent's path may be relative.
    os.chdir(folder)
    # Ctrl+C reaches every process of the terminal. Workers ignore it, and joblib then ends them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
