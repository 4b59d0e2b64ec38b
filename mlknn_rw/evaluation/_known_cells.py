"""Scores a test set in which some labels are unknown, by cutting it into parts in which all are known."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from mlknn_rw.evaluation._conventions import Conventions
from mlknn_rw.evaluation._metric import Metric
from mlknn_rw.evaluation._set_metrics import filled
from mlknn_rw.utils._types import Array

Part = list[Array]  # labels, scores and predictions
ScoreAll = Callable[[Array, Array, Array, Conventions, list[Metric]], dict[str, float]]


def _labels(tables: Part, known: Array) -> Iterator[Part]:
    for label in np.flatnonzero(known.any(axis=0)):
        yield [table[known[:, label], label, None] for table in tables]


def _cells(tables: Part, known: Array) -> Iterator[Part]:
    if known.any():
        yield [table[known][:, None] for table in tables]


def _rows(tables: Part, known: Array) -> Iterator[Part]:
    """Rows with equally many known labels go together. Each keeps its known labels, in their order."""
    counts = known.sum(axis=1)
    for count in np.unique(counts[counts > 0]):
        cells = known & (counts == count)[:, None]
        yield [table[cells].reshape(-1, count) for table in tables]


def _cutter(name: str) -> Callable[[Part, Array], Iterator[Part]]:
    return (
        _labels if name.endswith("_macro") else _cells if name.endswith(("_micro", "hamming_loss")) else _rows
    )


def score_known(
    tables: Part, known: Array, rules: Conventions, metrics: list[Metric], score_all: ScoreAll
) -> dict[str, float]:
    """Each built-in metric is a mean over labels, cells or rows. Those with no known cell are left out."""
    Y, scores, predictions = tables
    tables, rules = [Y, scores, filled(scores, predictions, rules)], replace(rules, fill_empty=False)
    sums = {metric.name: np.zeros(2) for metric in metrics}
    for cut in (_labels, _cells, _rows):
        chosen = [metric for metric in metrics if _cutter(metric.name) is cut]
        for truth, *outputs in cut(tables, known) if chosen else []:
            for name, value in score_all(truth, outputs[0], outputs[1], rules, chosen).items():
                counted = truth.any(axis=1).sum() if name == "average_precision" else len(truth)
                if not np.isnan(value):
                    sums[name] += np.array([value, 1]) * (counted if cut is _rows else 1)
    return {name: float(total / count) if count else np.nan for name, (total, count) in sums.items()}
