"""Turns the votes on a label into its probability."""

import numpy as np
from scipy.special import expit, logit

from mlknn_rw.learners.calibration._logistic import fit_logistic
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array

# Precisions of the normal priors on the weights.
_POOLED, _OWN_INTERCEPT, _OWN_WEIGHT, _CONTEXT = 1.0, 1.0, 10.0, 30.0
_COMPONENTS = 8  # of the other labels' probabilities
_BLOCK_VALUES = 2**20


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
        self._fit_components(expit(pooled.T), _COMPONENTS if correlation and labels > 1 else 0)
        context = self._components(pooled)

        own = width + 1 if per_label else 0
        penalties = np.repeat([_OWN_INTERCEPT, _OWN_WEIGHT, _CONTEXT], [1, own, context.shape[1]])
        self.weights, self.intercepts = (
            np.tile(self._pooled_weights, (labels, 1)),
            self._pooled_intercepts.copy(),
        )
        self._context_weights = np.empty((labels, context.shape[1]))
        step = max(1, _BLOCK_VALUES // (n * len(penalties)))

        def fit_labels(part: slice) -> None:
            inputs = np.ones((len(pooled[part]), n, len(penalties)))
            inputs[:, :, 1 + own :] = context
            if per_label:
                # Each vote, and their pooled sum: one weight can then sharpen or flatten them all.
                means = votes[part].mean(axis=1, dtype=np.float64)
                inputs[:, :, 1:own] = votes[part] - means[:, None]
                inputs[:, :, own] = inputs[:, :, 1:own] @ self._pooled_weights
            fitted = fit_logistic(
                inputs, Y.T[part], pooled[part], penalties, None if counts is None else counts.T[part]
            )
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
            fitted[used] = fit_logistic(inputs, y, offsets, np.full(used.sum(), _POOLED), counts)[0]
            if fitted[:width].min() >= 0:
                break
            used[:width] &= fitted[:width] >= 0
        self._pooled_weights, self._pooled_intercepts = (
            fitted[:width],
            prior * (1 + fitted[width]) + fitted[-1],
        )

    def _pooled_odds(self, votes: Array) -> Array:
        return self._pooled_intercepts[:, None] + np.einsum("lnv,v->ln", votes, self._pooled_weights)

    def _fit_components(self, probabilities: Array, count: int) -> None:
        self._centre = probabilities.mean(axis=0)
        centred = probabilities - self._centre
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        # The floor keeps probabilities that hardly vary from being blown up into a signal.
        self._axes = axes[:, ::-1][:, :count] / np.sqrt(max(variances[-1], 1e-3))

    def _components(self, pooled: Array) -> Array:
        return (expit(pooled.T) - self._centre) @ self._axes

    def context(self, votes: Array) -> Array:
        """[row, label]: what the probabilities of all labels add to the log odds."""
        return self._components(self._pooled_odds(votes)) @ self._context_weights.T

    def probabilities(self, votes: Array) -> Array:
        """(rows, labels)."""
        return expit(self.intercepts + np.einsum("lnv,lv->nl", votes, self.weights) + self.context(votes))
