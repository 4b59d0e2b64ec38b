"""Where the folds run: in this process, in workers here, or in workers on a dask cluster."""

import threading
import uuid
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import joblib

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.harness._errors import ConfigError, one_line
from mlknn_rw.harness._results import AFTER_A_TIME_OUT, TIMED_OUT, Failure
from mlknn_rw.harness.config._schema import Backend
from mlknn_rw.harness.run._fitter import Fitter, Outcome
from mlknn_rw.harness.run._parcel import Parcel
from mlknn_rw.harness.run._protocols import Fold
from mlknn_rw.harness.run._worker import Worker


class Order(NamedTuple):
    parcel: Parcel
    time_limit: float | None
    series: str | None = None  # after a time-out, orders of the same series are not tried


class Task(NamedTuple):
    """The fits of one fold, by key. They share their work."""

    data: Dataset
    fold: Fold
    fits: dict[str, Order]


_workers: dict[str, dict[int, Worker]] = {}  # of each run that is under way, by thread
_timed_out: dict[str, set[str]] = {}  # the series of each run


def _fit_all(fitter: Fitter | Worker, task: Task, timed_out: set[str]) -> Iterator[tuple[str, Outcome]]:
    fitter.open(task.data, task.fold)
    for key, (parcel, time_limit, series) in task.fits.items():
        outcome = AFTER_A_TIME_OUT if series in timed_out else fitter.fit(parcel, time_limit)
        if series and isinstance(outcome, Failure) and outcome.kind == TIMED_OUT:
            timed_out.add(series)
        yield key, outcome


def _supervise(run: str, task: Task, n_threads: int) -> list[tuple[str, Outcome]]:
    """Runs in a thread, ours or dask's, which only waits for its own worker process."""
    worker = _workers.setdefault(run, {}).setdefault(threading.get_ident(), Worker(n_threads))
    return list(_fit_all(worker, task, _timed_out.setdefault(run, set())))


def _close_workers(run: str) -> None:
    _timed_out.pop(run, None)
    for worker in list(_workers.pop(run, {}).values()):
        worker.close()


@contextmanager
def _dask(backend: Backend, n_workers: int, run: str) -> Iterator[None]:
    try:
        import dask
        from distributed import Client, LocalCluster
    except ImportError:
        raise ConfigError(
            'backend=dask needs the extra: pip install ".[dask]" in the project\'s folder.'
        ) from None
    with ExitStack() as stack:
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
            client = stack.enter_context(Client(address, timeout=backend.timeout))
            client.wait_for_workers(1, timeout=backend.timeout)
        except (OSError, ValueError) as error:
            raise ConfigError(f"No dask scheduler with a worker at {address}: {one_line(error)}") from None
        stack.callback(client.run, _close_workers, run, on_error="ignore")
        with joblib.parallel_config("dask", n_jobs=-1):
            yield


def run_tasks(
    tasks: list[Task], backend: Backend, n_jobs: int, isolate: bool
) -> Generator[tuple[str, Outcome], None, None]:
    """Each fit's key and outcome. A single worker is this process itself, unless `isolate` is set."""
    n_workers, run = min(joblib.effective_n_jobs(n_jobs), len(tasks)), uuid.uuid4().hex
    if backend.name == "local" and joblib.effective_n_jobs(n_jobs) == 1 and not isolate:
        fitter = Fitter()
        for task in tasks:
            yield from _fit_all(fitter, task, set())
        return
    local = joblib.parallel_config("threading", n_jobs=n_workers) if backend.name == "local" else None
    n_threads = max(1, joblib.cpu_count() // max(1, n_workers)) if local else 1
    with local or _dask(backend, n_workers, run):
        try:
            calls = (joblib.delayed(_supervise)(run, task, n_threads) for task in tasks)
            for outcomes in joblib.Parallel(return_as="generator_unordered", batch_size=1)(calls):
                yield from outcomes
        finally:
            _close_workers(run)
