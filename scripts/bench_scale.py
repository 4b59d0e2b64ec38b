"""Measure time and peak memory on large data, each case in a fresh process, as Markdown tables."""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import numpy as np
from bench import Split, first_fold, hardware, print_table, verdict, warm_up_part
from threadpoolctl import threadpool_limits

from mlknn_rw import MLRWKNN, CSMLAkNN, DatasetUnavailable, MLkNN, load_dataset
from mlknn_rw.evaluation import score
from mlknn_rw.utils._types import Array

LEARNERS = {"ML-kNN": MLkNN, "MLRWKNN": MLRWKNN, "CS-MLAkNN": CSMLAkNN}
LARGE = {
    "tmc2007-500": ("ML-kNN", "MLRWKNN", "CS-MLAkNN"),
    "bibtex": ("ML-kNN", "MLRWKNN", "CS-MLAkNN"),
    "corel5k": ("ML-kNN", "MLRWKNN", "CS-MLAkNN"),
    "delicious": ("ML-kNN", "MLRWKNN"),
}
MOST_GIGABYTES = 3
YEAST_ROWS, FEATURES, LABELS = 2417, 103, 14
FACTORS, NOISE = 20, 0.5
MULTIPLES = (1, 2, 5, 10)
APPROXIMATE_ROWS = 200_000
RECALL_ROWS = 2000
FEWEST_ROWS = 100

SYNTHETIC = (
    f"The synthetic rows have {FEATURES} features, random mixtures of {FACTORS} Gaussian factors plus noise "
    f"of {NOISE:g} times their deviation. They form one cloud, with no clusters for an index to exploit. "
    f"Each of {LABELS} labels is a noisy half-space of the factors; they hold from 75% down to 1.5% of rows."
)


class Run(NamedTuple):
    rows: int
    seconds: float
    gigabytes: float
    scores: dict[str, float]
    neighbors: Array | None

    def cost(self) -> list[str]:
        return [f"{self.seconds:.1f}", f"{self.gigabytes:.2f}"]


def synthetic(rows: int) -> Split:
    rng = np.random.default_rng(0)
    mixing, directions = (rng.normal(size=(FACTORS, width)) / FACTORS**0.5 for width in (FEATURES, LABELS))
    factors = rng.normal(size=(rows, FACTORS))
    X = factors @ mixing + rng.normal(scale=NOISE, size=(rows, FEATURES))
    strength = factors @ directions + rng.normal(scale=NOISE, size=(rows, LABELS))
    ranks = strength.argsort(axis=0).argsort(axis=0)
    return first_fold(X, (ranks < rows * np.geomspace(0.75, 0.015, LABELS)).astype(np.int8))


def reduced(rows: int, share: float) -> int:
    return max(FEWEST_ROWS, round(rows * share))


def real(name: str, share: float) -> Split:
    data = load_dataset(name)
    rows = reduced(len(data.Y), share)
    return first_fold(data.X[:rows], data.Y[:rows])


def peak_gigabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def measure(load: Callable[[], Split], model: Any, keep_neighbors: bool, pipe: Connection) -> None:
    try:
        split = load()
    except DatasetUnavailable as error:
        print(error, file=sys.stderr)
        pipe.send("not run")
        return
    small = warm_up_part(split)
    model.fit(small.X, small.Y).predict(small.test_X)
    with threadpool_limits(1):
        start = time.process_time()
        outputs = model.fit(split.X, split.Y)._scores_and_labels(split.test_X)
        seconds, gigabytes = time.process_time() - start, peak_gigabytes()
        neighbors = None
        if keep_neighbors:
            queries = model._index.embed(split.test_X[:RECALL_ROWS])
            neighbors = model._index.nearest(model.n_neighbors_, queries).indices
    rows = len(split.Y) + len(split.test_Y)
    pipe.send(Run(rows, seconds, gigabytes, score(split.test_Y, *outputs), neighbors))


def run_alone(
    load: Callable[[], Split], model: Any, timeout: float | None, neighbors: bool = False
) -> Run | str:
    """Fit and predict in a fresh process, so that the peak memory is this case's; or say why not."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=measure, args=(load, model, neighbors, sender))
    process.start()
    sender.close()
    try:
        if receiver.poll(timeout):
            return receiver.recv()
        return f"stopped after {timeout:g} s"
    except EOFError:
        return "failed"
    finally:
        process.terminate()
        process.join()


def large_rows(options: argparse.Namespace) -> Iterator[list[str]]:
    for dataset in options.datasets:
        for method in LARGE[dataset]:
            if method not in options.methods:
                continue
            run = run_alone(partial(real, dataset, options.share), LEARNERS[method](), options.timeout)
            if isinstance(run, str):
                yield [dataset, method, "", "", "", run]
            else:
                yield [dataset, method, f"{run.rows:,}", *run.cost(), verdict(run.gigabytes < MOST_GIGABYTES)]


def growth_rows(options: argparse.Namespace) -> Iterator[list[str]]:
    for method in options.methods:
        for multiple in options.multiples:
            rows = reduced(multiple * YEAST_ROWS, options.share)
            run = run_alone(partial(synthetic, rows), LEARNERS[method](), options.timeout)
            yield [method, f"{rows:,}", *([run, ""] if isinstance(run, str) else run.cost())]


def approximate_rows(options: argparse.Namespace) -> Iterator[list[str]]:
    load, exact = partial(synthetic, reduced(APPROXIMATE_ROWS, options.share)), None
    for search in ("exact", "approximate"):
        run = run_alone(load, MLkNN(search=search), options.timeout, neighbors=True)
        if isinstance(run, str):
            yield [search, "", run, *[""] * 5]
            return
        exact = exact or run
        assert exact.neighbors is not None and run.neighbors is not None
        recall = (exact.neighbors[:, :, None] == run.neighbors[:, None, :]).any(axis=2).mean()
        quality = [
            f"{run.scores[name]:.4f}"
            + ("" if run is exact else f" ({run.scores[name] - exact.scores[name]:+.4f})")
            for name in ("average_precision", "f_macro")
        ]
        yield [
            search,
            f"{run.rows:,}",
            *run.cost(),
            f"{exact.seconds / run.seconds:.1f}",
            f"{recall:.3f}",
            *quality,
        ]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    large = commands.add_parser("large", help="the largest real datasets")
    growth = commands.add_parser("growth", help="synthetic data at multiples of yeast's rows")
    approximate = commands.add_parser("approximate", help="approximate against exact neighbour search")
    for command in (large, growth, approximate):
        command.add_argument("--share", type=float, default=1.0, help="use this share of the rows")
        command.add_argument("--timeout", type=float, help="stop a case after this many seconds")
    for command in (large, growth):
        command.add_argument("--methods", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    large.add_argument("--datasets", nargs="+", choices=LARGE, default=list(LARGE))
    growth.add_argument("--multiples", nargs="+", type=int, default=MULTIPLES)
    options = parser.parse_args()
    if not 0 < options.share <= 1:
        parser.error("--share must be above 0 and at most 1")
    return options


def main() -> None:
    options, cost = parse_options(), ["Rows", "Seconds", "Peak GB"]
    if options.command == "large":
        print_table(["Dataset", "Method", *cost, f"Under {MOST_GIGABYTES} GB"], large_rows(options))
    elif options.command == "growth":
        print_table(["Method", *cost], growth_rows(options))
    else:
        quality = ["Speed-up", "Neighbour recall", "Average precision", "Macro F"]
        print_table(["Search", *cost, *quality], approximate_rows(options))
    print("\nCPU time of fit and predict on one thread, on the first of five folds.")
    print("Peak GB is the resident memory of the whole process, data and libraries included.")
    if options.command != "large":
        print(SYNTHETIC)
    print(hardware())


if __name__ == "__main__":
    main()
