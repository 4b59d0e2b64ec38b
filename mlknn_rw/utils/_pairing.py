"""Pairs the rows of two pandas objects by their index, or refuses."""

from typing import Any

import pandas as pd


def paired(what: str, value: Any, X: Any, first: str = "X") -> Any:
    """`value` with the rows of X in their order, if both have an index. `what` and `first` name the two."""
    kinds = pd.DataFrame | pd.Series
    if not (isinstance(value, kinds) and isinstance(X, kinds)) or len(value) != len(X):
        return value
    if value.index.equals(X.index):
        return value
    # An index that only counts may have been made after the other's rows were moved.
    counts = any(one.index.equals(pd.RangeIndex(len(one))) for one in (value, X))
    if not counts and value.index.is_unique and X.index.is_unique and X.index.isin(value.index).all():
        return value.loc[X.index]
    raise ValueError(
        f"{first} and {what} have different indexes; pass {what}.loc[{first}.index] to pair the rows by "
        "index, or reset_index(drop=True) on both to pair them in order"
    )
