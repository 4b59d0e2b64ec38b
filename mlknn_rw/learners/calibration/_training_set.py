"""The rows that a calibrated classifier learns from, and their labels by distinct row."""

import numpy as np
from scipy import sparse

from mlknn_rw.learners._copies import find_copies, take_rows
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.utils._types import Array, Matrix


def sum_by(numbers: Array, values: Array) -> Array:
    """Row i of the result is the sum of the rows of `values` whose number is i."""
    return sparse.csr_array((np.ones(len(numbers)), (numbers, np.arange(len(numbers))))) @ values


def mean_labels(numbers: Array, Y: Array, weights: Array) -> tuple[Array, Array]:
    """Merges the rows that have one number. Returns each cell's weighted mean label, and its mean weight.

    The weights, given and returned, may be one column that serves all labels.
    """
    totals, means = sum_by(numbers, weights), sum_by(numbers, weights * Y)
    means /= np.where(totals > 0, totals, 1)
    return means, totals / np.maximum(sum_by(numbers, (weights > 0) * 1.0), 1)


class TrainingSet:
    """Leaves out the rows that have no known label or no weight. A table given twice counts once.

    Attributes
    ----------
    X, Y, metadata
        Of the rows that are kept.
    input_rows : ndarray of shape (n_rows,)
        Their numbers in the input.
    times_given : int
        How many times the input held them.
    copies : Copies
        The distinct rows among them.
    labels : ndarray of shape (n_distinct, n_labels)
        The mean label of each distinct row's copies, or 0 if none is known.
    weights : ndarray of shape (n_distinct, n_labels) or None
        What each of those cells counts for, which is 0 if it is unknown. None if all count alike.
    """

    def __init__(self, X: Matrix, Y: Array, metadata: Metadata) -> None:
        self.X, self.Y, self.metadata, self.input_rows = X, Y, metadata, np.arange(len(Y))
        self._keep(np.flatnonzero(self.cell_weights().any(axis=1)))
        rows, self.times_given = self.copies.without_repetition(self.Y, *self.metadata.given().values())
        if self.times_given > 1:
            self._keep(rows)

        first = self.copies.first
        is_plain = self.metadata.known is None and self.metadata.sample_weight is None
        self.labels: Array
        if self.copies.found:
            self.labels, weights = mean_labels(self.copies.distinct, self.Y, self.cell_weights())
        else:
            self.labels, weights = self.Y[first], self.cell_weights()[first]
        self.weights = None if is_plain else np.array(np.broadcast_to(weights, self.labels.shape), order="C")

    def _keep(self, rows: Array) -> None:
        if len(rows) == 0:
            raise ValueError("No row has both a known label and a weight above 0.")
        if len(rows) < len(self.Y):
            self.X, self.Y, self.input_rows = take_rows(self.X, rows), self.Y[rows], self.input_rows[rows]
            self.metadata = self.metadata.take(rows)
        self.copies = find_copies(self.X, self.metadata.groups)

    def row_weights(self) -> Array | None:
        """The sample weights, scaled to a mean of 1 so that the priors keep their strength."""
        weights = self.metadata.sample_weight
        return None if weights is None else weights / weights.mean()

    def cell_weights(self) -> Array:
        """The row's weight, or 0 where the label is unknown. It is one column if every label is known."""
        weights, known = self.row_weights(), self.metadata.known
        column = np.ones((len(self.Y), 1)) if weights is None else weights[:, None]
        return column if known is None else column * known

    def shares(self) -> Array:
        """Each label's share of its known cells."""
        if self.weights is None:
            return self.labels.mean(axis=0)
        return (self.weights * self.labels).sum(axis=0) / np.maximum(self.weights.sum(axis=0), 1e-300)

    def member_metadata(self) -> Metadata:
        """For a member, which must hold copies out together as it would a group."""
        return self.metadata._replace(groups=self.copies.groups)
