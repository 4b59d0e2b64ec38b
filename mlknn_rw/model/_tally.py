"""Scores from counts that add up, so that a file can be scored one batch at a time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlknn_rw.evaluation._metrics import f_measure, score
from mlknn_rw.evaluation._ranking_metrics import ratio
from mlknn_rw.utils._types import Array


@dataclass(frozen=True)
class Tally:
    """Its figures are those that `evaluation.score` gives for all its rows together."""

    by_label: Array  # true positives, positives, predicted positives and known cells
    by_row: Array  # rows with a known label, those wholly right, those with a positive, and their summed AP

    @classmethod
    def of(cls, truth: Array, scores: Array, predictions: Array) -> "Tally":
        """`truth` is NaN where a label is unknown."""
        known, positive = ~np.isnan(truth), truth == 1
        predicted, counted, tagged = (predictions == 1) & known, known.any(axis=1), positive.any(axis=1).sum()
        cells = [table.sum(axis=0) for table in (positive & predicted, positive, predicted, known)]
        right = (counted & (positive == predicted).all(axis=1)).sum()
        (mean,) = score(truth, scores, predictions, metrics="average_precision").values() if tagged else [0]
        return cls(np.array(cells), np.array([counted.sum(), right, tagged, tagged * mean]))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.by_label + other.by_label, self.by_row + other.by_row)

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.by_label - other.by_label, self.by_row - other.by_row)

    @property
    def rows(self) -> int:
        return int(self.by_row[0])

    def figures(self) -> pd.Series:
        (hits, true, predicted, cells), (rows, right, tagged, summed) = self.by_label.sum(axis=1), self.by_row
        is_known = self.by_label[3] > 0
        figures = {
            "f_macro": ratio(f_measure(*self.by_label[:3]).sum(), is_known.sum(), np.nan),
            "f_micro": f_measure(hits, true, predicted),
            "precision_micro": ratio(hits, predicted, 0),
            "recall_micro": ratio(hits, true, 0),
            "average_precision": ratio(summed, tagged, np.nan),
            "hamming_loss": ratio(true + predicted - 2 * hits, cells, np.nan),
            "subset_accuracy": ratio(right, rows, np.nan),
        }
        return pd.Series({name: float(value) for name, value in figures.items()}).rename_axis("metric")

    def label_figures(self) -> dict[str, list[float]]:
        hits, true, predicted, _ = self.by_label
        values = ratio(hits, predicted, 0), ratio(hits, true, 0), f_measure(hits, true, predicted)
        return dict(zip(("precision", "recall", "f"), map(np.ndarray.tolist, values), strict=True))
