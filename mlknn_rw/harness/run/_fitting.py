"""One method on one fold. This file's source is part of every stored key."""

import tracemalloc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.utils import get_tags

from mlknn_rw.evaluation._metrics import LOWER_IS_BETTER, score
from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._scores import label_scores
from mlknn_rw.utils._sharing import SharedWork, sharing
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix

_DENSE_CELLS = 250_000_000
_WARM_UP_ROWS = 100


@dataclass(frozen=True)
class Recipe:
    """An unfitted estimator, and how to run it."""

    estimator: Any
    grid: Any = None  # tuned by cross-validation inside each training fold
    tune_metric: str = "f_macro"
    tune_folds: int = 3
    measure: str | None = None  # "time" or "memory": run alone, warmed up and with nothing shared


class Split(NamedTuple):
    """A fold's arrays. The test labels are left out, so nothing can learn from them."""

    X_train: Matrix
    Y_train: Array
    X_test: Matrix
    categorical: Array
    label_names: list[str]
    seed: int


def make_split(
    X: Matrix, Y: Array, categorical: Array, label_names: list[str], train: Array, test: Array, seed: int
) -> Split:
    """Missing values get the training rows' mean, or for a category their commonest value."""
    # An unpickled dtype is not NumPy's own object; validation would then copy, which defeats sharing.
    parts: list[Matrix] = [
        (X if sparse.issparse(X) else np.asarray(X))[rows].astype(np.float64) for rows in (train, test)
    ]
    if np.isnan(X.data if sparse.issparse(X) else X).any():
        fill = np.zeros(X.shape[1])
        for strategy, columns in (("mean", ~categorical), ("most_frequent", categorical)):
            if columns.any():
                imputer = SimpleImputer(strategy=strategy, keep_empty_features=True)
                fill[columns] = imputer.fit(parts[0][:, columns]).statistics_
        for part in parts:
            if sparse.issparse(part):
                np.copyto(part.data, fill[part.indices], where=np.isnan(part.data))
            else:
                np.copyto(part, fill, where=np.isnan(part))
    return Split(parts[0], np.asarray(Y[train]), parts[1], np.asarray(categorical), label_names, seed)


def _bound(estimator: Any, split: Split) -> Any:
    """A fresh copy, with the dataset's categorical mask or label names, and the fold's seed filled in."""
    estimator = clone(estimator, safe=False)
    values: dict[str, Any] = {}
    for name, value in (estimator.get_params() if hasattr(estimator, "get_params") else {}).items():
        word = value if isinstance(value, str) else None
        if word == "from_data":
            values[name] = split.label_names if name.endswith("label_names") else split.categorical
        elif word == "from_fold" or (value is None and name.rpartition("__")[2] == "random_state"):
            values[name] = split.seed
    if values:
        estimator.set_params(**values)
    return estimator


def _is_plain(estimator: Any) -> bool:
    """Whether it is one of ours, with one pass for both outputs and no writes to its input."""
    return isinstance(estimator, MultiLabelClassifier) and type(estimator).__module__.startswith("mlknn_rw.")


def _input_for(estimator: Any, X: Matrix) -> Matrix:
    if _is_plain(estimator):
        return X
    takes_sparse = False
    with suppress(AttributeError):  # an estimator without scikit-learn's tags
        takes_sparse = get_tags(estimator).input_tags.sparse
    if sparse.issparse(X) and not takes_sparse and X.shape[0] * X.shape[1] <= _DENSE_CELLS:
        return X.toarray()
    return X.copy()


def _outputs(estimator: Any, X: Matrix, n_labels: int) -> tuple[Array, Array]:
    if _is_plain(estimator):
        scores, labels = estimator._scores_and_labels(X)
    else:
        scores, labels = label_scores(estimator, X, n_labels), estimator.predict(X)
    labels = labels if sparse.issparse(labels) or np.ndim(labels) != 1 else np.reshape(labels, (-1, 1))
    if np.shape(labels) != scores.shape:
        raise ValueError(f"predict gave shape {np.shape(labels)}, but (rows, labels) is {scores.shape}.")
    if np.isnan(scores).any():
        raise ValueError("The scores contain NaN.")
    return scores, label_matrix(labels)


def _merit(metric: str, estimator: Any, X: Matrix, Y: Array) -> float:
    value = score(Y, *_outputs(estimator, X, Y.shape[1]), metrics=[metric])[metric]
    return -value if metric in LOWER_IS_BETTER else value


def _fit(recipe: Recipe, split: Split) -> tuple[Any, dict[str, Any]]:
    estimator = _bound(recipe.estimator, split)
    X, Y, chosen = _input_for(estimator, split.X_train), split.Y_train.copy(), {}
    if recipe.grid:
        folds = KFold(recipe.tune_folds, shuffle=True, random_state=split.seed)
        merit = partial(_merit, recipe.tune_metric)
        search = GridSearchCV(
            estimator, recipe.grid, scoring=merit, cv=folds, refit=False, error_score="raise"
        )
        with sharing(None):  # each candidate gets new arrays, so keeping their work would only fill memory
            chosen = search.fit(X, Y).best_params_
        estimator.set_params(**clone(chosen, safe=False))
    estimator.fit(X, Y)
    return estimator, {**(estimator._choices() if _is_plain(estimator) else {}), **chosen}


@contextmanager
def _global_seed(seed: int) -> Iterator[None]:
    """For estimators that draw from NumPy's global generator."""
    state = np.random.get_state()
    np.random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(state)


def fit_and_predict(recipe: Recipe, split: Split, work: SharedWork) -> tuple[Array, Array, dict[str, Any]]:
    """Scores, 0/1 predictions, and what the fit cost and chose."""
    if recipe.measure:
        few = slice(None, None, max(1, len(split.Y_train) // _WARM_UP_ROWS))
        # It only loads compiled code; a real fault or warning shows again below.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            _run(recipe, split._replace(X_train=split.X_train[few], Y_train=split.Y_train[few]), SharedWork())
        work = SharedWork()
    if recipe.measure != "memory":
        return _run(recipe, split, work)
    tracemalloc.start()
    try:
        scores, labels, info = _run(recipe, split, work)
        return scores, labels, {**info, "peak_bytes": tracemalloc.get_traced_memory()[1]}
    finally:
        tracemalloc.stop()


def _run(recipe: Recipe, split: Split, work: SharedWork) -> tuple[Array, Array, dict[str, Any]]:
    # A user's estimator may change an array between two fits, which sharing by identity would miss.
    with _global_seed(split.seed), sharing(work if _is_plain(recipe.estimator) else None):
        (estimator, choices), fit_seconds = work.charged(lambda: _fit(recipe, split))
        (scores, labels), predict_seconds = work.charged(
            lambda: _outputs(estimator, _input_for(estimator, split.X_test), split.Y_train.shape[1])
        )
    return (
        scores,
        labels,
        {"fit_seconds": fit_seconds, "predict_seconds": predict_seconds, "choices": choices},
    )
