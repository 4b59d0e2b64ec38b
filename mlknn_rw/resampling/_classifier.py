"""A classifier that resamples its training rows."""

from typing import Any

import numpy as np

from mlknn_rw.learners._categories import Indicators
from mlknn_rw.learners._label_model import LabelModel, fit_label_model
from mlknn_rw.learners._protocol import fast_path, is_own, resample, scores_and_labels
from mlknn_rw.learners._wrapper import ScalingWrapper
from mlknn_rw.learners.knn._counting import SharedIndex
from mlknn_rw.resampling._extended import ExtendedIndex
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SCALE, SEQUENCE, has_method
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix


@own
class ResampledClassifier(ScalingWrapper):
    """Resamples the rows it is fitted on, and never those it predicts, so it is safe to cross-validate.

    Parameters
    ----------
    sampler : object with `fit_resample(X, Y)`
        It gets the features unscaled.
    estimator : classifier, default=None
        Any multi-label estimator, or any scikit-learn classifier, which is fitted once for each label.
        None means `MLkNN(10, ties="first")`.
    scale : {"standard", "range", None}, default="standard"
        Scaling of the features for `estimator`, fitted on the original training rows. It replaces the
        `scale` of `estimator`, unless it is None.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.

    Attributes
    ----------
    sampler_ : object
        The copy of `sampler` that was used.
    estimator_ : estimator
        The fitted copy of `estimator`, to inspect. Predict through this wrapper, which scales for it.
    n_resampled_ : int
        The number of rows that `estimator` learnt from.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> from mlknn_rw import MLSMOTE
    >>> X, Y = [[x] for x in range(40)], [[1, 0]] * 32 + [[0, 1]] * 8
    >>> model = ResampledClassifier(MLSMOTE(random_state=0)).fit(X, Y)
    >>> model.n_resampled_, model.predict([[38]]).tolist()
    (48, [[0, 1]])
    """

    _constraints = {
        "sampler": has_method("fit_resample"),
        "estimator": CLASSIFIER,
        "scale": SCALE,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        sampler: Any,
        estimator: Any = None,
        scale: str | None = "standard",
        *,
        categorical_features: Any = None,
    ) -> None:
        self.sampler = sampler
        self.estimator = estimator
        self.scale = scale
        self.categorical_features = categorical_features

    def _members(self) -> list[Any]:
        return [self.sampler, self.estimator]

    def _one_hot_columns(self) -> Array:
        return self._mask()  # not yet: the sampler would interpolate the indicators

    def _fit(self, X: Matrix, Y: Array) -> None:
        base, self.sampler_ = self._base(), self._member(self.sampler)
        features, labels = resample(self.sampler_, X, Y)
        if not is_own(self.sampler_):
            self._check_categories_kept(X, features)
        self.n_resampled_ = len(labels)
        self._model: LabelModel | None = None
        if is_own(self.sampler_) and (path := fast_path(base, SharedIndex)):  # our samplers only append
            index = self._index_for(base, X)
            path.fit(ExtendedIndex(index, features) if len(labels) > len(Y) else index, features, labels)
            self.estimator_ = base
            return
        one_hot = super()._one_hot_columns()
        self._base_indicators = Indicators(X, one_hot) if one_hot.any() else None
        self._scaler = self._scaler_for(base, self._one_hot(X))
        with sharing(None):  # no other model will meet these rows
            features = self._scaler.transform(self._one_hot(features))
            self._model = fit_label_model(base, features, labels, expect_multilabel=False)
        self.estimator_ = self._model.estimator

    def _check_categories_kept(self, X: Matrix, features: Matrix) -> None:
        for column in np.flatnonzero(self._nominal):
            if not np.isin(dense(features[:, [column]]), dense(X[:, [column]])).all():
                name = self._names[column] if self._names else int(column)
                raise ValueError(
                    f"{type(self.sampler).__name__} made values between the categories of column {name!r}. "
                    "Use a sampler that takes categorical_features."
                )

    def _one_hot(self, X: Matrix) -> Matrix:
        return X if self._base_indicators is None else self._base_indicators.transform(X)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        if self._model is None:
            scores, labels = scores_and_labels(self.estimator_, X, len(self._label_counts))
            return scores, labels == 1
        with sharing(None):
            return self._model.scores_and_labels(self._scaler.transform(self._one_hot(X)))

    def _choices(self) -> dict[str, Any]:
        return {"n_resampled": self.n_resampled_}
