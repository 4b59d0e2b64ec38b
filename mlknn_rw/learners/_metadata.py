"""What `fit` can be told about its rows, besides their features and labels."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from mlknn_rw.utils._types import Array


class Metadata(NamedTuple):
    """Each field is None unless it was given. `known` masks the cells of Y that hold a label."""

    groups: Array | None = None
    sample_weight: Array | None = None
    known: Array | None = None

    def take(self, rows: Array) -> "Metadata":
        """For some of the rows. If they are all of one group, there is no other to hold out."""
        groups, weights, known = (None if part is None else part[rows] for part in self)
        return Metadata(
            groups if groups is not None and np.ptp(groups) else None, weights, usable_known(known)
        )

    def given(self) -> dict[str, Array]:
        return {name: value for name, value in self._asdict().items() if value is not None}


def usable_known(known: Array | None) -> Array | None:
    """None if every cell is known. A label with no known cell counts as one that never occurs."""
    if known is None:
        return None
    known = known | ~known.any(axis=0)
    return None if known.all() else known


def _one_for_each_row(name: str, values: Any, n_rows: int) -> Array:
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries.")
    values = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if values.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(
            f"{name} must have one value for each of the {n_rows} rows, not shape {values.shape}."
        )
    return values.ravel()


def checked_groups(groups: Any, n_rows: int) -> Array:
    """The groups, numbered from 0."""
    numbers = pd.factorize(_one_for_each_row("groups", groups, n_rows), sort=True)[0].astype(np.int64)
    if numbers.min() < 0:
        raise ValueError(f"groups has no value for row {numbers.argmin()}.")
    return numbers


def checked_weights(sample_weight: Any, n_rows: int) -> Array:
    weights = _one_for_each_row("sample_weight", sample_weight, n_rows)
    weights = np.array(pd.to_numeric(weights, errors="coerce"), dtype=np.float64)
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise ValueError("sample_weight must be finite numbers that are not negative, and not all zero.")
    return weights


def group_folds(groups: Array, n_splits: int, random_state: Any) -> Iterator[tuple[Array, Array]]:
    """The training and test rows of shuffled folds that keep each group whole. Few groups get fewer folds."""
    names = np.unique(groups)
    splitter = KFold(min(n_splits, max(len(names), 2)), shuffle=True, random_state=random_state)
    for _, held_out in splitter.split(names):
        is_test = np.isin(groups, names[held_out])
        yield np.flatnonzero(~is_test), np.flatnonzero(is_test)
