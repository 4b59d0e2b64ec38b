"""Precision, recall, Jaccard index, areas under curves and measures at a cut-off. Y is boolean."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata

from mlknn_rw.evaluation._conventions import Conventions
from mlknn_rw.evaluation._ranking_metrics import ranking, ranking_metrics, ratio
from mlknn_rw.evaluation._set_metrics import filled
from mlknn_rw.utils._types import Array


def overlap_family(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> dict[str, float]:
    """As in Mulan, 0/0 counts as it does in F if nothing is true or predicted, and otherwise as 0."""
    predictions = filled(scores, predictions, rules)
    values = {}
    for average, axis in (("macro", 0), ("micro", None), ("example", 1)):
        hits, true, predicted = (table.sum(axis=axis) for table in (Y & predictions, Y, predictions))
        empty = rules.f_empty_row if average == "example" else rules.f_empty_label
        for name, total in (("precision", predicted), ("recall", true)):
            values[f"{name}_{average}"] = np.where(true + predicted > 0, ratio(hits, total, 0), empty).mean()
    values["jaccard"] = ratio((Y & predictions).sum(axis=1), (Y | predictions).sum(axis=1), rules.f_empty_row)
    return {name: float(np.mean(value)) for name, value in values.items()}


def _mean(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


def auc_macro(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
    """Mann and Whitney's U, in which a tie counts half, over the labels that have both classes."""
    positives = Y.sum(axis=0)
    pairs = positives * (len(Y) - positives)
    in_order = (rankdata(scores, axis=0) * Y).sum(axis=0) - positives * (positives + 1) / 2
    return _mean(in_order[pairs > 0] / pairs[pairs > 0])


def auc_micro(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
    return auc_macro(Y.reshape(-1, 1), scores.reshape(-1, 1), predictions, rules)


def auprc_macro(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
    """The mean precision at each positive's score, over the labels that have a positive."""
    areas = []
    for label in np.flatnonzero(Y.any(axis=0)):
        everyone, positives = np.sort(scores[:, label]), np.sort(scores[Y[:, label], label])
        hits, retrieved = (len(rows) - np.searchsorted(rows, positives) for rows in (positives, everyone))
        areas.append((hits / retrieved).mean())
    return _mean(np.array(areas))


def auprc_micro(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
    return auprc_macro(Y.reshape(-1, 1), scores.reshape(-1, 1), predictions, rules)


def coverage_normalized(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
    return ranking_metrics(Y, scores)["coverage"] / Y.shape[1]


@dataclass(frozen=True)
class PrecisionAt:
    k: int

    def __call__(self, Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
        return float(np.take_along_axis(Y, ranking(scores)[:, : self.k], axis=1).sum(axis=1).mean() / self.k)


@dataclass(frozen=True)
class NdcgAt:
    """As in scikit-learn, tied labels share the discounts of their ranks, and a row with no label is 0."""

    k: int

    def __call__(self, Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
        ranks = np.arange(1, Y.shape[1] + 1)
        up_to = np.append(0, np.cumsum((ranks <= self.k) / np.log2(ranks + 1)))
        first, last = (rankdata(-scores, end, axis=1).astype(int) for end in ("min", "max"))
        discount = (up_to[last] - up_to[first - 1]) / (last - first + 1)
        return float(ratio((discount * Y).sum(axis=1), up_to[Y.sum(axis=1)], 0).mean())
