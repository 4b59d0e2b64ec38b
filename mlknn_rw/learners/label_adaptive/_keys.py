"""A neighbourhood for each label: the rows that share the query's most telling condition.

A condition is a non-zero value in a mostly-zero column, or a value in one tail of a dense column. This finds
the labels that one feature nearly settles, which a distance over all features drowns.
"""

from functools import partial
from itertools import pairwise

import numpy as np
from scipy import sparse

from mlknn_rw.learners.label_adaptive._encoding import Encoded
from mlknn_rw.utils._arrays import canonical
from mlknn_rw.utils._compile import inline_kernel, kernel
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array, Matrix

_TAILS = (0.5, 0.8, 0.94)  # ranks that cut off a quarter, a tenth and 3% of the rows
KEY_VOTES = ("key_precision", "key_f")


@inline_kernel
def _row_weights(size: float, positives: float) -> tuple[float, float]:
    """A neighbour's weight in each of `KEY_VOTES`, given how many there are."""
    # The label's count is not lowered for a row left out: that would mark the row with its own label.
    return 1 / (size + 1), 2 / max(size + positives, 1.0)


@kernel
def _best_conditions(
    starts: Array,
    conditions: Array,
    hits: Array,
    sizes: Array,
    Y: Array,
    positives: Array,
    leave_out: bool,
    chosen: Array,
    votes: Array,
    first: int,
    end: int,
) -> None:
    """Fill in `chosen[row, label]` and its `votes[vote, row, label]`.

    The chosen condition is the one of the row's with the best F beyond chance, or -1 if none beats chance.
    """
    shares = positives / len(Y)
    best, own = np.empty(Y.shape[1]), np.empty(Y.shape[1])
    for i in range(first, end):
        choice = chosen[i]
        for label in range(Y.shape[1]):
            best[label], choice[label], own[label] = 0.0, -1, Y[i, label] if leave_out else 0.0
        for condition in conditions[starts[i] : starts[i + 1]]:
            size = sizes[condition] - leave_out
            for label in range(Y.shape[1]):
                excess = hits[condition, label] - own[label] - size * shares[label]
                if excess > best[label] * (size + positives[label]):
                    best[label], choice[label] = excess / (size + positives[label]), condition
        for label in range(Y.shape[1]):
            size = sizes[choice[label]] - leave_out if choice[label] >= 0 else 0.0
            excess = best[label] * (size + positives[label])
            precision, f = _row_weights(size, positives[label])
            votes[0, i, label], votes[1, i, label] = excess * precision, excess * f


@kernel
def _count_rows(
    starts: Array, conditions: Array, hits: Array, sizes: Array, Y: Array, sign: float, first: int, end: int
) -> None:
    """Add these rows to `hits` and `sizes`, or with a `sign` of -1 take them out."""
    for i in range(first, end):
        for condition in conditions[starts[i] : starts[i + 1]]:
            sizes[condition] += sign
            for label in range(Y.shape[1]):
                hits[condition, label] += sign * Y[i, label]


def _by_row(conditions: Matrix) -> tuple[Array, Array]:
    return conditions.indptr.astype(np.int64), conditions.indices.astype(np.int32, copy=False)


def _conditions(rows: Encoded, cuts: Array) -> Matrix:
    """[row, condition]: in the upper tails, in the lower tails, positive counts and negative counts."""
    ranks, counts, n = rows.ranks[:, None], rows.counts, len(rows.ranks)
    tails = np.hstack([ranks > cuts[: len(_TAILS)], ranks < cuts[len(_TAILS) :]]).reshape(n, cuts.size)
    columns = counts.indices + counts.shape[1] * (counts.data < 0)
    signs = sparse.csr_array((counts.data != 0, columns, counts.indptr), shape=(n, 2 * counts.shape[1]))
    return canonical(sparse.hstack([sparse.csr_array(tails), signs], format="csr") if cuts.size else signs)


class KeyFeatures:
    """Counts how often each condition goes with each label. `columns` has each one's encoded column."""

    def __init__(self, rows: Encoded, Y: Array, groups: Array | None = None) -> None:
        self._groups, self._positives = groups, Y.sum(axis=0).astype(np.float64)
        # In a column of few values a tail may hold no row; it then takes the extreme value.
        tails = np.array(_TAILS)[:, None]
        high, low = rows.ranks.max(axis=0) - 1e-9, rows.ranks.min(axis=0) + 1e-9
        self._cuts = np.vstack([np.minimum(tails, high), np.maximum(-tails, low)])
        self._conditions, self._Y = _conditions(rows, self._cuts), Y
        # A last, empty condition stands for "none".
        self._sizes = np.append(self._conditions.sum(axis=0), 0).astype(np.float64)
        self._hits = np.vstack([self._conditions.T @ Y.astype(np.float32), np.zeros(Y.shape[1], np.float32)])
        ranked, counted = np.arange(rows.ranks.shape[1]), np.arange(rows.counts.shape[1])
        self.columns = np.concatenate([np.tile(ranked, len(self._cuts)), np.tile(len(ranked) + counted, 2)])

    def _choose(self, rows: Encoded | None) -> tuple[Array, Array]:
        """The key condition, as [row, label], and its votes, as [vote, row, label].

        With None it is for the training rows, each judged without itself or its group.
        """
        conditions = self._conditions if rows is None else _conditions(rows, self._cuts)
        shape = conditions.shape[0], self._Y.shape[1]
        chosen, votes = np.empty(shape, dtype=np.int32), np.empty((len(KEY_VOTES), *shape), dtype=np.float32)
        if rows is None and self._groups is not None:
            return self._choose_without_groups(self._groups, chosen, votes)
        tables = *_by_row(conditions), self._hits, self._sizes, self._Y, self._positives
        over_rows(shape[0], partial(_best_conditions, *tables, rows is None, chosen, votes))
        return chosen, votes

    def _choose_without_groups(self, groups: Array, chosen: Array, votes: Array) -> tuple[Array, Array]:
        order = np.argsort(groups, kind="stable")
        counts = self._hits.astype(np.float64), self._sizes.copy()
        tables = *_by_row(self._conditions[order]), *counts, self._Y[order]
        starts = np.unique(groups[order], return_index=True)[1].tolist()
        for first, end in pairwise([*starts, len(order)]):
            _count_rows(*tables, -1.0, first, end)
            _best_conditions(*tables, self._positives, False, chosen, votes, first, end)
            _count_rows(*tables, 1.0, first, end)
        places = np.argsort(order)
        return chosen[places], votes[:, places]

    def usual_columns(self) -> Array:
        """For each label, the encoded column most often key to its training rows; -1 for none."""
        usual = np.full(self._Y.shape[1], -1)
        for label, chosen in enumerate(self._choose(None)[0].T):
            columns = self.columns[chosen[(chosen >= 0) & (self._Y[:, label] > self._Y[:, label].mean())]]
            if len(columns):
                usual[label] = np.bincount(columns).argmax()
        return usual

    def votes(self, rows: Encoded | None) -> dict[str, Array]:
        """Σ w·(y - p) over the rows that share the key condition."""
        return dict(zip(KEY_VOTES, self._choose(rows)[1], strict=True))

    def vote_weights(self, row: Encoded, label: int) -> dict[str, Array]:
        """The weight of every training row in one query's votes on one label."""
        chosen = self._choose(row)[0][0]
        shares = (
            np.zeros(len(self._Y))
            if chosen[label] < 0
            else self._conditions[:, [chosen[label]]].toarray().ravel()
        )
        weights = _row_weights(self._sizes[chosen[label]], self._positives[label])
        return {name: shares * weight for name, weight in zip(KEY_VOTES, weights, strict=True)}
