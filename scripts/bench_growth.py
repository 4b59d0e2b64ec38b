"""How the cost grows with labels, rows and kinds of columns, and how it compares with napkinXC's.

Each figure is a ratio of CPU time on one thread, or of peak memory, from one run.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from measuring import Split, cpu_seconds, first_fold, fit_and_predict, print_table, real, run_parts, timed
from scipy import sparse

from mlknn_rw import MLRWKNN, CSMLAkNN, LabelAdaptiveKNN
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array

MANY_LABELS = ("bibtex", "delicious")
SINGLE_ROWS = 50


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def tagged(rows: int, labels: int, per_row: int = 5) -> Split:
    """`rows` to train on, of 20 features. Each has the labels whose directions it follows best."""
    rng, rows = np.random.default_rng(0), rows * 5 // 4
    X = rng.normal(size=(rows, 20))
    strength = X @ rng.normal(size=(20, labels)) + rng.normal(size=(rows, labels))
    return first_fold(X, (strength >= np.sort(strength)[:, [-per_row]]).astype(np.int8))


def growth_rows() -> Iterator[list[str]]:
    cases: dict[str, Any] = {
        "LabelAdaptiveKNN, 500 → 5,000 labels": (LabelAdaptiveKNN, (500, 500), (500, 5000)),
        "MLRWKNN, 100 → 1,000 labels": (MLRWKNN, (500, 100), (500, 1000)),
        "The same, with a tenth of them on each row": (MLRWKNN, (500, 100, 10), (500, 1000, 100)),
        "CS-MLAkNN, 500 → 5,000 rows": (CSMLAkNN, (500, 14), (5000, 14)),
    }
    for title, (learner, *shapes) in cases.items():
        works = [partial(fit_and_predict, learner(), tagged(*shape)) for shape in shapes]
        (short, long), (small, large) = cpu_seconds(*works), map(peak_megabytes, works)
        times = f"{short:.2f} → {long:.2f}", f"{long / short:.1f}"
        yield [title, *times, f"{small:.0f} → {large:.0f}", f"{large / small:.1f}"]


def mixed_rows() -> Iterator[list[str]]:
    """4,000 rows with 20 labels. Each has 60 words, drawn by Zipf's law, and 384 dense columns."""
    rng, rows, length = np.random.default_rng(0), 4000, 60
    vectors = rng.normal(size=(rows, 20)) @ rng.normal(size=(20, 384)) + rng.normal(size=(rows, 384))
    Y = (vectors[:, :20] > 5).astype(np.int8)
    for vocabulary in (2_000, 20_000):
        shares = 1 / np.arange(10, 10 + vocabulary)
        drawn = rng.choice(vocabulary, rows * length, p=shares / shares.sum())
        words = sparse.csr_array((np.ones(len(drawn)), (np.repeat(np.arange(rows), length), drawn)))
        tables = words, vectors, sparse.hstack([words, sparse.csr_array(vectors)], format="csr")
        works = (partial(fit_and_predict, LabelAdaptiveKNN(), first_fold(X, Y)) for X in tables)
        seconds = cpu_seconds(*works)
        yield [
            f"{vocabulary:,}",
            *(f"{part:.2f}" for part in seconds),
            f"{seconds[2] / sum(seconds[:2]):.2f}",
        ]


def our_top_labels(split: Split) -> Array:
    return fit_and_predict(LabelAdaptiveKNN(), split)[0].argmax(axis=1)


def peers_top_labels(split: Split) -> Array:
    """From a probabilistic label tree at its defaults, which is asked for five labels a row."""
    from napkinxc.models import PLT

    X, Y, test_X = (sparse.csr_matrix(part, dtype=np.float32) for part in split[:3])
    with TemporaryDirectory() as folder:
        model = PLT(folder, threads=1, seed=0)
        model.fit(X, Y)
        return np.array([labels[0] for labels in model.predict(test_X, top_k=5)])


def peer_rows() -> Iterator[list[str]]:
    if find_spec("napkinxc") is None:
        yield ['Not run: napkinXC needs `pip install ".[peer]"`', *[""] * 5]
        return
    for name in MANY_LABELS:
        split = real(name)
        works = [partial(top_labels, split) for top_labels in (our_top_labels, peers_top_labels)]
        rounds = [[timed(work) for work in works] for _ in range(3)]
        ours, peers = np.min([[seconds for seconds, _ in runs] for runs in rounds], axis=0)
        precisions = (split.test_Y[np.arange(len(top)), top].mean() for _, top in rounds[0])
        yield [name, f"{ours:.1f}", f"{peers:.1f}", f"{ours / peers:.2f}", *(f"{p:.3f}" for p in precisions)]


def alone_and_in_batch(X: Any, Y: Array, queries: Any) -> list[str]:
    model = LabelAdaptiveKNN().fit(X, Y)
    rows = [queries[row : row + 1] for row in range(SINGLE_ROWS)]
    seconds = cpu_seconds(lambda: [model.predict(row) for row in rows], lambda: model.predict(queries))
    alone, share = 1000 * seconds / [SINGLE_ROWS, queries.shape[0]]
    return [f"{alone:.2f}", f"{share:.2f}", f"{alone / share:.1f}"]


def single_rows() -> Iterator[list[str]]:
    for name in MANY_LABELS:
        X, Y, queries, _ = real(name)
        yield [f"{name}, sparse matrix", *alone_and_in_batch(X, Y, queries)]
        X, queries = (pd.DataFrame(dense(part)).add_prefix("word ") for part in (X, queries))
        yield [f"{name}, DataFrame", *alone_and_in_batch(X, Y, queries)]


if __name__ == "__main__":
    precisions = ["Our precision at 1", "PLT's"]
    tables = {
        "growth": (["Ten times the job", "Seconds", "Ratio", "Peak MB", "Ratio"], growth_rows),
        "mixed": (["Vocabulary", "Words, seconds", "Dense columns", "Both", "Both / the sum"], mixed_rows),
        "peer": (["Data", "Our seconds", "PLT's", "Ratio", *precisions], peer_rows),
        "single": (["Data", "One row, ms", "A row's share of a batch", "Ratio"], single_rows),
    }
    run_parts({name: partial(print_table, header, rows()) for name, (header, rows) in tables.items()})
