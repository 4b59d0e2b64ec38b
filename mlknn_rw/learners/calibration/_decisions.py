"""The rules that turn calibrated probabilities into 0 and 1.

All of them are prepared in the fit, from held-out probabilities, so that the rule can be changed later.
"""

import numpy as np
from scipy import sparse
from scipy.special import logit

from mlknn_rw.learners._copies import row_hashes
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds, micro_f_threshold
from mlknn_rw.utils._types import Array

TARGETS = ("f_macro", "f_micro", "hamming_loss", "subset_accuracy")
_STEPS = 500  # a threshold for a precision is a multiple of 1 / _STEPS
_BLOCK_VALUES = 2**22


def _steps(probabilities: Array) -> Array:
    """The highest step that each probability is above."""
    return np.ceil(probabilities * _STEPS).astype(int) - 1


def _above_each_step(places: Array, values: Array, n_labels: int = 1) -> Array:
    """[label, step]: the sum of the values of the cells whose probability is above step / _STEPS.

    `places` has each cell's own label and step, as a flat index into the result.
    """
    sums = np.bincount(places, values, n_labels * (_STEPS + 1)).astype(np.float64).reshape(n_labels, -1)
    return np.cumsum(sums[:, ::-1], axis=1, out=sums[:, ::-1])[:, ::-1]


def _precisions(probabilities: Array, y: Array, weights: Array, known: Array) -> Array:
    """For each step, the precision of predicting these cells where their probability is above it.

    It is the lower of what the probabilities expect and what the known labels show, as either can flatter.
    Above the highest probability there is only the threshold itself to go by.
    """
    steps = _steps(probabilities)
    sizes, expected, checked, hits = (
        _above_each_step(steps, weights * values)[0] for values in (1, probabilities, known, known * y)
    )
    precisions = np.divide(expected, sizes, out=np.arange(_STEPS + 1) / _STEPS, where=sizes > 0)
    return np.minimum(precisions, np.divide(hits, checked, out=np.ones(_STEPS + 1), where=checked > 0))


class Decisions:
    """Learnt from held-out `probabilities`. `weights` is for the rows and `known` for the cells of Y."""

    def __init__(
        self, probabilities: Array, Y: Array, weights: Array | None, known: Array | None, micro_weight: float
    ) -> None:
        known = np.broadcast_to(True, Y.shape) if known is None else known
        always, never = ((Y == 1) | ~known).all(axis=0), ~Y.any(axis=0)
        self._varies = ~always & ~never
        self._constant_thresholds = np.where(never, 1.0, 0.0)
        self._thresholds = {target: self._with_constants(0.5) for target in TARGETS[:3]}
        if self._varies.any():
            varying = probabilities if self._varies.all() else probabilities[:, self._varies]
            macro = macro_f_thresholds(varying, micro_weight, weights)
            self._thresholds["f_macro"] = self._with_constants(macro)
            self._thresholds["f_micro"] = self._with_constants(micro_f_threshold(probabilities, weights))

        weights = np.ones(len(Y)) if weights is None else weights
        positives, self._expected_f = weights @ probabilities, {}
        for target, thresholds in self._thresholds.items():
            rows, labels = np.nonzero(probabilities > thresholds)
            hits = np.bincount(labels, weights[rows] * probabilities[rows, labels], Y.shape[1])
            self._expected_f[target] = 2 * hits / (positives + np.bincount(labels, weights[rows], Y.shape[1]))

        rows, labels = np.nonzero((probabilities > 1 / _STEPS) & ~never)  # no threshold is lower
        p, counts = probabilities[rows, labels], weights[rows]
        self._precisions = _precisions(p, Y[rows, labels], counts, known[rows, labels])
        places = labels * (_STEPS + 1) + _steps(p)
        hits, sizes = (_above_each_step(places, values, Y.shape[1]) for values in (counts * p, counts))
        self._expected_f_by_step = (2 * hits / (positives[:, None] + sizes)).astype(np.float32)

        label_sets = sparse.csr_array(np.where(known, Y == 1, (probabilities > 0.5) & ~never | always))
        self._label_sets = label_sets[np.unique(row_hashes(label_sets), return_index=True)[1]]

    def _with_constants(self, thresholds: Array | float) -> Array:
        """The thresholds of the labels that vary, with 0 or 1 for those that are constant in training."""
        result = self._constant_thresholds.copy()
        result[self._varies] = thresholds
        return result

    def _step_for(self, min_precision: float) -> int:
        return 1 + int(np.argmax(self._precisions[1:] >= min_precision))

    def thresholds(self, target: str, min_precision: float | None) -> Array:
        """A label is predicted above its threshold. They are NaN for subset accuracy, which has none."""
        if min_precision is not None:
            return self._with_constants(self._step_for(min_precision) / _STEPS)
        return self._thresholds.get(target, np.full(len(self._varies), np.nan)).copy()

    def expected_f(self, target: str, min_precision: float | None) -> Array:
        """Each label's F on new rows, if the probabilities are right. It is NaN for subset accuracy."""
        if min_precision is not None:
            by_step = self._expected_f_by_step[:, self._step_for(min_precision)]
            return np.where(self._varies, by_step, self._expected_f["hamming_loss"])
        return self._expected_f.get(target, np.full(len(self._varies), np.nan)).copy()

    def predict(self, probabilities: Array, target: str, min_precision: float | None) -> Array:
        if min_precision is None and target == "subset_accuracy":
            return self._likeliest_sets(probabilities)
        return probabilities > self.thresholds(target, min_precision)

    def _likeliest_sets(self, probabilities: Array) -> Array:
        """For each row, the likeliest label set seen in training, taking the labels as independent."""
        odds, sets = logit(probabilities.clip(1e-15, 1 - 1e-15)), self._label_sets
        step = max(1, _BLOCK_VALUES // sets.shape[0])
        best = [(sets @ odds[first : first + step].T).argmax(axis=0) for first in range(0, len(odds), step)]
        return sets[np.concatenate(best)].toarray()
