"""Spreads one fit over threads. No number depends on how many there are."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import Context, ContextVar
from functools import cache
from typing import Any, TypeVar

import joblib
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
U = TypeVar("U")

MOST_THREADS = "MLKNN_RW_MAX_THREADS"  # the harness gives each worker its share of the cores
_RANGES_PER_THREAD = 8  # so that a slow range leaves no thread idle for long

_n_threads: ContextVar[int] = ContextVar("n_threads", default=1)


@contextmanager
def using_threads(n_jobs: int | None) -> Iterator[None]:
    """`n_jobs` is as in scikit-learn."""
    count = n_jobs if n_jobs is not None and n_jobs > 0 else joblib.effective_n_jobs(n_jobs)
    token = _n_threads.set(max(1, min(count, int(os.environ.get(MOST_THREADS) or count))))
    try:
        yield
    finally:
        _n_threads.reset(token)


def n_threads() -> int:
    """The threads that the running fit or prediction may use."""
    return _n_threads.get()


def in_parallel(work: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """The results, in order. In a thread, `work` has no threads of its own and no fold's cache."""
    items = list(items)
    if (count := min(_n_threads.get(), len(items))) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda item: Context().run(work, item), items))


def over_rows(n_rows: int, work: Callable[[int, int], T]) -> list[T]:
    """`work(first, end)` for ranges that cover the rows. A row's result must not depend on its range."""
    count = 1 if _n_threads.get() == 1 else max(1, min(n_rows, _RANGES_PER_THREAD * _n_threads.get()))
    return in_parallel(lambda at: work(at * n_rows // count, (at + 1) * n_rows // count), range(count))


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


def without_blas_threads() -> AbstractContextManager[Any]:
    """Keeps BLAS from multiplying our threads. Only for products whose rounding decides nothing."""
    return nullcontext() if _n_threads.get() == 1 else _pools().limit(limits=1, user_api="blas")
