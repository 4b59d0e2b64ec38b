"""The papers' eight measures of the predicted sets of labels. Y and the predictions are boolean."""

from typing import Any

import numpy as np

from mlknn_rw.evaluation._conventions import Conventions
from mlknn_rw.evaluation._ranking_metrics import ranking, ratio
from mlknn_rw.utils._types import Array

FILLING = ("fill_empty", "fill_empty_ties")


def filled(scores: Array, predictions: Array, rules: Conventions) -> Array:
    """The predictions as `rules` has them scored. The array given is never changed."""
    if not rules.fill_empty:
        return predictions
    empty, predictions = np.flatnonzero(~predictions.any(axis=1)), predictions.copy()
    top = ranking(scores[empty])[:, 0] if rules.fill_empty_ties == "higher" else scores[empty].argmax(axis=1)
    predictions[empty, top] = True
    return predictions


def f_measure(hits: Any, true: Any, predicted: Any, empty: float = 0.0) -> Array:
    """F from the counts of true positives, of positives and of predicted positives."""
    return ratio(2 * hits, true + predicted, empty)


def _g_mean(hits: Any, true: Any, predicted: Any, total: int, kind: str, undefined: float) -> Array:
    if kind == "rates":
        other = ratio(total - true - predicted + hits, total - true, undefined)
    else:
        other = ratio(hits, predicted, undefined)
    return np.sqrt(ratio(hits, true, undefined) * other)


def set_family(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> dict[str, float]:
    predictions = filled(scores, predictions, rules)
    rows, labels = Y.shape
    tables = (Y & predictions, Y, predictions)
    label_hits, label_true, label_predicted = (table.sum(axis=0) for table in tables)
    row_hits, row_true, row_predicted = (table.sum(axis=1) for table in tables)
    hits, true, predicted = label_hits.sum(), label_true.sum(), label_predicted.sum()
    label_g = _g_mean(label_hits, label_true, label_predicted, rows, rules.g_mean, rules.g_undefined_label)
    if rules.g_skip_absent_labels:
        label_g = label_g[label_true > 0]
    errors = row_true + row_predicted - 2 * row_hits
    return {
        "f_macro": float(f_measure(label_hits, label_true, label_predicted, rules.f_empty_label).mean()),
        "f_micro": float(f_measure(hits, true, predicted, rules.f_empty_label)),
        "f_example": float(f_measure(row_hits, row_true, row_predicted, rules.f_empty_row).mean()),
        "g_macro": float(label_g.mean()) if len(label_g) else np.nan,
        "g_micro": float(_g_mean(hits, true, predicted, Y.size, rules.g_mean, rules.g_undefined_label)),
        "g_example": float(
            _g_mean(row_hits, row_true, row_predicted, labels, rules.g_mean, rules.g_undefined_row).mean()
        ),
        "hamming_loss": float(errors.sum() / Y.size),
        "subset_accuracy": float((errors == 0).mean()),
    }
