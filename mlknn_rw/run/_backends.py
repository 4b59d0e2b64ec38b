"""Where the folds run: in this process, in workers here, or in workers on a dask cluster."""

import threading
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent import futures
from contextlib import ExitStack
from typing import NamedTuple

import joblib

from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._schema import Backend
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.run._executor import Executor, Limit, Outcome
from mlknn_rw.run._pickling import PickledMethod
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import AFTER_A_TIME_OUT, TIMED_OUT, Failure
from mlknn_rw.run._worker import Worker

_POLL_SECONDS = 1.0  # for workers that join a cluster


class FitRequest(NamedTuple):
    method: PickledMethod
    limit: Limit
    cell: int | None = None  # if given, a time-out stops the other requests for that cell


class Task(NamedTuple):
    """The fits of one fold, by key. They share their work."""

    data: Dataset
    fold: Fold
    fits: dict[str, FitRequest]


_workers: dict[str, dict[int, Worker]] = {}  # of each run that is under way, by thread
_timed_out: dict[str, set[int]] = {}  # the cells of each run


def _fit_all(executor: Executor | Worker, task: Task, timed_out: set[int]) -> Iterator[tuple[str, Outcome]]:
    executor.open(task.data, task.fold)
    for key, (method, limit, cell) in task.fits.items():
        outcome = AFTER_A_TIME_OUT if cell in timed_out else executor.fit(method, limit)
        if cell and isinstance(outcome, Failure) and outcome.kind == TIMED_OUT:
            timed_out.add(cell)
        yield key, outcome


def _staggered(task: Task, number: int) -> Task:
    """The task with its fits in an order that its number sets, so that workers do not compile the same loops.

    Each starts at another method, and every second one goes round them backwards. What one has compiled,
    the others load from disk.
    """
    fits = list(task.fits.items())
    start = number % len(fits)
    first, *rest = fits[start:] + fits[:start]
    return task._replace(fits=dict([first, *(reversed(rest) if number % 2 else rest)]))


def _supervise(run: str, task: Task, n_threads: int) -> list[tuple[str, Outcome]]:
    """Runs in a thread, ours or dask's, which only waits for its own worker process."""
    worker = _workers.setdefault(run, {}).setdefault(threading.get_ident(), Worker(n_threads))
    return list(_fit_all(worker, task, _timed_out.setdefault(run, set())))


def _close_workers(run: str) -> None:
    _timed_out.pop(run, None)
    for worker in list(_workers.pop(run, {}).values()):
        worker.close()


def _dask(
    backend: Backend, n_workers: int, run: str, stack: ExitStack
) -> tuple[futures.Executor, Callable[[], int]]:
    """The cluster, and a function that counts its threads."""
    try:
        import dask
        from distributed import Client, LocalCluster
    except ImportError:
        raise ConfigError(
            'backend=dask needs the extra: pip install ".[dask]" in the project\'s folder.'
        ) from None
    stack.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}))
    address = backend.address or stack.enter_context(
        LocalCluster(
            n_workers=n_workers,
            threads_per_worker=1,
            processes=False,  # each starts a process of ours
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address=None,
        )
    )
    try:
        client = stack.enter_context(Client(address, timeout=backend.timeout, set_as_default=False))
        client.wait_for_workers(1, timeout=backend.timeout)
    except (OSError, ValueError) as error:
        raise ConfigError(f"No dask scheduler with a worker at {address}: {one_line(error)}") from None
    stack.callback(client.run, _close_workers, run, on_error="ignore")
    return client.get_executor(pure=False), lambda: sum(client.nthreads().values())


def run_tasks(
    tasks: list[Task], backend: Backend, n_jobs: int, in_worker: bool
) -> Generator[tuple[str, Outcome], None, None]:
    """Each fit's key and outcome. A single local worker is this process itself, unless `in_worker` is set."""
    n_workers, run = min(joblib.effective_n_jobs(n_jobs), len(tasks)), uuid.uuid4().hex
    if backend.name == "local" and joblib.effective_n_jobs(n_jobs) == 1 and not in_worker:
        executor = Executor()
        for task in tasks:
            yield from _fit_all(executor, task, set())
        return
    with ExitStack() as stack:
        if backend.name == "dask":
            (pool, capacity), n_threads = _dask(backend, n_workers, run, stack), 1
        else:
            pool, capacity = stack.enter_context(futures.ThreadPoolExecutor(n_workers)), lambda: n_workers
            n_threads = max(1, joblib.cpu_count() // n_workers)
        stack.callback(_close_workers, run)
        waiting = deque([*map(_staggered, tasks, range(n_workers)), *tasks[n_workers:]])
        running = set[futures.Future[list[tuple[str, Outcome]]]]()
        done = running.copy()
        while waiting or running or done:
            # A task is handed out only when a thread is free, so a worker that joins late finds some left.
            for _ in range(min(len(waiting), max(1, capacity()) - len(running))):
                running.add(pool.submit(_supervise, run, waiting.popleft(), n_threads))
            for future in done:
                yield from future.result()
            done, running = futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED)
