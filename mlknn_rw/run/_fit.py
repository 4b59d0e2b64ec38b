"""One method on one fold."""

import tracemalloc
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold, KFold

from mlknn_rw.config._fit_spec import FitSpec, Tuning
from mlknn_rw.evaluation._metrics import score
from mlknn_rw.learners._protocol import (
    choices,
    decisions_by_target,
    fit_estimator,
    scores_and_labels,
    takes_unknown_labels,
)
from mlknn_rw.run._placeholders import fill_placeholders
from mlknn_rw.run._split import Split
from mlknn_rw.utils._seeding import global_seed
from mlknn_rw.utils._sharing import FoldCache, sharing
from mlknn_rw.utils._types import Array

_WARM_UP_ROWS = 100


def reads_unknown_as_zero(estimator: Any, split: Split) -> bool:
    return split.Y_train.dtype.kind == "f" and not takes_unknown_labels(estimator)


def _fitted(estimator: Any, parameters: dict[str, Any], split: Split) -> Any:
    estimator = clone(estimator, safe=False)
    if parameters:
        estimator.set_params(**clone(parameters, safe=False))
    fill_placeholders(estimator, split)
    labels = (
        np.nan_to_num(split.Y_train).astype(int) if reads_unknown_as_zero(estimator, split) else split.Y_train
    )
    fit_estimator(estimator, split.X_train, labels, split.groups, split.weights)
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


class Fitted(NamedTuple):
    scores: Array
    predictions: Array
    by_target: dict[str, Array]  # a calibrated method's predictions under each decision rule
    info: dict[str, Any]  # what the fit cost and chose


def _run(spec: FitSpec, split: Split, cache: FoldCache) -> Fitted:
    chosen: dict[str, Any] = {}
    tune_seconds = 0.0
    with global_seed(split.seed), sharing(cache):
        if tuning := spec.tuning:
            chosen, tune_seconds = cache.charged(lambda: _tune(spec.estimator, tuning, split))
        estimator, fit_seconds = cache.charged(lambda: _fitted(spec.estimator, chosen, split))
        (scores, labels), predict_seconds = cache.charged(
            lambda: scores_and_labels(estimator, split.X_test, split.Y_train.shape[1])
        )
    info: dict[str, Any] = {
        "fit_seconds": tune_seconds + fit_seconds,
        "tune_seconds": tune_seconds,
        "predict_seconds": predict_seconds,
        "choices": choices(estimator) | chosen,
        "unknown_as_zero": reads_unknown_as_zero(estimator, split),
    }
    return Fitted(scores, labels, decisions_by_target(estimator, scores), info)


def tune_and_fit(spec: FitSpec, split: Split) -> tuple[Any, dict[str, Any]]:
    """The fitted estimator, and its grid's winner. Given that winner and no grid, it makes the same fit."""
    with global_seed(split.seed):
        chosen = _tune(spec.estimator, spec.tuning, split) if spec.tuning else {}
    with global_seed(split.seed):
        return _fitted(spec.estimator, chosen, split), chosen


def warm_up(spec: FitSpec, split: Split) -> None:
    """Loads compiled code before a measurement. A real fault or warning shows again in the fit."""
    few = np.arange(0, len(split.Y_train), max(1, len(split.Y_train) // _WARM_UP_ROWS))
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        _run(spec, split.inner(few, few)._replace(X_test=split.X_test), FoldCache())


def fit_and_predict(spec: FitSpec, split: Split, cache: FoldCache) -> Fitted:
    if spec.measure != "memory":
        return _run(spec, split, cache)
    tracemalloc.start()
    try:
        fitted = _run(spec, split, cache)
        fitted.info["peak_bytes"] = tracemalloc.get_traced_memory()[1]
        return fitted
    finally:
        tracemalloc.stop()
