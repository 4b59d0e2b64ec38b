"""What ECC and COCOA have in common."""

from abc import abstractmethod

from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners._routing import check_takes_weights
from mlknn_rw.learners._wrapper import ScalingWrapper
from mlknn_rw.utils._types import Array, Matrix


class Ensemble(ScalingWrapper, NeighborClassifier):
    """Many members on samples of the rows. If they are neighbour learners, it shuffles once for them all."""

    @abstractmethod
    def _fit_model(
        self, X: Matrix, Y: Array, groups: Array | None, sample_weight: Array | None = None
    ) -> None:
        """Draw the samples and fit the members."""

    def _fit(
        self, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        if sample_weight is None:
            super()._fit(X, Y, groups)
        else:
            check_takes_weights(self._base())  # so it is no neighbour learner, and needs no shuffle
            self._keep_order(len(Y))
            self._fit_model(X, Y, groups, sample_weight)
