"""A classifier that resamples its training rows."""

from typing import Any

import numpy as np

from mlknn_rw.learners._copies import take_rows
from mlknn_rw.learners._label_model import LabelModel, fit_label_model
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners._protocol import fast_path, is_own, resample, scores_and_labels
from mlknn_rw.learners._unseen import IndicatorsWithUnseen
from mlknn_rw.learners._wrapper import ScalingWrapper
from mlknn_rw.learners.knn._counting import SharedIndex
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.resampling._extended import ExtendedIndex
from mlknn_rw.utils._arrays import dense, shuffled
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SCALE, SEQUENCE, has_method
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix


@own
class ResampledClassifier(ScalingWrapper, NeighborClassifier):
    """Resamples the rows it is fitted on, and never those it predicts, so it is safe to cross-validate.

    With `groups`, a new row joins the group of the original row that is nearest to it. A sampler cannot
    take `sample_weight`. For a neighbour learner with `ties="random"`, copies among the given rows count
    once, but those that the sampler makes all count.

    Parameters
    ----------
    sampler : object with `fit_resample(X, Y)`
        It gets the features unscaled.
    estimator : classifier, default=None
        Any multi-label estimator, or any scikit-learn classifier, which is fitted once for each label.
        None means `MLkNN()`.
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

    def _order(self, n_rows: int) -> Array:
        return np.arange(n_rows)  # the sampler gets the rows as given, and its output is shuffled

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        base, self.sampler_ = self._base(), self._member(self.sampler)
        features, labels = resample(self.sampler_, X, Y)
        if not is_own(self.sampler_):
            self._check_categories_kept(X, features)
        self.n_resampled_ = len(labels)
        n_kept = len(Y) if is_own(self.sampler_) else 0  # our samplers only append
        rows = np.arange(len(labels))
        if self._shuffles():  # the given rows stay ahead of the new ones
            rows = np.r_[shuffled(n_kept), n_kept + shuffled(len(labels) - n_kept)]
        if groups is not None:
            groups = np.r_[groups[:n_kept], self._nearest_groups(X, groups, features[n_kept:])]
        with sharing(None):  # no other model will meet these rows
            features, labels = take_rows(features, rows), labels[rows]

        self._model: LabelModel | None = None
        if n_kept and groups is None and (path := fast_path(base, SharedIndex)):
            index = self._index_for(base, take_rows(X, rows[:n_kept]))
            path.fit(ExtendedIndex(index, features) if len(labels) > len(Y) else index, features, labels)
            self.estimator_ = base
            return
        one_hot = super()._one_hot_columns()
        self._base_indicators = IndicatorsWithUnseen(X, one_hot) if one_hot.any() else None
        self._scaler = self._scaler_for(base, self._one_hot(X))
        with sharing(None):
            features, metadata = self._scaler.transform(self._one_hot(features)), Metadata(groups).take(rows)
            self._model = fit_label_model(base, features, labels, metadata, expect_multilabel=False)
        self.estimator_ = self._model.estimator

    def _nearest_groups(self, X: Matrix, groups: Array, new_rows: Matrix) -> Array:
        if new_rows.shape[0] == 0:
            return groups[:0]
        index = build_index(X, "range", self._nominal)
        return groups[index.nearest(1, index.embed(new_rows)).indices[:, 0]]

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

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        if self._model is None:
            scores, labels = scores_and_labels(self.estimator_, X, len(self._label_counts))
            return scores, labels == 1
        with sharing(None):
            return self._model.scores_and_labels(self._scaler.transform(self._one_hot(X)))

    def _choices(self) -> dict[str, Any]:
        return {"n_resampled": self.n_resampled_}
