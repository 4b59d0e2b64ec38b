"""CPU time on one thread and peak memory on large data, as Markdown tables."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from measuring import (
    LEARNERS,
    Split,
    first_fold,
    fit_and_predict,
    print_table,
    real,
    run_alone,
    run_parts,
    synthetic,
)

from mlknn_rw import LabelAdaptiveKNN, MLkNN, read_dataset
from mlknn_rw.evaluation import score
from mlknn_rw.neighbors._screen import Screen

SAMPLED_QUERIES = 1000


def imdb() -> Split:
    data = read_dataset(Path(os.environ["MLKNN_RW_MIRROR"], "imdb", "Imdb.arff.bz2"))
    return first_fold(data.X, data.Y)


def real_rows() -> Iterator[list[str]]:
    for name in ("corel5k", "bibtex", "tmc2007-500"):
        works = (partial(fit_and_predict, learner()) for learner in LEARNERS.values())
        yield [name, *(str(run_alone(partial(real, name), work)) for work in works)]


def imdb_rows() -> Iterator[list[str]]:
    if not Path(os.environ.get("MLKNN_RW_MIRROR", ""), "imdb").is_dir():
        yield ["Not run: MLKNN_RW_MIRROR has no imdb", ""]
        return
    for name in ("ML-kNN", "LabelAdaptiveKNN"):
        yield [name, str(run_alone(imdb, partial(fit_and_predict, LEARNERS[name]())))]


def recall(model: Any, X: Any) -> float:
    """The share of the true neighbours that were found; for LabelAdaptiveKNN, in its worst space."""
    searches: list[tuple[Any, Any, int]]
    if isinstance(model, MLkNN):
        searches = [(model._index._searcher, model._index.embed(X).dense, model.n_neighbors_)]
    else:
        rows = model._encode(X).matrix
        searches = [(e._index._searcher, e._transform(rows).dense, e.n_neighbors) for e in model._embeddings]
    shares = [1.0]
    for searcher, queries, k in (search for search in searches if search[0] is not None):
        true, found = Screen(searcher._reference).nearest(queries, k), searcher.nearest(queries, k)
        assert true is not None
        shares.append((found[1] <= true[1][:, -1:]).mean())  # a row tied with the k-th is as good
    return float(np.min(shares))


def quality(model: Any, split: Split) -> Callable[[], list[str]]:
    outputs = fit_and_predict(model, split)

    def cells() -> list[str]:
        scores = score(split.test_Y, *outputs)
        found = recall(model, split.test_X[:SAMPLED_QUERIES])
        return [f"{found:.1%}", f"{scores['average_precision']:.4f}", f"{scores['f_macro']:.4f}"]

    return cells


def search_rows(cases: list[tuple[str, Callable[[], Split], type, tuple[str, ...]]]) -> Iterator[list[str]]:
    for title, load, learner, searches in cases:
        for search in searches:
            run = run_alone(load, partial(quality, learner(search=search)))
            yield [f"{title}, {learner.__name__}, {search}", str(run), *run.outputs]


if __name__ == "__main__":
    both, cost = ("exact", "approximate"), "Seconds (GB)"
    header = ["Case", cost, "Neighbours found", "Average precision", "Macro F"]
    clustered = partial(synthetic, features=128, labels=81, clusters=200)
    sizes = {60_000: both, 270_000: both[1:]}
    growth = {10_000: both, 100_000: both, 300_000: both, 1_000_000: both[1:]}
    cases: dict[str, Any] = {
        "clustered": [
            (f"{n:,} rows", partial(clustered, n), LabelAdaptiveKNN, how) for n, how in sizes.items()
        ],
        "loss": [
            (name, partial(real, name), learner, both)
            for name in ("yeast", "scene", "mediamill-sample")
            for learner in (MLkNN, LabelAdaptiveKNN)
        ],
        "growth": [
            (f"{n:,} rows", partial(synthetic, n, clusters=200), MLkNN, how) for n, how in growth.items()
        ],
    }
    run_parts(
        {
            "real": partial(print_table, [cost, *LEARNERS], real_rows()),
            "imdb": partial(print_table, ["On imdb", cost], imdb_rows()),
            **{name: partial(print_table, header, search_rows(case)) for name, case in cases.items()},
        }
    )
