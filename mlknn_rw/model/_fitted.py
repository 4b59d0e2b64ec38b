"""A method that is fitted on all its training rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.learners._protocol import scores_and_labels
from mlknn_rw.run._fit import tune_and_fit
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._split import Split, make_split
from mlknn_rw.utils._seeding import global_seed
from mlknn_rw.utils._types import Array, Matrix

_BATCH_ROWS, _BATCH_CELLS = 1024, 2**22


@dataclass(frozen=True)
class Training:
    """The training rows, and all else that a fit on them depends on but the method."""

    data: Dataset
    seed: int
    is_registered: bool

    @cached_property
    def split(self) -> Split:
        rows = np.arange(len(self.data.Y))
        return make_split(self.data, Fold(0, 0, rows, rows[:0], self.seed, self.is_registered))

    def fit(self, spec: FitSpec) -> "FittedMethod":
        with threadpool_limits(1):  # as in the harness, so that sums keep their order
            estimator, chosen = tune_and_fit(spec, self.split)
        return FittedMethod(self, with_parameters(spec.estimator, chosen), estimator)


def with_parameters(estimator: Any, parameters: dict[str, Any]) -> Any:
    estimator = clone(estimator, safe=False)
    return estimator.set_params(**clone(parameters, safe=False)) if parameters else estimator


@dataclass(frozen=True)
class FittedMethod:
    training: Training
    unfitted: Any  # with its grid's winner set, and its placeholders still open
    estimator: Any

    def batches(self, n_rows: int) -> list[slice]:
        """Their size depends on the model alone, so that a row's scores do not depend on a file's layout."""
        size = max(1, min(_BATCH_ROWS, _BATCH_CELLS // self.training.data.Y.shape[1]))
        return [slice(first, min(first + size, n_rows)) for first in range(0, n_rows, size)]

    def predict(self, X: Matrix) -> tuple[Array, Array]:
        """The scores and the 0/1 decisions for encoded rows."""
        with threadpool_limits(1), global_seed(self.training.seed):
            n_labels = self.training.data.Y.shape[1]
            parts = [
                scores_and_labels(self.estimator, X[rows], n_labels) for rows in self.batches(X.shape[0])
            ]
        scores, labels = map(np.vstack, zip(*parts, strict=True))
        return scores, labels
