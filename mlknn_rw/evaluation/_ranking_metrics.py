"""The papers' four measures of how a row's labels are ranked. Y is boolean."""

from typing import Any

import numpy as np

from mlknn_rw.evaluation._conventions import Conventions
from mlknn_rw.utils._types import Array


def ranking(scores: Array) -> Array:
    """Each row's labels from best to worst; of equal scores the higher index comes first."""
    return np.argsort(scores, axis=1, kind="stable")[:, ::-1]


def ratio(top: Any, bottom: Any, undefined: float) -> Array:
    return np.divide(top, bottom, out=np.full(np.shape(top), float(undefined)), where=bottom > 0)


def _inversions(relevant: Array, size: Array) -> Array:
    """Pairs in which an irrelevant label stands before a relevant one, for each ranked row."""
    return relevant @ np.arange(relevant.shape[1], dtype=float) - size * (size - 1) / 2


def ranking_metrics(Y: Array, scores: Array, ties: str = "index") -> dict[str, float]:
    """Y is boolean. As in Mulan, a row with no label is left out of average precision only."""
    relevant = np.take_along_axis(Y, ranking(scores), axis=1)
    size, ranks = Y.sum(axis=1), np.arange(1, Y.shape[1] + 1)
    orders = {"index": [], "correct": [Y], "wrong": [~Y], "half": [Y, ~Y]}[ties]
    rankings = [np.take_along_axis(Y, np.lexsort((first, scores))[:, ::-1], axis=1) for first in orders]
    wrong = sum(_inversions(ranked, size) for ranked in rankings or [relevant]) / max(len(rankings), 1)
    precision = ((relevant.cumsum(axis=1) * relevant) @ (1 / ranks))[size > 0] / size[size > 0]
    return {
        "ranking_loss": float(ratio(wrong, size * (Y.shape[1] - size), 0).mean()),
        "one_error": float(1 - relevant[:, 0].mean()),
        "coverage": float((relevant * (ranks - 1)).max(axis=1).mean()),
        "average_precision": float(precision.mean()) if len(precision) else np.nan,
    }


def ranking_family(Y: Array, scores: Array, predictions: Array, rules: Conventions) -> dict[str, float]:
    return ranking_metrics(Y, scores, rules.ranking_loss_ties)
