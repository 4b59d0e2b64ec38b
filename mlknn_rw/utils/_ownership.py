"""Tells this package's estimators and samplers from all other code, and keeps that code off our arrays."""

from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.utils import Tags, get_tags

from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix

C = TypeVar("C", bound=type)

_OWN_CLASSES: set[type] = set()
_DENSE_CELLS = 250_000_000


def own(cls: C) -> C:
    """Marks a class that never writes to its input, and lets none of its members do so."""
    _OWN_CLASSES.add(cls)
    return cls


def is_own(estimator: object) -> bool:
    """Whether it is exactly one of our classes. A subclass may do anything, so it is not."""
    return type(estimator) in _OWN_CLASSES


def tags_of(estimator: Any) -> Tags | None:
    """scikit-learn's tags, if it has any."""
    with suppress(AttributeError):
        return get_tags(estimator)
    return None


def _copy_for(estimator: Any, X: Matrix) -> Matrix:
    if sparse.issparse(X) and X.shape[0] * X.shape[1] <= _DENSE_CELLS:
        tags = tags_of(estimator)
        if tags is None or not tags.input_tags.sparse:
            return X.toarray()
    return X.copy()


def call(estimator: Any, method: str, X: Matrix, *targets: Array, **metadata: Array) -> Any:
    """Call a public method. Code that is not ours gets copies, dense if it needs that, and no cache."""
    if is_own(estimator):
        return getattr(estimator, method)(X, *targets, **metadata)
    metadata = {name: np.array(value) for name, value in metadata.items()}
    with sharing(None):
        return getattr(estimator, method)(_copy_for(estimator, X), *(y.copy() for y in targets), **metadata)
