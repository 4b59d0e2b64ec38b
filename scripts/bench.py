"""Time each neighbour learner beside a bare neighbour search, and print Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
from measuring import (
    LEARNERS,
    Work,
    bare_search,
    cpu_seconds,
    fit_and_predict,
    print_table,
    real,
    run_alone,
    run_parts,
    synthetic,
    timed,
    warm_up,
)

from mlknn_rw import CSMLAkNN

IMPORT = "import numba, numpy, sklearn.neighbors; from mlknn_rw import CSMLAkNN"
FIRST_FIT = "X = numpy.random.rand(300, 20); CSMLAkNN().fit(X, X[:, :4] > 0.7).predict(X)"


def yeast_rows() -> Iterator[list[str]]:
    works: dict[str, Work] = {name: partial(fit_and_predict, learner()) for name, learner in LEARNERS.items()}
    works, split = {"The search": bare_search, **works}, real("yeast")
    seconds = cpu_seconds(*(partial(work, split) for work in works.values()), rounds=9)
    for name, own in zip(works, seconds, strict=True):
        yield [name, f"{own:.3f}", f"{own / seconds[0]:.1f}"]


def growth_rows() -> Iterator[list[str]]:
    for rows in (6_000, 12_000, 24_000):
        load = partial(synthetic, rows)
        search, run = (run_alone(load, work) for work in (bare_search, partial(fit_and_predict, CSMLAkNN())))
        yield [f"{rows:,}", str(run), f"{run.seconds / search.seconds:.0f}"]


def thread_rows() -> Iterator[list[str]]:
    split = synthetic(20_000)
    for name, learner in LEARNERS.items():
        works = [partial(fit_and_predict, learner(n_jobs=n_jobs)) for n_jobs in (1, 2)]
        warm_up(works[1], split)
        runs = [timed(partial(work, split), time.perf_counter) for _ in range(2) for work in works]
        one, two = (min(seconds for seconds, _ in runs[at::2]) for at in (0, 1))
        same = all(np.array_equal(outputs, runs[0][1]) for _, outputs in runs)
        yield [name, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}", "yes" if same else "NO"]


def process_seconds(code: str) -> float:
    """CPU time, with nothing compiled."""
    with TemporaryDirectory() as empty:
        start = os.times()
        environment = {**os.environ, "NUMBA_CACHE_DIR": empty, "OMP_NUM_THREADS": "1"}
        subprocess.run([sys.executable, "-c", code], env=environment, check=True, stderr=subprocess.DEVNULL)
        end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def compile_rows() -> Iterator[list[str]]:
    imported, fitted = (
        min(process_seconds(code) for _ in range(2)) for code in (IMPORT, f"{IMPORT}; {FIRST_FIT}")
    )
    yield ["CS-MLAkNN", f"{imported:.1f}", f"{fitted:.1f}", f"{fitted / imported:.1f}"]


if __name__ == "__main__":
    times = "Times the search"
    tables = {
        "yeast": (["On yeast", "Seconds", times], yeast_rows),
        "growth": (["CS-MLAkNN, rows", "Seconds (GB)", times], growth_rows),
        "threads": (
            ["16,000 rows", "Wall seconds, `n_jobs=1`", "`n_jobs=2`", "Speed-up", "Same bits"],
            thread_rows,
        ),
        "compile": (["First use", "Import, seconds", "With a first fit", "Ratio"], compile_rows),
    }
    run_parts({name: partial(print_table, header, rows()) for name, (header, rows) in tables.items()})
