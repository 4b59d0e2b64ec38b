"""The one way in which a wrapper or the harness calls an estimator or a sampler.

Our own classes (`is_own`) never write to their input, so they get the caller's arrays and may share work
on them. Any other code, a subclass of ours included, gets its own copies on every call and runs with
sharing off, and what it returns is copied and checked.

fit_estimator               fits any estimator, with the groups and weights that it can use
takes_unknown_labels        says whether its Y may hold NaN
scores_and_labels           queries a multi-label one; `scores_or_margins` and `predicted_labels` give half
decisions_by_target         cuts those scores for each target
class_scores                queries a single-label one
resample                    calls a sampler
choices, check_parameters   read what a fit chose, and check settings before any fit
tie_rules                   fills in the placeholders for `ties` in a method's file
fast_path                   asks one of ours for a quicker way to the same numbers
"""

from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_array, check_consistent_length

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._routing import fit_estimator, nested_parts, takes_unknown_labels
from mlknn_rw.learners._scores import class_scores, scores_or_margins
from mlknn_rw.learners.calibration._base import CalibratedClassifier
from mlknn_rw.learners.calibration._decisions import TARGETS
from mlknn_rw.utils._ownership import call, is_own
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix

__all__ = [
    "TARGETS",
    "check_parameters",
    "choices",
    "class_scores",
    "decisions_by_target",
    "fast_path",
    "fit_estimator",
    "is_own",
    "predicted_labels",
    "resample",
    "scores_and_labels",
    "scores_or_margins",
    "takes_unknown_labels",
    "tie_rules",
]

F = TypeVar("F")

_PUBLISHED_TIES = {"first_if_registered": "first", "mulan_if_registered": "mulan"}
_PLACEHOLDERS = ("from_data", "from_fold", *_PUBLISHED_TIES)  # the harness fills them in


def _as_labels(labels: Any, shape: tuple[int, ...]) -> Array:
    labels = labels if sparse.issparse(labels) or np.ndim(labels) != 1 else np.reshape(labels, (-1, 1))
    if np.shape(labels) != shape:
        raise ValueError(f"predict gave shape {np.shape(labels)}, but (rows, labels) is {shape}.")
    return label_matrix(labels)


def predicted_labels(estimator: Any, X: Matrix, n_labels: int) -> Array:
    """(rows, labels) int8 predictions."""
    return _as_labels(call(estimator, "predict", X), (np.shape(X)[0], n_labels))


def scores_and_labels(estimator: Any, X: Matrix, n_labels: int) -> tuple[Array, Array]:
    """Float scores and int8 predictions, both (rows, labels), from any fitted multi-label estimator."""
    if not (is_own(estimator) and isinstance(estimator, MultiLabelClassifier)):
        return scores_or_margins(estimator, X, n_labels)[0], predicted_labels(estimator, X, n_labels)
    scores, labels = estimator._scores_and_labels(X)
    if np.isnan(scores).any():
        raise ValueError("The scores contain NaN.")
    return scores, _as_labels(labels, scores.shape)


def decisions_by_target(estimator: Any, scores: Array) -> dict[str, Array]:
    """For each of `TARGETS`, the int8 predictions that `predict` gives with it, from those scores.

    The result is empty unless the estimator, or the last step of a pipeline, has the shared calibration.
    It is empty too if that was given another rule than the default, since the user's choice must stand.
    """
    model = estimator
    while isinstance(model, Pipeline):
        model = model[-1]
    if not (is_own(model) and isinstance(model, CalibratedClassifier)):
        return {}
    if model.target != "f_macro" or model.min_precision is not None:
        return {}
    return {
        target: model._completed(scores, model._decisions.predict(scores, target, None)).astype(np.int8)
        for target in TARGETS
    }


def resample(sampler: Any, X: Matrix, Y: Array) -> tuple[Matrix, Array]:
    """Float features and int8 labels from any sampler's `fit_resample`."""
    features, labels = call(sampler, "fit_resample", X, Y)
    if not is_own(sampler):
        name = f"{type(sampler).__name__}'s output"
        features = check_array(features, "csr", dtype=np.float64, order="C", copy=True, input_name=name)
    labels = label_matrix(labels)
    check_consistent_length(features, labels)
    if (features.shape[1], labels.shape[1]) != (X.shape[1], Y.shape[1]):
        raise ValueError(f"{type(sampler).__name__}.fit_resample changed the number of features or labels.")
    return features, labels


def fast_path(estimator: Any, kind: type[F]) -> F | None:
    """The estimator's fast path of that kind, if it is ours and its parameters allow one.

    There are two kinds: C4.5's `SharedSorting`, and the `SharedIndex` of ML-kNN and BRkNN. Each gives what
    the public methods would.
    """
    if not is_own(estimator):
        return None
    estimator._check_parameters()
    offered = estimator._fast_path() if hasattr(estimator, "_fast_path") else None
    return offered if isinstance(offered, kind) else None


def choices(estimator: Any) -> dict[str, Any]:
    """What the fit chose, such as its k, as JSON values. Empty for code that is not ours."""
    return estimator._choices() if is_own(estimator) and isinstance(estimator, MultiLabelClassifier) else {}


def tie_rules(estimator: Any, registered: bool) -> dict[str, str]:
    """Arguments for `set_params`: the published tie rules on a registered dataset, or else "random"."""
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    return {
        name: _PUBLISHED_TIES[value] if registered else "random"
        for name, value in settings.items()
        if isinstance(value, str) and value in _PUBLISHED_TIES
    }


def check_parameters(estimator: Any) -> None:
    """Raise ValueError for a bad parameter of any of our estimators or samplers inside `estimator`."""
    for part in nested_parts(estimator):
        if is_own(part):
            part._check_parameters(_PLACEHOLDERS)
