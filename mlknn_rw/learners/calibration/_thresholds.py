"""Thresholds on calibrated probabilities that maximise an expected F measure.

A prediction raises F when its probability is over F/2 (Lipton, Elkan and Naryanaswamy, 2014), so only the
best F has to be estimated. That is far steadier than the place of the best cut.
"""

import numpy as np

from mlknn_rw.utils._types import Array

_ROUNDS = 10


def _curves(probabilities: Array, weights: Array | None) -> tuple[Array, Array]:
    """For the top 0, 1, 2, ... rows of each column: the expected TP, and positives plus predictions."""
    tp = np.zeros((len(probabilities) + 1, probabilities.shape[1]))
    if weights is None:
        np.cumsum(np.sort(probabilities, axis=0)[::-1], axis=0, out=tp[1:])
        predictions: Array = np.arange(len(tp))[:, None]
    else:
        order, predictions = np.argsort(-probabilities, axis=0), np.zeros(tp.shape)
        np.cumsum(np.take_along_axis(probabilities, order, axis=0) * weights[order], axis=0, out=tp[1:])
        np.cumsum(weights[order], axis=0, out=predictions[1:])
    return tp, np.maximum(tp[-1] + predictions, 1e-12)


def micro_f_threshold(probabilities: Array, weights: Array | None = None) -> float:
    """One threshold for all labels. `weights` are for the rows.

    Half the F of any cut is a better cut, so a few rounds reach the best one without a sort.
    """
    weights = np.ones(len(probabilities)) if weights is None else weights
    positives = (weights @ probabilities).sum()
    p, counts = probabilities, np.broadcast_to(weights[:, None], probabilities.shape)
    threshold = positives / (positives + counts.sum())
    while (above := p > threshold).any() and not above.all():
        p, counts = p[above], counts[above]
        threshold = counts @ p / (positives + counts.sum())
    return float(threshold)


def macro_f_thresholds(
    probabilities: Array, micro_weight: float = 0.0, weights: Array | None = None
) -> Array:
    """A threshold for each label, for macro F plus `micro_weight` times micro F. `weights` are for the rows.

    Exact for a `micro_weight` of 0. Otherwise it is a local search from there, meant for small values.
    """
    tp, totals = _curves(probabilities, weights)
    labels = np.arange(probabilities.shape[1])
    half_f = tp / totals
    sizes = half_f.argmax(axis=0)
    # With micro F linearised at the present cuts, each label can find its best cut alone.
    for _ in range(_ROUNDS):
        total = totals[sizes, labels].sum()
        half_micro, multiplier = tp[sizes, labels].sum() / total, micro_weight * len(labels) / total
        previous, sizes = sizes, (half_f + multiplier * (tp - half_micro * totals)).argmax(axis=0)
        if (sizes == previous).all():
            break
    # The probability at which one more prediction leaves the objective unchanged.
    weight = multiplier * totals[sizes, labels]
    thresholds = (half_f[sizes, labels] + weight * half_micro) / (1 + weight)
    return np.where(sizes > 0, thresholds, np.maximum(probabilities.max(axis=0), half_micro))
