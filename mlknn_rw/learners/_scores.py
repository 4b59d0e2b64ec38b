"""Converts the many forms in which estimators return scores into one array of rows by labels."""

from typing import Any

import numpy as np
from scipy.special import softmax

from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._ownership import call
from mlknn_rw.utils._types import Array, Matrix

_METHODS = ("predict_proba", "decision_function", "predict")
BELOW_HALF = np.nextafter(0.5, 0)


def _floats(values: Any) -> Array:
    return np.array(dense(values), dtype=np.float64)


def _best_output(estimator: Any, X: Matrix) -> tuple[Any, str]:
    """The output of the first of `_METHODS` that the estimator has, and that method's name."""
    for method in _METHODS:
        if hasattr(estimator, method):
            try:
                return call(estimator, method, X), method
            except AttributeError as error:
                # OneVsRestClassifier offers what its first member has, and a constant label's has all.
                if error.name != method:
                    raise
    raise ValueError(f"{type(estimator).__name__} has none of {', '.join(_METHODS)}.")


def _checked(scores: Array, shape: tuple[int, int], columns: str, source: str) -> Array:
    if scores.shape != shape:
        raise ValueError(f"{source} gave shape {scores.shape}, but (rows, {columns}) is {shape}.")
    if np.isnan(scores).any():
        raise ValueError(f"{source} gave NaN.")
    return scores


def squashed(margins: Array) -> Array:
    """Margins as scores in [0, 1], with 0 at 0.5. Unlike a sigmoid it keeps large margins apart."""
    margins = margins.clip(-1e300, 1e300)
    return (1 + margins / (1 + np.abs(margins))) / 2


def _positive_class(estimator: Any, X: Matrix, label: int, probabilities: Array, classes: Any) -> Array:
    """The probability of class 1, from one label's (rows, classes) array."""
    if classes is not None and len(classes) == 1:  # the label was constant in training
        return np.full(len(probabilities), float(classes[0] == 1))
    if probabilities.shape[1:] == (1,) and (probabilities == 1).all() and hasattr(estimator, "predict"):
        # Likewise, but only the prediction tells which class that one column is.
        return _floats(call(estimator, "predict", X)).reshape(len(probabilities), -1)[:, label]
    if probabilities.ndim != 2 or probabilities.shape[1] != 2:
        raise ValueError(
            f"predict_proba must give a (rows, 2) array for each label, not {probabilities.shape}."
        )
    return probabilities[:, 1 if classes is None else int(np.argmax(classes))]


def _label_probabilities(estimator: Any, X: Matrix, output: Any, n_labels: int) -> Array:
    classes: Any = getattr(estimator, "classes_", None)
    if isinstance(output, list | tuple) and len(output) and np.ndim(output[0]) == 2:
        known = isinstance(classes, list | tuple) and len(classes) == len(output)
        parts = zip(map(_floats, output), classes if known else [None] * len(output), strict=True)
        return np.column_stack([_positive_class(estimator, X, j, *part) for j, part in enumerate(parts)])
    scores = _floats(output)
    if n_labels == 1 and scores.ndim == 2:
        # scikit-learn takes a single label for a binary problem, and gives a column for each class.
        flat = isinstance(classes, np.ndarray) and classes.ndim == 1
        certain = (scores == 1).all() and hasattr(estimator, "predict")
        if scores.shape[1] == 2 or (flat and len(classes) == 1) or certain:
            return _positive_class(estimator, X, 0, scores, classes if flat else None)
    return scores


def scores_or_margins(estimator: Any, X: Matrix, n_labels: int) -> tuple[Array, bool]:
    """A (rows, labels) float array from a multi-label estimator, and whether it holds margins."""
    output, method = _best_output(estimator, X)
    scores = (
        _label_probabilities(estimator, X, output, n_labels) if method == "predict_proba" else _floats(output)
    )
    if scores.ndim == 1 and n_labels == 1:
        scores = scores[:, None]
    source = f"{type(estimator).__name__}.{method}"
    return _checked(scores, (np.shape(X)[0], n_labels), "labels", source), method == "decision_function"


def _has_pairwise_margins(estimator: Any) -> bool:
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    return any(
        name.endswith("decision_function_shape") and value == "ovo" for name, value in settings.items()
    )


def class_scores(estimator: Any, X: Matrix, n_classes: int) -> Array:
    """(rows, n_classes) scores that sum to 1, from a single-label classifier of class numbers.

    They are its probabilities; or else come from its margins, with the predicted class highest; or else
    are 0 and 1. A class that it never saw scores 0.
    """
    classes = np.asarray(getattr(estimator, "classes_", np.arange(n_classes)), dtype=int)
    output, method = _best_output(estimator, X)
    known = _floats(output)
    if method == "predict":
        known = known.reshape(-1, 1) == classes
    elif method == "decision_function" and known.size == len(known):
        positive = squashed(known.ravel())
        positive[positive == 0.5] = BELOW_HALF  # scikit-learn counts a margin of 0 as negative
        known = np.column_stack([1 - positive, positive])
    elif method == "decision_function":
        predicted = _floats(call(estimator, "predict", X)).reshape(-1, 1) == classes
        known = predicted if _has_pairwise_margins(estimator) else (predicted + softmax(known, axis=1)) / 2
    scores = np.zeros((X.shape[0], n_classes))
    scores[:, classes] = _checked(
        known, (len(scores), len(classes)), "classes", f"{type(estimator).__name__}.{method}"
    )
    return scores
