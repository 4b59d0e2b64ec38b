"""The calibration and decision rules that LabelAdaptiveKNN, TunedThresholds and StackedClassifier share."""

from abc import abstractmethod
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners.calibration._decisions import TARGETS, Decisions
from mlknn_rw.learners.calibration._stack import Stack
from mlknn_rw.learners.calibration._training_set import TrainingSet
from mlknn_rw.learners.calibration._twins import fit_twins
from mlknn_rw.utils._parameters import Constraint, choice, number, unless
from mlknn_rw.utils._types import Array, Matrix

DECISION_RULE: dict[str, Constraint] = {
    "target": choice(*TARGETS),
    "min_precision": unless(None, number(0, 1, above=True)),
}


def _decision_rows(
    training: TrainingSet, held_out: Array, differing: Array, from_twins: Array
) -> tuple[Array, Array, Array | None, Array | None]:
    """The probabilities, labels, row weights and known cells from which the decision rules are learnt.

    Copies that agree in their labels count once, as a new row. Each of the `differing` ones counts, as a
    query with twins.
    """
    copies, weights, known = training.copies, training.row_weights(), training.metadata.known
    agrees = ~np.isin(copies.first, differing)
    if weights is not None:
        weights = np.r_[weights[copies.first[agrees]], weights[differing]]
    if known is not None and training.weights is not None:
        known = np.vstack([training.weights[agrees] > 0, known[differing]])
    Y = np.vstack([training.labels[agrees].astype(np.int8), training.Y[differing]])
    return np.vstack([held_out[agrees], from_twins]) if len(differing) else held_out, Y, weights, known


class CalibratedClassifier(BuiltInClassifier):
    """Turns votes into probabilities, and those into decisions. A subclass supplies only the votes.

    Votes are arrays of shape (labels, rows, votes).
    """

    target: str
    min_precision: float | None
    micro_weight: float
    label_weights = label_correlation = True

    @abstractmethod
    def _fit_voters(self, training: TrainingSet) -> Array:
        """Learn to vote. Return the votes on the distinct training rows, each with its group held out."""

    @abstractmethod
    def _votes(self, X: Matrix) -> Array:
        """The votes on new rows."""

    def _fit(
        self,
        X: Matrix,
        Y: Array,
        groups: Array | None = None,
        known: Array | None = None,
        sample_weight: Array | None = None,
    ) -> None:
        self._check_rule()
        self._fit_layers(TrainingSet(X, Y, Metadata(groups, sample_weight, known)))

    def _fit_layers(self, training: TrainingSet) -> Array:
        """Fit the voters, the calibration and the decision rules. Return the held-out votes."""
        votes = self._fit_voters(training)
        self._stack = self._calibration(votes, training)
        held_out = self._stack.probabilities(votes)
        self._twins, *differing = fit_twins(training, held_out)
        self._decisions = Decisions(*_decision_rows(training, held_out, *differing), self.micro_weight)
        return votes

    def _calibration(self, votes: Array, training: TrainingSet) -> Stack:
        return Stack(votes, training.labels, self.label_weights, self.label_correlation, training.weights)

    def _check_rule(self) -> None:
        for name, constraint in DECISION_RULE.items():
            constraint(name, getattr(self, name))
        if self.min_precision is not None and not self._multilabel:
            raise ValueError(
                "min_precision needs a matrix of labels, since of a vector's classes the likeliest is "
                "predicted. Give y as a column, and set min_precision on a wrapper's outermost estimator."
            )

    def _rule(self) -> tuple[str, float | None]:
        """Read at every use, so that it can be changed on a fitted model."""
        check_is_fitted(self)
        self._check_rule()
        return self.target, self.min_precision

    @property
    def thresholds_(self) -> Array:
        """A label is predicted when its probability is above this. NaN for subset accuracy."""
        rule = self._rule()
        return self._decisions.thresholds(*rule)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores = self._stack.probabilities(self._votes(X))
        if self._twins is not None:
            scores = self._twins.applied(X, scores)
        return scores, self._decisions.predict(scores, *self._rule())

    def _choices(self) -> dict[str, Any]:
        if np.isnan(thresholds := self.thresholds_).any():
            return {}
        return {
            "median_threshold": round(float(np.median(thresholds)), 3),
            "expected_f_macro": round(float(self._decisions.expected_f(*self._rule()).mean()), 3),
        }
