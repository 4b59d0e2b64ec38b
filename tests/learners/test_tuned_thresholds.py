import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.linear_model import RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from mlknn_rw import MLkNN, TunedThresholds
from mlknn_rw.evaluation import score
from mlknn_rw.learners._scores import scores_or_margins


def label_scores(estimator, X, n_labels):
    return scores_or_margins(estimator, X, n_labels)[0]


class Echo(BaseEstimator):
    """Its probabilities are its features."""

    def fit(self, X, y):
        return self

    def predict_proba(self, X):
        return X


class Margins(BaseEstimator):
    def fit(self, X, y):
        return self

    def decision_function(self, X):
        return X


def macro_f(Y, predictions):
    return score(Y, predictions, predictions)["f_macro"]


@pytest.mark.parametrize("estimator", [Echo(), Margins()])
def test_thresholds_come_close_to_the_best_cuts_of_distorted_scores(estimator):
    rng = np.random.default_rng(100)
    odds = 1.5 * rng.normal(size=(6000, 4)) - [0, 2, 3, 4]
    Y = rng.random(odds.shape) < expit(odds)
    truth = expit(odds[1000:])
    X = expit(odds / 2 - 1) if isinstance(estimator, Echo) else 100 * odds - 70
    model = TunedThresholds(estimator).fit(X[:1000], Y[:1000])
    X, Y = X[1000:], Y[1000:]
    cuts = np.quantile(X, np.linspace(0, 0.99, 100), axis=0)[:, None]
    best = (2 * ((cuts < X) & Y).sum(axis=1) / ((cuts < X).sum(axis=1) + Y.sum(axis=0))).max(axis=0)
    assert macro_f(Y, model.predict(X)) > best.mean() - 0.02
    assert_array_equal(model.predict(X), model.thresholds_ < model.predict_proba(X))
    assert abs(model.predict_proba(X) - truth).mean() < 0.02


def test_a_model_that_memorises_noise_is_not_believed():
    rng = np.random.default_rng(101)
    X, Y = rng.normal(size=(600, 3)), rng.random((600, 4)) < 0.4
    model = TunedThresholds(KNeighborsClassifier(1)).fit(X[:400], Y[:400])
    assert model.predict(X[400:]).all()  # the best F without a signal


@pytest.mark.parametrize("estimator", [MLkNN(), DecisionTreeClassifier(random_state=0)])
@pytest.mark.parametrize("n", [2, 80])
def test_constant_labels_stay_constant(estimator, n, problem):
    X, Y, X_test = problem
    Y = np.column_stack([np.zeros(80), np.ones(80), np.arange(80) == 0, Y])
    model = TunedThresholds(estimator).fit(sparse.csr_matrix(X[:n]), Y[:n])
    assert_array_equal(model.predict(X_test)[:, :2], [[0, 1]] * len(X_test))


def test_the_estimator_is_fitted_on_all_rows(problem):
    X, Y, X_test = problem
    expected = MLkNN().fit(X, Y).predict_proba(X_test)
    assert_array_equal(TunedThresholds(MLkNN()).fit(X, Y).estimator_.predict_proba(X_test), expected)


def test_a_label_without_scores_of_its_own_learns_from_the_others():
    y = np.random.default_rng(102).integers(0, 2, 400)
    X, Y = np.column_stack([0.1 + 0.8 * y + np.arange(400) / 1e5, np.full(400, 0.5)]), np.column_stack([y, y])
    assert_array_equal(TunedThresholds(Echo()).fit(X, Y).predict_proba(X) > 0.5, Y)


def test_one_fold_is_refused(problem):
    with pytest.raises(ValueError, match="n_splits"):
        TunedThresholds(MLkNN(), n_splits=1).fit(*problem[:2])


@pytest.mark.parametrize("columns", [[0, 1, 2], [0], [1], [2]])
def test_scores_from_a_list_or_a_single_label_with_one_class(columns):
    X, Y = [[0], [1], [2]], np.array([[0, 1, 0], [0, 1, 1], [0, 1, 0]])[:, columns]
    assert_array_equal(label_scores(DecisionTreeClassifier().fit(X, Y), X, len(columns)), Y)


def test_scores_from_a_sparse_matrix_a_margin_or_a_prediction(problem):
    class Decisions:
        def predict(self, X):
            return X > 0

    X, Y, _ = problem
    ridge = RidgeClassifier().fit(X, Y)
    assert_array_equal(label_scores(Echo(), sparse.csr_matrix(X), 6), X)
    assert_array_equal(label_scores(ridge, X, 5), ridge.decision_function(X))
    assert_array_equal(label_scores(Decisions(), X, 6), X > 0)


@pytest.mark.parametrize(
    ("estimator", "X", "message"),
    [
        (Echo(), np.zeros((2, 3)), r"shape \(2, 3\)"),
        (Echo(), np.full((2, 2), np.nan), "NaN"),
        (object(), np.zeros((2, 2)), "none of predict_proba"),
    ],
)
def test_unusable_scores_are_refused(estimator, X, message):
    with pytest.raises(ValueError, match=message):
        label_scores(estimator, X, 2)
