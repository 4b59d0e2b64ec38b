"""Turns the votes on a label into its probability."""

import numpy as np
from scipy.special import logit
from sklearn.utils.extmath import randomized_svd

from mlknn_rw.learners.calibration._logistic import fit_logistic, logistic
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array

# Precisions of the normal priors on the weights.
_POOLED, _OWN_INTERCEPT, _OWN_WEIGHT, _CONTEXT = 1.0, 1.0, 10.0, 30.0
_COMPONENTS = 8  # of the other labels' probabilities
_MOST_LABELS_TO_DECOMPOSE = 500  # the cost of exact components is cubic in the labels
_BLOCK_VALUES, _FEWEST_BLOCK_ROWS = 2**18, 64
_FEWEST_CELLS_TO_SAMPLE, _SAMPLE_STEP = 2**18, 17


def _fit_one(inputs: Array, y: Array, offsets: Array, counts: Array | None) -> Array:
    """One regression, on arrays with a first axis of length 1.

    A large one starts from the fit to a sample of its cells, which saves most of its steps.
    """
    start: Array | float = 0.0
    if y.size >= _FEWEST_CELLS_TO_SAMPLE:
        some = np.s_[:, ::_SAMPLE_STEP]
        start = _fit_one(inputs[some], y[some], offsets[some], None if counts is None else counts[some])
    return fit_logistic(inputs, y, offsets, np.full(inputs.shape[2], _POOLED), counts, start)[0]


def _leading_axes(centred: Array, count: int) -> tuple[Array, float]:
    """The first principal axes, as columns, and the variance along the first."""
    n, labels = centred.shape
    if count == 0:
        return np.empty((labels, 0)), 0.0
    if labels <= _MOST_LABELS_TO_DECOMPOSE:
        variances, axes = np.linalg.eigh(centred.T @ centred / n)
        return axes[:, ::-1][:, :count], variances[-1]
    # Without the transpose, the random start is one of the labels, so the order of the rows does not matter.
    _, sizes, axes = randomized_svd(centred, count, n_iter=7, transpose=False, random_state=0)
    return axes.T, sizes[0] ** 2 / n


class Stack:
    """Two logistic regressions on votes shaped (labels, rows, votes).

    The first has one set of weights for all labels, so a rare label borrows what the others teach. The
    second corrects it for each label, as far as that label's rows justify. Together they give

        log odds = intercepts[label] + votes @ weights[label] + context(votes)[label]

    `counts` says how much each cell of Y counts, and None means once.
    """

    def __init__(
        self, votes: Array, Y: Array, per_label: bool, correlation: bool, counts: Array | None = None
    ) -> None:
        labels, n, width = votes.shape
        self._fit_pooled(votes, Y, counts)
        pooled = self._pooled_odds(votes)
        context = self._fit_components(pooled, _COMPONENTS if correlation and labels > 1 else 0)

        own = width + 1 if per_label else 0
        penalties = np.repeat([_OWN_INTERCEPT, _OWN_WEIGHT, _CONTEXT], [1, own, context.shape[1]])
        self.weights, self.intercepts = (
            np.tile(self._pooled_weights, (labels, 1)),
            self._pooled_intercepts.copy(),
        )
        self._context_weights = np.empty((labels, context.shape[1]))
        step = max(1, _BLOCK_VALUES // (n * len(penalties)))

        def fit_labels(part: slice) -> None:
            inputs = np.empty((len(pooled[part]), len(penalties), n)).transpose(0, 2, 1)
            inputs[:, :, 0], inputs[:, :, 1 + own :] = 1, context
            if per_label:
                # Each vote, and their pooled sum: one weight can then sharpen or flatten them all.
                means = votes[part].mean(axis=1, dtype=np.float64)
                inputs[:, :, 1:own] = votes[part] - means[:, None]
                inputs[:, :, own] = inputs[:, :, 1:own] @ self._pooled_weights
            cells = None if counts is None else np.ascontiguousarray(counts.T[part])
            fitted = fit_logistic(inputs, np.ascontiguousarray(Y.T[part]), pooled[part], penalties, cells)
            self.intercepts[part] += fitted[:, 0]
            self._context_weights[part] = fitted[:, 1 + own :]
            if per_label:
                change = fitted[:, 1:own] + fitted[:, [own]] * self._pooled_weights
                self.weights[part] += change
                self.intercepts[part] -= (change * means).sum(axis=1)

        in_parallel(fit_labels, (slice(first, first + step) for first in range(0, labels, step)))

    def _fit_pooled(self, votes: Array, Y: Array, counts: Array | None) -> None:
        labels, n, width = votes.shape
        positives, sizes = (
            (Y.sum(axis=0), n) if counts is None else ((counts * Y).sum(axis=0), counts.sum(axis=0))
        )
        prior = logit((positives + 0.5) / (sizes + 1))
        counts = None if counts is None else counts.T.reshape(1, -1)
        columns = [*votes.transpose(2, 0, 1), prior[:, None], 1]
        room = np.empty((width + 2, labels, n), dtype=np.float32)  # filled anew, as a copy would double it
        y, offsets = Y.T.reshape(1, -1), np.repeat(prior, n)[None]
        # Leaving a row out tilts the rest against its labels, so a useless vote seems to work in reverse.
        # Such a vote is dropped.
        used = np.ones(width + 2, dtype=bool)
        while True:
            fitted = np.zeros(width + 2)
            for at, column in enumerate(np.flatnonzero(used)):
                room[at] = columns[column]
            inputs = room[: used.sum()].reshape(-1, labels * n).T[None]
            fitted[used] = _fit_one(inputs, y, offsets, counts)
            if fitted[:width].min() >= 0:
                break
            used[:width] &= fitted[:width] >= 0
        self._pooled_weights, self._pooled_intercepts = (
            fitted[:width],
            prior * (1 + fitted[width]) + fitted[-1],
        )

    def _pooled_odds(self, votes: Array) -> Array:
        odds = np.einsum("lnv,v->ln", votes, self._pooled_weights)
        odds += self._pooled_intercepts[:, None]
        return odds

    def _fit_components(self, pooled: Array, count: int) -> Array:
        """Returns the components of the training rows."""
        centred = logistic(pooled.T)
        self._centre = centred.mean(axis=0)
        centred -= self._centre
        axes, variance = _leading_axes(centred, count)
        # The floor keeps probabilities that hardly vary from being blown up into a signal.
        self._axes = axes / np.sqrt(max(variance, 1e-3))
        return np.asfortranarray(centred @ self._axes)

    def context(self, votes: Array) -> Array:
        """[row, label]: what the probabilities of all labels add to the log odds."""
        components = (logistic(self._pooled_odds(votes).T) - self._centre) @ self._axes
        return components @ self._context_weights.T

    def probabilities(self, votes: Array) -> Array:
        """(rows, labels)."""
        labels, n, _ = votes.shape
        result, step = np.empty((n, labels)), max(_FEWEST_BLOCK_ROWS, _BLOCK_VALUES // labels)

        def fill(first: int) -> None:
            block = votes[:, first : first + step]
            odds = self.intercepts + np.einsum("lnv,lv->nl", block, self.weights) + self.context(block)
            result[first : first + step] = logistic(odds)

        in_parallel(fill, range(0, n, step))
        return result
