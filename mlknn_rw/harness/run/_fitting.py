"""One method on one fold. This file's source is part of every stored key."""

import random
import tracemalloc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold, KFold

from mlknn_rw.evaluation._metrics import score
from mlknn_rw.harness.config._recipe import Recipe, Tuning
from mlknn_rw.harness.run._split import Split
from mlknn_rw.learners._protocol import choices, fit_estimator, scores_and_labels
from mlknn_rw.utils._sharing import FoldCache, sharing
from mlknn_rw.utils._types import Array

_WARM_UP_ROWS = 100


def _fitted(estimator: Any, parameters: dict[str, Any], split: Split) -> Any:
    """A fresh copy, with the dataset's categorical mask or label names, and the fold's seed filled in."""
    estimator = clone(estimator, safe=False)
    if parameters:
        estimator.set_params(**clone(parameters, safe=False))
    values: dict[str, Any] = {}
    for name, value in (estimator.get_params() if hasattr(estimator, "get_params") else {}).items():
        word = value if isinstance(value, str) else None
        if word == "from_data":
            values[name] = (split.label_names if name.endswith("label_names") else split.categorical).copy()
        elif word == "from_fold" or (value is None and name.rpartition("__")[2] == "random_state"):
            values[name] = split.seed
    if values:
        estimator.set_params(**values)
    fit_estimator(estimator, split.X_train, split.Y_train)
    return estimator


def _tune(estimator: Any, tuning: Tuning, split: Split) -> dict[str, Any]:
    """The first of the best candidates, by its mean over the inner folds in which the metric is defined."""
    kind = KFold if split.groups is None else GroupKFold
    folds = kind(tuning.folds, shuffle=True, random_state=split.seed).split(
        split.Y_train, groups=split.groups
    )
    metric, values = tuning.metric, np.empty((len(tuning.candidates), tuning.folds))
    for fold, (train, test) in enumerate(folds):
        inner, truth = split.inner(train, test), split.Y_train[test]
        with sharing(None):  # no other method will meet these rows
            for at, candidate in enumerate(tuning.candidates):
                outputs = scores_and_labels(
                    _fitted(estimator, candidate, inner), inner.X_test, truth.shape[1]
                )
                values[at, fold] = score(truth, *outputs, tuning.conventions, [metric])[metric.name]
    means = np.ma.masked_array(values, np.isnan(values)).mean(axis=1)
    if means.count() == 0:
        raise ValueError(f"{metric.name} is undefined on every inner fold, so the grid cannot be tuned.")
    return tuning.candidates[means.argmin() if metric.lower_is_better else means.argmax()]


@contextmanager
def _global_seed(seed: int) -> Iterator[None]:
    """For estimators that draw from NumPy's or Python's global generator."""
    numpys, pythons = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(numpys)
        random.setstate(pythons)


def _run(recipe: Recipe, split: Split, cache: FoldCache) -> tuple[Array, Array, dict[str, Any]]:
    chosen: dict[str, Any] = {}
    tune_seconds = 0.0
    with _global_seed(split.seed), sharing(cache):
        if tuning := recipe.tuning:
            chosen, tune_seconds = cache.charged(lambda: _tune(recipe.estimator, tuning, split))
        estimator, fit_seconds = cache.charged(lambda: _fitted(recipe.estimator, chosen, split))
        (scores, labels), predict_seconds = cache.charged(
            lambda: scores_and_labels(estimator, split.X_test, split.Y_train.shape[1])
        )
    info = {"fit_seconds": tune_seconds + fit_seconds, "tune_seconds": tune_seconds}
    return (
        scores,
        labels,
        {**info, "predict_seconds": predict_seconds, "choices": choices(estimator) | chosen},
    )


def warm_up(recipe: Recipe, split: Split) -> None:
    """Loads compiled code before a measurement. A real fault or warning shows again in the fit."""
    few = np.arange(0, len(split.Y_train), max(1, len(split.Y_train) // _WARM_UP_ROWS))
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        _run(recipe, split.inner(few, few)._replace(X_test=split.X_test), FoldCache())


def fit_and_predict(recipe: Recipe, split: Split, cache: FoldCache) -> tuple[Array, Array, dict[str, Any]]:
    """Scores, 0/1 predictions, and what the fit cost and chose."""
    if recipe.measure != "memory":
        return _run(recipe, split, FoldCache() if recipe.measure else cache)
    tracemalloc.start()
    try:
        scores, labels, info = _run(recipe, split, FoldCache())
        return scores, labels, {**info, "peak_bytes": tracemalloc.get_traced_memory()[1]}
    finally:
        tracemalloc.stop()
