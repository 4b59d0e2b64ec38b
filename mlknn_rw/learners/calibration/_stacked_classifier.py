"""Several estimators under one calibration."""

from typing import Any, Self

import numpy as np
from sklearn.base import MetaEstimatorMixin
from sklearn.utils import Bunch

from mlknn_rw.learners._routing import check_takes_weights
from mlknn_rw.learners._unseen import IndicatorsWithUnseen
from mlknn_rw.learners._wrapper import Wrapper, takes_categories
from mlknn_rw.learners.calibration._base import DECISION_RULE, CalibratedClassifier
from mlknn_rw.learners.calibration._training_set import TrainingSet
from mlknn_rw.learners.calibration._voter import Voter, inner_folds
from mlknn_rw.learners.label_adaptive._label_adaptive import LabelAdaptiveKNN
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, SEQUENCE, count, has_method, number
from mlknn_rw.utils._threads import using_threads
from mlknn_rw.utils._types import Array, Matrix


def _are_pairs(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in value
    )


def _named_estimators(name: str, value: Any) -> None:
    if not (_are_pairs(value) and value):
        raise ValueError(f"{name} must be a list of (name, estimator) pairs, not {value!r}.")
    names = [pair[0] for pair in value]
    for member, estimator in value:
        if names.count(member) > 1 or "__" in member or member in StackedClassifier._constraints:
            raise ValueError(
                f"The names in {name} must differ from each other and from the parameters, and hold no "
                f"'__', but one is {member!r}."
            )
        has_method("fit")(f"The estimator {member!r}", estimator)


class _LabelAdaptiveVoter:
    """Brings the votes of a `LabelAdaptiveKNN`, which are held out already."""

    def __init__(self, estimator: LabelAdaptiveKNN) -> None:
        self._estimator = estimator

    def fit(self, training: TrainingSet) -> Array:
        if training.metadata.sample_weight is not None:
            check_takes_weights(self._estimator)
        self._estimator._read_training_set(training.X, training.Y)
        with using_threads(self._estimator.n_jobs):
            return self._estimator._fit_layers(training)

    def votes(self, X: Matrix) -> Array:
        with using_threads(self._estimator.n_jobs):
            return self._estimator._votes(X)


@own
class StackedClassifier(MetaEstimatorMixin, Wrapper, CalibratedClassifier):
    """Blends estimators: their held-out scores go under the calibration of `LabelAdaptiveKNN`.

    Each label learns how far to trust each member. A member's held-out scores come from the first of these
    that it has:

    - `LabelAdaptiveKNN` brings its five leave-one-out votes.
    - An attribute `held_out_scores_` of shape (n_samples, n_labels), on the scale of its predictions; or
      scikit-learn's out-of-bag scores, given `oob_score=True`. If there are groups or copies, they are used
      only if the member's `fit` takes `groups`. The last step of a pipeline may offer them too.
    - Otherwise it is fitted on `n_splits` inner folds.

    Parameters
    ----------
    estimators : list of (str, estimator)
        The members. Each needs `predict_proba`, `decision_function` or `predict`. One that is not
        multi-label is fitted once for each label. Their parameters are called `name__parameter`.
    target : {"f_macro", "f_micro", "hamming_loss", "subset_accuracy"}, default="f_macro"
        The measure that `predict` serves. It can be changed on a fitted model.
    min_precision : float, default=None
        In place of `target`, predict as much as keeps the precision over all labels together at this or
        above. It can be changed on a fitted model.
    n_splits : int, default=3
        The number of inner folds. It shrinks to the rows or groups available.
    micro_weight : float, default=0.1
        The thresholds for "f_macro" maximise macro F plus this much micro F.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.
    random_state : int, RandomState or None, default=0
        Shuffles the rows into the inner folds.

    Attributes
    ----------
    estimators_ : list of estimators
        The members, fitted on all training rows.
    named_estimators_ : Bunch
        The same, by name.
    thresholds_ : ndarray of shape (n_labels,)
        A label is predicted when its probability is above this. NaN for subset accuracy.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from mlknn_rw import LabelAdaptiveKNN
    >>> X, Y = [[x] for x in [*range(9), *range(20, 29)]], [[1, 0]] * 9 + [[0, 1]] * 9
    >>> members = [("neighbours", LabelAdaptiveKNN()), ("linear", LogisticRegression())]
    >>> StackedClassifier(members).fit(X, Y).predict([[1.5]])
    array([[1, 0]])
    """

    _constraints = {
        "estimators": _named_estimators,
        **DECISION_RULE,
        "n_splits": count(2),
        "micro_weight": number(0, 1),
        "categorical_features": SEQUENCE,
        "random_state": SEED,
    }

    def __init__(
        self,
        estimators: Any,
        *,
        target: str = "f_macro",
        min_precision: float | None = None,
        n_splits: int = 3,
        micro_weight: float = 0.1,
        categorical_features: Any = None,
        random_state: Any = 0,
    ) -> None:
        self.estimators = estimators
        self.target = target
        self.min_precision = min_precision
        self.n_splits = n_splits
        self.micro_weight = micro_weight
        self.categorical_features = categorical_features
        self.random_state = random_state

    def _named(self) -> dict[str, Any]:
        return dict(self.estimators) if _are_pairs(self.estimators) else {}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get the parameters.

        Parameters
        ----------
        deep : bool, default=True
            Also give each member under its name, and its parameters as `name__parameter`.

        Returns
        -------
        params : dict
            The values, by name.
        """
        params = super().get_params(deep=False)
        for name, member in self._named().items() if deep else ():
            inner = member.get_params() if hasattr(member, "get_params") else {}
            params |= {name: member} | {f"{name}__{key}": value for key, value in inner.items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters.

        Parameters
        ----------
        **params : dict
            Any that `get_params` gives. A member's name replaces that member.

        Returns
        -------
        self : object
            The estimator.
        """
        self.estimators = params.pop("estimators", self.estimators)
        if self._named().keys() & params.keys():
            self.estimators = [(name, params.pop(name, member)) for name, member in self.estimators]
        return super().set_params(**params)

    def _members(self) -> list[Any]:
        return list(self._named().values())

    def _one_hot_columns(self) -> Array:
        return self._mask()  # not yet: only some members need indicators

    def _inputs(self, X: Matrix) -> list[Matrix]:
        """X for each member."""
        one_hot = X if self._member_indicators is None else self._member_indicators.transform(X)
        return [X if is_told else one_hot for is_told in self._told_categories]

    def _fit_voters(self, training: TrainingSet) -> Array:
        members = [self._member(member) for member in self._members()]
        self._told_categories = [takes_categories(member) for member in members]
        needs_indicators = self._nominal.any() and not all(self._told_categories)
        self._member_indicators = (
            IndicatorsWithUnseen(training.X, self._nominal) if needs_indicators else None
        )
        self._voters: list[Voter | _LabelAdaptiveVoter] = []
        self.estimators_: list[Any] = []
        votes = []
        folds = inner_folds(training, self.n_splits, self.random_state)
        for member, X in zip(members, self._inputs(training.X), strict=True):
            if type(member) is LabelAdaptiveKNN:
                self._voters.append(ours := _LabelAdaptiveVoter(member))
                votes.append(ours.fit(training))
                self.estimators_.append(member)
            else:
                self._voters.append(voter := Voter(member, training))
                voter.fit(X, training)
                offered = voter.offered_votes(training)
                votes.append(voter.out_of_fold_votes(X, training, folds) if offered is None else offered)
                self.estimators_.append(voter.model.estimator)
        self.named_estimators_ = Bunch(**dict(zip(self._named(), self.estimators_, strict=True)))
        return np.concatenate(votes, axis=2, dtype=np.float32)

    def _votes(self, X: Matrix) -> Array:
        votes = [voter.votes(rows) for voter, rows in zip(self._voters, self._inputs(X), strict=True)]
        return np.concatenate(votes, axis=2, dtype=np.float32)
