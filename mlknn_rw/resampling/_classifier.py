"""A classifier that resamples its training rows."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import get_tags

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._members import Query, Trainer
from mlknn_rw.learners._scores import label_scores
from mlknn_rw.learners._wrapper import ScalingWrapper, can_share_index
from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._extended import ExtendedIndex
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SCALE, has_method
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix


class _EachLabel:
    """Makes a single-label classifier a multi-label one."""

    def __init__(self, base: Any, X: Matrix, Y: Array) -> None:
        trainer = Trainer(base, X)
        self._members = [trainer.fit(y) for y in Y.T]

    def predict_proba(self, X: Matrix) -> Array:
        query = Query(X)
        return np.column_stack([query.positive(member) for member in self._members])

    def predict(self, X: Matrix) -> Array:
        return self.predict_proba(X) > 0.5


def _fit_labels(base: Any, X: Matrix, Y: Array) -> Any:
    # scikit-learn would take a single column for a vector of classes.
    takes_matrix = get_tags(base).classifier_tags.multi_label and Y.shape[1] > 1
    if takes_matrix or isinstance(base, MultiLabelClassifier):
        return base.fit(X, Y)
    return _EachLabel(base, X, Y)


def _predict_labels(model: Any, X: Matrix) -> tuple[Array, Array]:
    if isinstance(model, MultiLabelClassifier):
        return model._scores_and_labels(X)
    labels = label_matrix(model.predict(X))
    if not hasattr(model, "predict_proba"):
        return labels.astype(np.float64), labels
    return label_scores(model, X, labels.shape[1]), labels


@own
class ResampledClassifier(ScalingWrapper):
    """Resamples the rows it is fitted on, and never those it predicts, so it is safe to cross-validate.

    Parameters
    ----------
    sampler : object with `fit_resample(X, Y)`
        It gets the features unscaled.
    estimator : classifier, default=None
        Any scikit-learn classifier; one that is not multi-label is fitted once for each label. None means
        `MLkNN(10, ties="first")`.
    scale : {"standard", "range", None}, default="standard"
        Scaling of the features for `estimator`, fitted on the original training rows. It replaces the
        `scale` of `estimator`, unless it is None.

    Attributes
    ----------
    n_resampled_ : int
        The number of rows that `estimator` learnt from.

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
    }

    def __init__(self, sampler: Any, estimator: Any = None, scale: str | None = "standard") -> None:
        self.sampler = sampler
        self.estimator = estimator
        self.scale = scale

    def _fit(self, X: Matrix, Y: Array) -> None:
        base = self._base(X)
        features, labels = clone(self.sampler, safe=False).fit_resample(X, Y)
        labels = label_matrix(labels)
        self.n_resampled_ = len(labels)
        self._scaler: Scaler | None = None
        if can_share_index(base) and isinstance(self.sampler, Oversampler):  # which only appends
            index = self._index_for(base, X)
            base._fit_index(ExtendedIndex(index, features) if len(labels) > len(Y) else index, labels)
            self._model = base
        else:
            self._scaler = self._scaler_for(base, X)
            self._model = _fit_labels(base, self._scaler.transform(features), labels)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        if self._scaler is None:
            return self._model._predict(X)
        scores, labels = _predict_labels(self._model, self._scaler.transform(X))
        return scores, labels == 1

    def _choices(self) -> dict[str, Any]:
        return {"n_resampled": self.n_resampled_}
