"""Where the tasks run."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import joblib
from joblib.externals.loky import get_reusable_executor

from mlknn_rw.harness._errors import ConfigError, one_line, unknown
from mlknn_rw.harness.run._fingerprint import Fingerprint, is_installed


@contextmanager
def backend(settings: dict[str, Any], n_jobs: Any, n_tasks: int, recipes: Iterable[Any]) -> Iterator[None]:
    """Sets up joblib for the block."""
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, int) or n_jobs == 0:
        raise ConfigError(f"n_jobs must be a number of workers, or -1 for one on each core, not {n_jobs!r}.")
    workers = min(joblib.effective_n_jobs(n_jobs), n_tasks)
    if settings["name"] == "dask":
        with _dask(settings, workers, recipes):
            yield
    elif settings["name"] == "local":
        try:
            with joblib.parallel_config("loky", n_jobs=workers, inner_max_num_threads=1):
                yield
        finally:
            if workers > 1:  # a worker kept for a later run would keep a user's module as it is now
                get_reusable_executor(reuse=True).shutdown(kill_workers=True)
    else:
        raise unknown("backend", settings["name"], ["local", "dask"])


@contextmanager
def _dask(settings: dict[str, Any], workers: int, recipes: Iterable[Any]) -> Iterator[None]:
    try:
        import cloudpickle
        from distributed import Client, LocalCluster
    except ImportError:
        raise ConfigError(
            'backend=dask needs the extra: pip install ".[dask]" in the project\'s folder.'
        ) from None
    with ExitStack() as stack:
        address = settings["address"] or stack.enter_context(
            LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        )
        try:
            client = stack.enter_context(Client(address, timeout=settings["timeout"]))
            client.wait_for_workers(1, timeout=settings["timeout"])
        except (OSError, ValueError) as error:
            raise ConfigError(f"No dask scheduler with a worker at {address}: {one_line(error)}") from None
        # Workers need no shared disk: a user's own modules travel with the tasks.
        for name in Fingerprint(*recipes).sources:
            file = getattr(sys.modules.get(name), "__file__", None)
            if file and not is_installed(Path(file)) and name.partition(".")[0] != "mlknn_rw":
                cloudpickle.register_pickle_by_value(sys.modules[name])
                stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        with joblib.parallel_config("dask", n_jobs=-1):
            yield
