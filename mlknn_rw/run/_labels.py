"""A method's results on each label, from the test rows of all folds together."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlknn_rw.evaluation._metrics import LIKE_FOR_LIKE, f_measure
from mlknn_rw.evaluation._ranking_metrics import ratio
from mlknn_rw.evaluation._retrieval_metrics import auc_macro
from mlknn_rw.run._store import Predictions
from mlknn_rw.utils._types import Array

COLUMNS = ["label", "positives", "precision", "recall", "f", "auc"]


class Pooled(NamedTuple):
    """The folds' test rows, one after another. The last three are false where a label is unknown."""

    rows: Array
    scores: Array
    known: Array
    truth: Array
    predictions: Array


def pooled(folds: list[Predictions]) -> Pooled:
    rows, scores, truth, predictions = (
        np.concatenate([getattr(fold, name) for fold in folds])
        for name in ("rows", "scores", "truth", "predictions")
    )
    known = ~np.isnan(truth)
    return Pooled(rows, scores, known, truth == 1, (predictions == 1) & known)


def label_counts(folds: list[Predictions], names: list[str]) -> dict[str, list[Any]]:
    """A list for each figure. `rows` and `positives` count a row once, however often it is tested."""
    rows, scores, known, truth, predictions = pooled(folds)
    areas = (
        auc_macro(truth[cells, at, None], scores[cells, at, None], predictions, LIKE_FOR_LIKE)
        if cells.any()
        else np.nan
        for at, cells in enumerate(known.T)
    )
    once = np.unique(rows, return_index=True)[1]
    counts = {
        "rows": known[once],
        "positives": truth[once],
        "hits": truth & predictions,
        "misses": truth & ~predictions,
        "false_alarms": predictions & ~truth,
    }
    return {
        "label": list(names),
        **{name: cells.sum(axis=0).tolist() for name, cells in counts.items()},
        "auc": [None if np.isnan(area) else area for area in areas],
    }


def label_scores(counts: dict[str, list[Any]]) -> pd.DataFrame:
    """As in scikit-learn, 0/0 is 0."""
    hits = np.array(counts["hits"])
    actual, predicted = hits + counts["misses"], hits + counts["false_alarms"]
    values = [ratio(hits, predicted, 0), ratio(hits, actual, 0), f_measure(hits, actual, predicted)]
    columns = [counts["label"], counts["positives"], *values, np.array(counts["auc"], dtype=float)]
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
