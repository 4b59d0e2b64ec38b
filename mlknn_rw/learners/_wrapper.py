"""Learners that hand their features, and what they know of them, to other estimators."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import clone

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.learners._categories import CategoryColumns, categorical_mask, is_by_name, is_list
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.knn._mlknn import MLkNN
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix


def _parameters(estimator: Any, deep: bool) -> dict[str, Any]:
    return estimator.get_params(deep=deep) if hasattr(estimator, "get_params") else {}


def takes_categories(estimator: Any) -> bool:
    return "categorical_features" in _parameters(estimator, deep=False)


def _listed_categories(estimator: Any) -> Any:
    features = getattr(estimator, "categorical_features", None)
    return features if is_list(features) else None  # scikit-learn also has "from_dtype"


def _declaring(estimator: Any) -> Iterator[Any]:
    """Yield the estimator and its members, at any depth, if they list categorical features."""
    if _listed_categories(estimator) is not None:
        yield estimator
    if isinstance(estimator, Wrapper):
        for member in estimator._members():
            yield from _declaring(member)


class Wrapper(BuiltInClassifier):
    """A member with a `categorical_features` parameter is told the categories. Others get indicators."""

    estimator: Any
    __metadata_request__fit = {"sample_weight": None}

    def _members(self) -> list[Any]:
        return [self.estimator]

    def _member_categories(self) -> Array:
        """A mask of the features that every member must treat as categories."""
        return self._nominal

    def _declared_categories(self) -> list[Any]:
        return [part.categorical_features for part in _declaring(self)]

    def _one_hot_columns(self) -> Array:
        told = self.estimator is None or takes_categories(self.estimator)
        return self._mask() if told else self._member_categories()

    def _member(self, template: Any) -> Any:
        """An unfitted copy, with its categorical features as column numbers.

        Names would not fit the array that a member gets, nor a mask the columns that a chain appends.
        """
        member = clone(template, safe=False)
        for part in _declaring(member):
            columns = np.flatnonzero(self._mask(part.categorical_features))
            part.categorical_features = (
                CategoryColumns(columns) if is_by_name(part.categorical_features) else columns
            )
        if self._member_categories().any() and takes_categories(member):
            columns = np.flatnonzero(self._member_categories() | self._mask(_listed_categories(template)))
            member.set_params(categorical_features=CategoryColumns(columns.tolist()))
        return member


class ScalingWrapper(Wrapper):
    """Scales the features once, so that its base learner need not. Categories are left as they are."""

    scale: str | None

    def _shuffles(self) -> bool:
        """Whether it shuffles the rows in its base learner's place, which then takes them as given."""
        return self.estimator is None or (
            isinstance(self.estimator, NeighborClassifier)
            and _parameters(self.estimator, deep=False).get("ties") == "random"
        )

    def _base(self, seed: int | None = None) -> Any:
        """An unfitted base learner that will not scale or shuffle. `seed` fills its unset random states."""
        base = self._member(MLkNN(scale=None) if self.estimator is None else self.estimator)
        settings = _parameters(base, deep=True)
        changes: dict[str, Any] = {
            name: seed for name, value in settings.items() if name.endswith("random_state") and value is None
        }
        if isinstance(base, BuiltInClassifier) and "scale" in settings and self.scale is not None:
            changes["scale"] = None
        if self._shuffles():
            changes["ties"] = "first"
        if changes:
            base.set_params(**changes)
        return base

    def _index_for(self, base: Any, X: Matrix) -> Index:
        return build_index(X, self.scale, categorical_mask(_listed_categories(base), X.shape[1]))

    def _scaler_for(self, base: Any, X: Matrix) -> Scaler:
        return Scaler(X, self.scale, categorical_mask(_listed_categories(base), X.shape[1]))
