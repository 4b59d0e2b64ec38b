"""What the benchmarks share: data, timing in a fresh process, and Markdown tables."""

import multiprocessing
import os
import platform
import resource
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import KFold
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from mlknn_rw import MLRWKNN, CSMLAkNN, DatasetUnavailable, LabelAdaptiveKNN, MLkNN, load_dataset
from mlknn_rw.utils._types import Array, Matrix

LEARNERS = {"ML-kNN": MLkNN, "LabelAdaptiveKNN": LabelAdaptiveKNN, "MLRWKNN": MLRWKNN, "CS-MLAkNN": CSMLAkNN}
_WARM_UP_ROWS = 300
_FACTORS, _NOISE = 20, 0.5


class Split(NamedTuple):
    X: Matrix
    Y: Array
    test_X: Matrix
    test_Y: Array


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    outputs: Any

    def __str__(self) -> str:
        return f"{self.seconds:.1f} ({self.gigabytes:.2f})"


Work = Callable[[Split], Any]


def first_fold(X: Matrix, Y: Array) -> Split:
    """The first of five shuffled folds."""
    train, test = next(KFold(5, shuffle=True, random_state=0).split(Y))
    return Split(X[train], Y[train], X[test], Y[test])


def real(name: str) -> Split:
    data = load_dataset(name)
    return first_fold(data.X, data.Y)


def synthetic(rows: int, features: int = 103, labels: int = 14, clusters: int = 0) -> Split:
    """Mixtures of 20 Gaussian factors, plus noise. Each label is a noisy half-space of the factors.

    With `clusters`, the factors scatter round that many centres, half as widely as the centres do.
    """
    rng = np.random.default_rng(0)
    mixing, directions = (rng.normal(size=(_FACTORS, width)) / _FACTORS**0.5 for width in (features, labels))
    factors = rng.normal(size=(rows, _FACTORS))
    if clusters:
        factors = factors / 2 + rng.normal(size=(clusters, _FACTORS))[rng.integers(clusters, size=rows)]
    X = rng.normal(scale=_NOISE, size=(rows, features))
    X += factors @ mixing
    Y = np.empty((rows, labels), dtype=np.int8)
    noise = rng.normal(scale=_NOISE, size=(rows, labels))
    for label, share in enumerate(np.geomspace(0.75, 0.015, labels)):
        strength = factors @ directions[:, label] + noise[:, label]
        Y[:, label] = strength < np.quantile(strength, share)
    return first_fold(X, Y)


def bare_search(split: Split) -> None:
    index = NearestNeighbors(n_neighbors=11, algorithm="brute").fit(split.X)
    index.kneighbors(split.X), index.kneighbors(split.test_X)


def fit_and_predict(model: Any, split: Split) -> tuple[Array, Array]:
    return model.fit(split.X, split.Y)._scores_and_labels(split.test_X)


def warm_up(work: Work, split: Split) -> None:
    work(Split(*(part[:_WARM_UP_ROWS] for part in split)))


def timed(work: Callable[[], Any], clock: Callable[[], float] = time.process_time) -> tuple[float, Any]:
    """With BLAS on one thread. Warm up first, which loads the libraries that this limits."""
    with threadpool_limits(1):
        start = clock()
        outputs = work()
        return clock() - start, outputs


def cpu_seconds(*works: Callable[[], object], rounds: int = 3) -> Array:
    """Each work's least time, which leaves out the loading of compiled loops.

    The works take turns, so that a slow spell falls on all of them.
    """
    return np.min([[timed(work)[0] for work in works] for _ in range(rounds)], axis=0)


def _measure(load: Callable[[], Split], work: Work) -> Run:
    split = load()
    warm_up(work, split)
    seconds, outputs = timed(partial(work, split))
    unit = 1 if sys.platform == "darwin" else 1024
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
    return Run(seconds, gigabytes, outputs() if callable(outputs) else outputs)


def run_alone(load: Callable[[], Split], work: Work) -> Run:
    """In a fresh process, so that the peak memory is this case's.

    If the work returns a function, that is called once the measuring is over.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, load, work).result()


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|---{'|--:' * (len(header) - 1)}|", flush=True)
    try:
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)
    except DatasetUnavailable as error:
        print(f"\nThe rest was not run: {error}")


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor() or platform.machine())
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "scikit-learn"))
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores; {system}, {libraries}."


def run_parts(parts: dict[str, Callable[[], None]]) -> None:
    """Those that the command line names, or all."""
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(f"Name any of these parts, or none for all: {' '.join(parts)}")
    for name in chosen:
        parts[name]()
    print(f"\n{hardware()}")
