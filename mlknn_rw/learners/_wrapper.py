"""Learners that scale the features once and hand them to a base learner."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import get_tags

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._protocol import check_parameters
from mlknn_rw.learners.knn._brknn import BRkNN
from mlknn_rw.learners.knn._mlknn import MLkNN
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Matrix
from mlknn_rw.utils._validation import categorical_mask


def can_share_index(base: Any) -> bool:
    """Whether `base` can search the wrapper's index. A subclass may have other ideas, so it cannot."""
    return type(base) in (MLkNN, BRkNN) and base.search == "exact" and base.scale is None


class ScalingWrapper(MultiLabelClassifier):
    """Scales in its base learner's place, except the features that the base calls categorical."""

    estimator: Any
    scale: str | None

    def _base(self, X: Matrix, seed: int | None = None) -> Any:
        """An unfitted base learner that will not scale again. `seed` fills its unset random states."""
        if self.estimator is None:
            return MLkNN(10, ties="first", scale=None)
        check_parameters(self.estimator)  # a fast path never calls its fit
        base = clone(self.estimator)
        settings = base.get_params()
        changes: dict[str, Any] = {
            name: seed for name, value in settings.items() if name.endswith("random_state") and value is None
        }
        if isinstance(base, MultiLabelClassifier) and "scale" in settings and self.scale is not None:
            changes["scale"] = None
        if (columns := _nominal_features(base)) is not None:
            # Unlike a mask, column numbers still hold when a chain appends labels.
            changes["categorical_features"] = np.flatnonzero(categorical_mask(columns, X.shape[1]))
        return base.set_params(**changes)

    def _index_for(self, base: Any, X: Matrix) -> Index:
        return build_index(X, self.scale, _nominal_features(base))

    def _scaler_for(self, base: Any, X: Matrix) -> Scaler:
        return Scaler(X, self.scale, categorical_mask(_nominal_features(base), X.shape[1]))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.estimator is None or get_tags(self.estimator).input_tags.sparse
        return tags


def _nominal_features(base: Any) -> Any:
    features = getattr(base, "categorical_features", None)
    return None if isinstance(features, str) else features  # scikit-learn's "from_dtype"
