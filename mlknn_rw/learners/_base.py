"""What every multi-label learner has in common."""

import inspect
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from mlknn_rw.learners._features import FeatureReader
from mlknn_rw.learners._metadata import Metadata, checked_groups, checked_weights, usable_known
from mlknn_rw.learners._names import column_names
from mlknn_rw.learners._unseen import IndicatorsWithUnseen
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._threads import using_threads
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix, refuse_unknown, split_unknown

_ROUNDING = 1e-6


def _class_probabilities(scores: Array) -> Array:
    """Each row scaled to sum to 1; a row of zeros becomes uniform."""
    total = scores.sum(axis=1, keepdims=True)
    return np.divide(scores, total, out=np.full(scores.shape, 1 / scores.shape[1]), where=total > 0)


def _with_top_label(scores: Array, labels: Array, label_counts: Array) -> Array:
    """Gives a row with no label its highest-scoring one; of equals, the commonest in training."""
    order = np.argsort(-label_counts, kind="stable")
    top = order[scores[:, order].argmax(axis=1)]
    return labels | (~labels.any(axis=1, keepdims=True) & (top[:, None] == np.arange(len(order))))


class MultiLabelClassifier(ClassifierMixin, FeatureReader, ABC):
    """The base class of a multi-label learner. A subclass writes `__init__`, `_fit` and `_predict`.

    It supplies `fit`, `predict` and `predict_proba`, checks the input, fills in missing values and turns
    categories into indicators. It also accepts a vector of classes: each class becomes a label and the
    scores are scaled to sum to 1, so any learner can be the base of another.

    Examples
    --------
    >>> class Prior(MultiLabelClassifier):
    ...     def _fit(self, X, Y):
    ...         self.shares_ = Y.mean(axis=0)
    ...
    ...     def _predict(self, X):
    ...         scores = np.tile(self.shares_, (X.shape[0], 1))
    ...         return scores, scores > 0.5
    >>> Prior().fit([[0], [1], [2]], [[1, 0], [1, 0], [0, 1]]).predict([[5]])
    array([[1, 0]])
    """

    at_least_one_label = False
    n_jobs: int | None = None
    _label_dtype: ClassVar[type] = int
    _label_names: list[str] | None = None
    # With metadata routing on, groups arrive without being asked for: to miss them is to leak.
    __metadata_request__fit: ClassVar[dict[str, bool | None]] = {"groups": True}

    @abstractmethod
    def _fit(self, X: Matrix, Y: Array) -> None:
        """Learn from X, a float64 array or CSR matrix, and Y, a (rows, labels) array of 0 and 1.

        X may be the caller's own array, so copy it before you change or keep it. To be given `groups`,
        `sample_weight` or `known` (a mask of the cells of Y that were not NaN), add a parameter of that
        name with the default None.
        """

    @abstractmethod
    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        """Return the scores, from 0 to 1, and the boolean decisions. Both are (rows, labels) arrays."""

    def _choices(self) -> dict[str, Any]:
        """What the fit chose, such as its k, as JSON values. The harness stores them."""
        return {}

    def _takes(self, name: str) -> bool:
        """Whether `_fit` has a parameter for this field of `Metadata`."""
        return name in inspect.signature(self._fit).parameters

    def _one_hot_columns(self) -> Array:
        """A mask of the features that `_fit` and `_predict` need as indicators."""
        return self._nominal

    def _read_training_set(self, X: Any, y: Any) -> tuple[Matrix, Array]:
        X, y = self._read_training(X, y, multi_output=True)
        X, y = self._fill(X), dense(y)
        if y.ndim == 2 and y.shape[1] == 1 and not np.isin(y, (0, 1)).all():
            y = column_or_1d(y, warn=True)
        self._multilabel = y.ndim == 2
        if self._multilabel:
            Y = label_matrix(y)
            self.classes_: Any = np.tile([0, 1], (Y.shape[1], 1))
        else:
            check_classification_targets(y)
            self.classes_, codes = np.unique(y, return_inverse=True)
            Y = np.eye(len(self.classes_), dtype=np.int8)[codes]
        Y = Y.astype(self._label_dtype, copy=False)
        self._label_counts, one_hot = Y.sum(axis=0), self._one_hot_columns()
        self._indicators = IndicatorsWithUnseen(X, one_hot) if one_hot.any() else None
        return X if self._indicators is None else self._indicators.transform(X), Y

    def _checked_output(self, output: Any, n_rows: int) -> tuple[Array, Array]:
        name, shape = f"{type(self).__name__}._predict", (n_rows, len(self._label_counts))
        if not isinstance(output, tuple) or [np.shape(part) for part in output] != [shape, shape]:
            raise ValueError(f"{name} must return the scores and the decisions, both of shape {shape}.")
        scores, labels = np.asarray(dense(output[0]), dtype=np.float64), np.asarray(dense(output[1]))
        if not (scores.min() >= -_ROUNDING and scores.max() <= 1 + _ROUNDING):
            raise ValueError(f"{name} must return scores from 0 to 1, not {scores.min()} to {scores.max()}.")
        if labels.dtype != bool and not np.isin(labels, (0, 1)).all():
            raise ValueError(f"{name} must return decisions that are True or False.")
        return scores, labels.astype(bool, copy=False)

    def _scores_and_labels(self, X: Any) -> tuple[Array, Array]:
        """What `predict_proba` and `predict` return, from one pass over X."""
        X = self._read_queries(X)
        with using_threads(self.n_jobs):
            output = self._predict(X if self._indicators is None else self._indicators.transform(X))
        scores, labels = self._checked_output(output, X.shape[0])
        if not self._multilabel:
            scores = _class_probabilities(scores)
            return scores, self.classes_[scores.argmax(axis=1)]
        return scores, self._completed(scores, labels)

    def _completed(self, scores: Array, labels: Array) -> Array:
        """Boolean decisions as 0 and 1, with `at_least_one_label` applied."""
        if self.at_least_one_label:
            labels = _with_top_label(scores, labels, self._label_counts)
        return labels.astype(int)

    def _read_metadata(self, n_rows: int, groups: Any, sample_weight: Any, known: Array | None) -> Metadata:
        name = type(self).__name__
        if groups is not None:
            groups = checked_groups(groups, n_rows)
            if not self._takes("groups"):
                groups = None
            elif not groups.any():
                raise ValueError(f"groups has one value only, so {name} has no group to hold out.")
        if sample_weight is not None:
            if not self._takes("sample_weight"):
                raise ValueError(f"{name} cannot take sample_weight.")
            sample_weight = checked_weights(sample_weight, n_rows)
        if known is not None and not known.any():
            raise ValueError(f"Every label is unknown, so {name} has nothing to learn from.")
        return Metadata(groups, sample_weight, usable_known(known))

    def fit(self, X: Any, y: Any, *, groups: Any = None, **fit_params: Any) -> Self:
        """Learn from the training rows.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_features)
            The features. A DataFrame is read by `TableEncoder`. A missing value gets its column's mean, or
            its commonest category.
        y : {array-like, sparse matrix} of shape (n_samples, n_labels) or (n_samples,)
            The labels, as 0 and 1; or a vector of classes, to act as an ordinary classifier. NaN or a masked
            cell in a matrix is an unknown label. A learner that cannot leave those out raises ValueError.
        groups : array-like of shape (n_samples,), default=None
            Rows with equal values belong together, such as those of one patient. Whenever the learner holds
            a row out, it holds out its whole group.
        **fit_params : dict
            Only `sample_weight`, of shape (n_samples,). A wrapper passes it on to its members. A learner
            that cannot use it raises ValueError.

        Returns
        -------
        self : object
            The fitted estimator.
        """
        # Not a named parameter, or scikit-learn's bagging would assume that every learner takes weights.
        sample_weight = fit_params.pop("sample_weight", None)
        if fit_params:
            raise TypeError(
                f"{type(self).__name__}.fit got an unexpected keyword argument {min(fit_params)!r}."
            )
        self._label_names = column_names(y)
        y, known = split_unknown(y)
        if known is not None and known.ndim != 2:  # a vector of classes
            refuse_unknown(self, known)
        X, Y = self._read_training_set(X, y)
        if not (self._multilabel and self._takes("known")):
            refuse_unknown(self, known)
        metadata = self._read_metadata(len(Y), groups, sample_weight, known)
        with using_threads(self.n_jobs):
            self._fit(X, Y, **metadata.given())
        return self

    def predict_proba(self, X: Any) -> Array:
        """Score each label.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        scores : ndarray of shape (n_queries, n_labels)
            From 0 to 1. After a fit on a vector of classes, each row sums to 1.
        """
        return self._scores_and_labels(X)[0]

    def predict(self, X: Any) -> Array:
        """Decide each label.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        labels : ndarray of shape (n_queries, n_labels) or (n_queries,)
            0 and 1; or the classes, after a fit on a vector of classes.
        """
        return self._scores_and_labels(X)[1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        tags.classifier_tags.multi_label = True
        return tags


class BuiltInClassifier(MultiLabelClassifier):
    """The base of our learners that run compiled loops or have members.

    They get Y as int8, and a category as its code. `_nominal` masks the columns that hold such codes.
    """

    _label_dtype = np.int8

    def _one_hot_columns(self) -> Array:
        return self._mask()
