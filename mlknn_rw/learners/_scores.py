"""One score for each row and label, from any multi-label estimator."""

from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.utils._types import Array

_METHODS = ("predict_proba", "decision_function", "predict")


def _dense(values: Any) -> Array:
    return np.asarray(values.toarray() if sparse.issparse(values) else values, dtype=np.float64)


def _positive_class(probabilities: Array, classes: Any) -> Array:
    """The probability of class 1, from one label's (rows, classes) array."""
    if classes is not None and len(classes) == 1:  # the label was constant in training
        return np.full(len(probabilities), float(classes[0] == 1))
    if probabilities.ndim != 2 or probabilities.shape[1] != 2:
        raise ValueError(
            f"predict_proba must give a (rows, 2) array for each label, not {probabilities.shape}."
        )
    return probabilities[:, 1 if classes is None else int(np.argmax(classes))]


def _probabilities(output: Any, classes: Any, n_labels: int) -> Array:
    if isinstance(output, list | tuple) and len(output) and np.ndim(output[0]) == 2:
        known = isinstance(classes, list | tuple) and len(classes) == len(output)
        return np.column_stack(
            [_positive_class(_dense(part), classes[j] if known else None) for j, part in enumerate(output)]
        )
    scores = _dense(output)
    if n_labels == 1 and scores.ndim == 2:
        # scikit-learn takes a single label for a binary problem, and gives a column for each class.
        flat = isinstance(classes, np.ndarray) and classes.ndim == 1
        if scores.shape[1] == 2 or (flat and len(classes) == 1):
            return _positive_class(scores, classes if flat else None)
    return scores


def label_scores(estimator: Any, X: Any, n_labels: int) -> Array:
    """A (rows, labels) float array from `predict_proba`, or else `decision_function`, or else `predict`."""
    method = next((name for name in _METHODS if hasattr(estimator, name)), None)
    if method is None:
        raise ValueError(f"{type(estimator).__name__} has none of {', '.join(_METHODS)}.")
    output = getattr(estimator, method)(X)
    if method == "predict_proba":
        scores = _probabilities(output, getattr(estimator, "classes_", None), n_labels)
    else:
        scores = _dense(output)
    if scores.ndim == 1 and n_labels == 1:
        scores = scores[:, None]
    source, expected = f"{type(estimator).__name__}.{method}", (np.shape(X)[0], n_labels)
    if scores.shape != expected:
        raise ValueError(f"{source} gave shape {scores.shape}, but (rows, labels) is {expected}.")
    if np.isnan(scores).any():
        raise ValueError(f"{source} gave NaN.")
    return scores
