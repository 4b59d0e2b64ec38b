"""The one way in which a wrapper or the harness calls an estimator.

Our own classes never write to their input, so they get the caller's arrays and may share work on them.
Any other code, a subclass of ours included, gets its own copies on every call and runs with sharing off,
and what it returns is copied and checked.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import get_tags

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._scores import label_scores
from mlknn_rw.utils._ownership import is_own
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix

__all__ = ["check_parameters", "choices", "fit_estimator", "is_own", "scores_and_labels"]

_DENSE_CELLS = 250_000_000
_PLACEHOLDERS = ("from_data", "from_fold")  # the harness fills them in for each fold


def _copy_for(estimator: Any, X: Matrix) -> Matrix:
    takes_sparse = False
    with suppress(AttributeError):  # an estimator without scikit-learn's tags
        takes_sparse = get_tags(estimator).input_tags.sparse
    if sparse.issparse(X) and not takes_sparse and X.shape[0] * X.shape[1] <= _DENSE_CELLS:
        return X.toarray()
    return X.copy()


def fit_estimator(estimator: Any, X: Matrix, Y: Array) -> None:
    """Fit any estimator in place. X and Y stay as they are."""
    if is_own(estimator):
        estimator.fit(X, Y)
    else:
        with sharing(None):
            estimator.fit(_copy_for(estimator, X), Y.copy())


def scores_and_labels(estimator: Any, X: Matrix, n_labels: int) -> tuple[Array, Array]:
    """Float scores and int8 predictions, both (rows, labels), from any fitted multi-label estimator."""
    if is_own(estimator) and isinstance(estimator, MultiLabelClassifier):
        scores, labels = estimator._scores_and_labels(X)
    else:
        with sharing(None):
            scores = label_scores(estimator, _copy_for(estimator, X), n_labels).copy()
            labels = estimator.predict(_copy_for(estimator, X))
    labels = labels if sparse.issparse(labels) or np.ndim(labels) != 1 else np.reshape(labels, (-1, 1))
    if np.shape(labels) != scores.shape:
        raise ValueError(f"predict gave shape {np.shape(labels)}, but (rows, labels) is {scores.shape}.")
    if np.isnan(scores).any():
        raise ValueError("The scores contain NaN.")
    return scores, label_matrix(labels)


def choices(estimator: Any) -> dict[str, Any]:
    """What the fit chose, such as its k, as JSON values. Empty for code that is not ours."""
    return estimator._choices() if is_own(estimator) and isinstance(estimator, MultiLabelClassifier) else {}


def _nested(value: Any, seen: dict[int, Any]) -> Iterator[Any]:
    """`value` and all that its parameters hold, at any depth."""
    if id(value) in seen or isinstance(value, type):
        return
    seen[id(value)] = value
    yield value
    if hasattr(value, "get_params"):
        with suppress(AttributeError, TypeError):  # it does not follow scikit-learn's rules
            value = value.get_params(deep=False)
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _nested(part, seen)


def check_parameters(estimator: Any) -> None:
    """Raise ValueError for a bad parameter of any of our estimators or samplers inside `estimator`."""
    for part in _nested(estimator, {}):
        if is_own(part):
            part._check_parameters(_PLACEHOLDERS)
