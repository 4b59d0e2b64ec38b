"""Measure the speed targets side by side, and print them as a Markdown table."""

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import KFold
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from mlknn_rw import MLRWKNN, CSMLAkNN, DatasetUnavailable, MLkNN, load_dataset
from mlknn_rw.utils._types import Array, Matrix

YEAST_TRAINING_ROWS = 1500
WARM_UP_ROWS = 200
BARE = "bare search"
PEER = "scikit-multilearn-ng"


class Split(NamedTuple):
    X: Matrix
    Y: Array
    test_X: Matrix
    test_Y: Array


Work = Callable[[Split], object]


def first_fold(X: Matrix, Y: Array) -> Split:
    """The first of five shuffled folds."""
    train, test = next(KFold(5, shuffle=True, random_state=0).split(Y))
    return Split(X[train], Y[train], X[test], Y[test])


def yeast_split(X: Matrix, Y: Array) -> Split:
    cut = YEAST_TRAINING_ROWS
    return Split(X[:cut], Y[:cut], X[cut:], Y[cut:])


def warm_up_part(split: Split) -> Split:
    return Split(*(part[:WARM_UP_ROWS] for part in split))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor() or platform.machine())
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "scikit-learn", PEER))
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores; {system}, {libraries}."


def bare_search(k: int) -> Work:
    def search(split: Split) -> object:
        index = NearestNeighbors(n_neighbors=k, algorithm="brute").fit(split.X)
        return index.kneighbors(split.X), index.kneighbors(split.test_X)

    return search


def fit_and_predict(learner: Callable[..., Any], **parameters: Any) -> Work:
    return lambda split: learner(**parameters).fit(split.X, split.Y).predict(split.test_X)


def best_seconds(works: dict[str, Work], split: Split, rounds: int) -> dict[str, float]:
    """The least CPU time of each work. They take turns, so that a slow spell falls on all of them."""
    for work in works.values():
        work(warm_up_part(split))
    best = dict.fromkeys(works, np.inf)
    with threadpool_limits(1):  # after the warm-up, which loads the libraries that it limits
        for _ in range(rounds):
            for name, work in works.items():
                start = time.process_time()
                work(split)
                best[name] = min(best[name], time.process_time() - start)
    return best


def verdict(met: bool) -> str:
    return "met" if met else "missed"


class Case(NamedTuple):
    title: str
    dataset: str
    split: Callable[[Matrix, Array], Split]
    work: Work
    k: int
    most_times_bare: float
    least_times_faster: float | None = None  # than the peer


CASES = (
    Case("ML-kNN, yeast split", "yeast", yeast_split, fit_and_predict(MLkNN), 10, 1.3, 15),
    Case("ML-kNN, scene fold", "scene", first_fold, fit_and_predict(MLkNN), 10, 1.3, 15),
    Case(
        "MLRWKNN, yeast split, K = 32", "yeast", yeast_split, fit_and_predict(MLRWKNN, n_neighbors=32), 32, 4
    ),
    Case("CS-MLAkNN, yeast fold, search for k", "yeast", first_fold, fit_and_predict(CSMLAkNN), 20, 40),
)


def case_rows(case: Case, rounds: int) -> Iterator[list[str]]:
    try:
        data = load_dataset(case.dataset)
    except DatasetUnavailable as error:
        print(error, file=sys.stderr)
        yield [case.title, "", "", "", "", "not run"]
        return
    works = {case.title: case.work, BARE: bare_search(case.k)}
    if case.least_times_faster:
        from skmultilearn.adapt import MLkNN as PeerMLkNN

        works[PEER] = fit_and_predict(PeerMLkNN, k=case.k)
    seconds = best_seconds(works, case.split(data.X, data.Y), rounds)
    own = seconds[case.title]
    start, ratio = [case.title, f"{own:.3f} s"], own / seconds[BARE]
    yield [
        *start,
        f"{BARE}, {seconds[BARE]:.3f} s",
        f"{ratio:.2f} times as long",
        f"at most {case.most_times_bare:g}",
        verdict(ratio <= case.most_times_bare),
    ]
    if case.least_times_faster:
        ratio = seconds[PEER] / own
        yield [
            *start,
            f"{PEER}, {seconds[PEER]:.3f} s",
            f"{ratio:.0f} times faster",
            f"at least {case.least_times_faster:g}",
            verdict(ratio >= case.least_times_faster),
        ]


def help_row(rounds: int, target: float = 1.5) -> list[str]:
    title, command = "`mlknn-rw --help`", Path(sys.executable).with_name("mlknn-rw")
    best = np.inf
    for _ in range(rounds):
        start = time.perf_counter()
        try:
            subprocess.run([command, "--help"], check=True, stdout=subprocess.DEVNULL)
        except (OSError, subprocess.CalledProcessError) as error:
            print(error, file=sys.stderr)
            return [title, "", "", "", "", "not run"]
        best = min(best, time.perf_counter() - start)
    return [title, f"{best:.2f} s", "", "", f"under {target:g} s", verdict(best < target)]


def all_rows(rounds: int) -> Iterator[list[str]]:
    for case in CASES:
        yield from case_rows(case, rounds)
    yield help_row(rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="timings to take the best of (default: 9)")
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be at least 1")
    print_table(["Work", "Time", "Against", "Ratio", "Target", "Verdict"], all_rows(rounds))
    print(f"\nCPU time of fit and predict on one thread, best of {rounds}; wall time for the command.")
    print(hardware())


if __name__ == "__main__":
    main()
