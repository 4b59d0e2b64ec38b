"""The measures of both papers, with their rules for ties and for 0/0 spelt out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_choice, label_matrix

RANKING_METRICS = ("ranking_loss", "one_error", "coverage", "average_precision")
SET_METRICS = (
    "f_macro",
    "f_micro",
    "f_example",
    "g_macro",
    "g_micro",
    "g_example",
    "hamming_loss",
    "subset_accuracy",
)
METRICS = RANKING_METRICS + SET_METRICS
LOWER_IS_BETTER = frozenset({"ranking_loss", "one_error", "coverage", "hamming_loss"})


@dataclass(frozen=True)
class Conventions:
    """How the cases that the formulas leave open are scored. The defaults are the like-for-like view.

    Parameters
    ----------
    ranking_loss_ties : {"index", "correct", "wrong", "half"}
        A relevant and an irrelevant label with equal scores. "index" is Mulan's rule, which the other
        ranking metrics always follow: the higher label index ranks first. "wrong" is scikit-learn's.
    f_empty_label, f_empty_row : float
        F of a label, or a row, that has no positive and is predicted none.
    g_mean : {"rates", "precision_recall"}
        G is sqrt(TPR·TNR), or sqrt(precision·recall).
    g_undefined_label, g_undefined_row : float
        The value of a label's, or a row's, rate, precision or recall when its denominator is 0.
    g_skip_absent_labels : bool
        Leave labels with no positive test row out of macro G.
    fill_empty : bool
        Replace an empty prediction by the top-scored label.
    """

    ranking_loss_ties: str = "index"
    f_empty_label: float = 0.0
    f_empty_row: float = 1.0
    g_mean: str = "rates"
    g_undefined_label: float = 1.0
    g_undefined_row: float = 1.0
    g_skip_absent_labels: bool = True
    fill_empty: bool = False

    def __post_init__(self) -> None:
        check_choice("ranking_loss_ties", self.ranking_loss_ties, ("index", "correct", "wrong", "half"))
        check_choice("g_mean", self.g_mean, ("rates", "precision_recall"))


LIKE_FOR_LIKE = Conventions()


def ranking(scores: Array) -> Array:
    """Each row's labels from best to worst; of equal scores the higher index comes first."""
    return np.argsort(scores, axis=1, kind="stable")[:, ::-1]


def _ratio(top: Any, bottom: Any, undefined: float) -> Array:
    return np.divide(top, bottom, out=np.full(np.shape(top), float(undefined)), where=bottom > 0)


def _inversions(relevant: Array) -> Array:
    """Pairs in which an irrelevant label stands before a relevant one, for each ranked row."""
    size = relevant.sum(axis=1)
    return relevant @ np.arange(relevant.shape[1], dtype=float) - size * (size - 1) / 2


def ranking_metrics(Y: Array, scores: Array, ties: str = "index") -> dict[str, float]:
    """Y is boolean. As in Mulan, a row with no label is left out of average precision only."""
    relevant = np.take_along_axis(Y, ranking(scores), axis=1)
    size, ranks = Y.sum(axis=1), np.arange(1, Y.shape[1] + 1)
    orders = {"index": [], "correct": [Y], "wrong": [~Y], "half": [Y, ~Y]}[ties]
    rankings = [np.take_along_axis(Y, np.lexsort((first, scores))[:, ::-1], axis=1) for first in orders]
    wrong = np.mean([_inversions(ranked) for ranked in rankings or [relevant]], axis=0)
    precision = ((relevant.cumsum(axis=1) * relevant) @ (1 / ranks))[size > 0] / size[size > 0]
    return {
        "ranking_loss": float(_ratio(wrong, size * (Y.shape[1] - size), 0).mean()),
        "one_error": float(1 - relevant[:, 0].mean()),
        "coverage": float((relevant * (ranks - 1)).max(axis=1).mean()),
        "average_precision": float(precision.mean()) if len(precision) else np.nan,
    }


def f_measure(hits: Any, true: Any, predicted: Any, empty: float = 0.0) -> Array:
    """F from the counts of true positives, of positives and of predicted positives."""
    return _ratio(2 * hits, true + predicted, empty)


def _g_mean(hits: Any, true: Any, predicted: Any, total: int, kind: str, undefined: float) -> Array:
    if kind == "rates":
        other = _ratio(total - true - predicted + hits, total - true, undefined)
    else:
        other = _ratio(hits, predicted, undefined)
    return np.sqrt(_ratio(hits, true, undefined) * other)


def _set_metrics(Y: Array, predictions: Array, rules: Conventions) -> dict[str, float]:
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


def score(
    Y: Any,
    scores: Any,
    predictions: Any,
    conventions: Conventions = LIKE_FOR_LIKE,
    metrics: Iterable[str] = METRICS,
) -> dict[str, float]:
    """Score one test set. The three arrays are (rows, labels).

    Average precision and macro G are NaN when no row has a label.

    Examples
    --------
    >>> score([[1, 0, 1]], [[0.9, 0.6, 0.3]], [[1, 1, 0]], metrics=["ranking_loss", "f_micro"])
    {'ranking_loss': 0.5, 'f_micro': 0.5}
    """
    metrics = tuple(metrics)
    for metric in metrics:
        check_choice("A metric", metric, METRICS)
    Y, predictions = label_matrix(Y).view(bool), label_matrix(predictions).view(bool)
    scores = np.asarray(scores, dtype=float)
    if not Y.shape == scores.shape == predictions.shape:
        raise ValueError(
            f"Shapes differ: Y {Y.shape}, scores {scores.shape}, predictions {predictions.shape}."
        )
    if np.isnan(scores).any():
        raise ValueError("The scores contain NaN.")
    values: dict[str, float] = {}
    if not set(metrics).isdisjoint(RANKING_METRICS):
        values |= ranking_metrics(Y, scores, conventions.ranking_loss_ties)
    if not set(metrics).isdisjoint(SET_METRICS):
        if conventions.fill_empty:
            empty = np.flatnonzero(~predictions.any(axis=1))
            predictions[empty, ranking(scores[empty])[:, 0]] = True
        values |= _set_metrics(Y, predictions, conventions)
    return {metric: values[metric] for metric in metrics}
