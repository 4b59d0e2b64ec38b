"""Thresholds on calibrated probabilities that maximise an expected F measure.

A prediction raises F when its probability is over F/2 (Lipton, Elkan and Naryanaswamy, 2014), so only the
best F has to be estimated. That is far steadier than the place of the best cut.
"""

import numpy as np

from mlknn_rw.utils._types import Array

_ROUNDS = 10
_BLOCK_VALUES = 2**16  # to stay in cache


def _curves(probabilities: Array, weights: Array | None) -> tuple[Array, Array]:
    """[label, count]: for its top 0, 1, 2, ... rows, the expected TP, and positives plus predictions."""
    p = np.ascontiguousarray(probabilities.T)
    tp = np.zeros((len(p), p.shape[1] + 1))
    if weights is None:
        np.cumsum(np.sort(p)[:, ::-1], axis=1, out=tp[:, 1:])
        predictions: Array = np.arange(tp.shape[1])
    else:
        order, predictions = np.argsort(-p), np.zeros(tp.shape)
        np.cumsum(np.take_along_axis(p, order, axis=1) * weights[order], axis=1, out=tp[:, 1:])
        np.cumsum(weights[order], axis=1, out=predictions[:, 1:])
    return tp, np.maximum(tp[:, -1:] + predictions, 1e-12)


def _best_cuts(tp: Array, totals: Array, multiplier: float, half_micro: float) -> Array:
    """Each label's best count of rows, with micro F linearised, and its TP and total there."""
    sizes = (tp / totals + multiplier * (tp - half_micro * totals)).argmax(axis=1)
    labels = np.arange(len(tp))
    return np.array([sizes, tp[labels, sizes], totals[labels, sizes]])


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
    n, labels = probabilities.shape
    step = max(1, _BLOCK_VALUES // n)
    blocks = [_curves(probabilities[:, first : first + step], weights) for first in range(0, labels, step)]
    sizes, tp, totals = np.hstack([_best_cuts(*block, 0.0, 0.0) for block in blocks])
    # With micro F linearised at the present cuts, each label can find its best cut alone.
    for _ in range(_ROUNDS):
        previous, half_micro = sizes, tp.sum() / totals.sum()
        multiplier = micro_weight * labels / totals.sum()
        sizes, tp, totals = np.hstack([_best_cuts(*block, multiplier, half_micro) for block in blocks])
        if (sizes == previous).all():
            break
    # The probability at which one more prediction leaves the objective unchanged.
    weight = multiplier * totals
    thresholds = (tp / totals + weight * half_micro) / (1 + weight)
    return np.where(sizes > 0, thresholds, np.maximum(probabilities.max(axis=0), half_micro))
