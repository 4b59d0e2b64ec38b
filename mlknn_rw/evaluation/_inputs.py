"""Checks what `score` is given, and pairs DataFrames by their index and column names."""

from typing import Any

import numpy as np

from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._pairing import paired
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import label_matrix, split_unknown


def _label_names(table: Any) -> list[Any] | None:
    """None for an array, and for a DataFrame whose columns are only numbered."""
    names = list(getattr(table, "columns", []))
    return None if names == list(range(len(names))) else names


def _like(what: str, table: Any, first: str, model: Any) -> Any:
    """`table` with the rows and columns of `model`, in their order."""
    table, names, wanted = paired(what, table, model, first), _label_names(table), _label_names(model)
    if names is None or wanted is None or names == wanted:
        return table
    if set(names) != set(wanted) or len(set(names)) < max(len(names), len(wanted)):
        odd = next((name for name in [*wanted, *names] if wanted.count(name) != names.count(name)), wanted[0])
        raise ValueError(
            f"{first} and {what} have different columns, such as {odd!r}. Give them the same names, or pass "
            f"{what}.to_numpy() to pair them in order."
        )
    return table[wanted]


def checked_inputs(Y: Any, scores: Any, predictions: Any) -> tuple[Array, Array, Array, Array | None]:
    """Boolean labels, float scores, boolean predictions, and the mask of known labels if any is unknown."""
    scores, predictions = _like("scores", scores, "Y", Y), _like("predictions", predictions, "Y", Y)
    if (
        hasattr(predictions, "columns")
        and _like("predictions", predictions, "scores", scores) is not predictions
    ):
        raise ValueError("scores and predictions are in different orders, and Y does not say which is right.")
    Y, known = split_unknown(Y)
    Y, scores = label_matrix(Y).view(bool), np.asarray(dense(scores), dtype=float)
    try:
        predictions = label_matrix(predictions).view(bool)
    except ValueError as error:
        raise ValueError(str(error).replace("Labels", "Predictions").replace("Y", "predictions")) from None
    if not Y.shape == scores.shape == predictions.shape:
        raise ValueError(
            f"Shapes differ: Y {Y.shape}, scores {scores.shape}, predictions {predictions.shape}."
        )
    if np.isnan(scores).any():
        raise ValueError("The scores contain NaN.")
    return Y, scores, predictions, known
