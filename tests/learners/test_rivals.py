from math import ceil

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import make_multilabel_classification
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlknn_rw import LIFT, MLP, LibMultiLabelLinear, MLkNN, TunedThresholds, UnitScaler


@pytest.mark.parametrize(("positives", "centres"), [(1, 1), (10, 1), (11, 2), (30, 3), (75, 1)])
def test_lift_gives_each_side_a_tenth_of_the_smaller_count(positives, centres, problem):
    X, y = problem[0], np.arange(80) < positives
    assert centres == ceil(min(positives, 80 - positives) / 10)
    assert len(LIFT(random_state=0).fit(X, y[:, None]).centres_[0]) == 2 * centres


def test_lift_is_a_linear_svm_on_distances_to_each_sides_centres(problem):
    X, Y, queries = problem
    model = LIFT(random_state=0).fit(X, Y)
    for label, centres in enumerate(model.centres_):
        for rows, own in zip((X[Y[:, label] == 1], X[Y[:, label] == 0]), np.split(centres, 2), strict=True):
            nearest = cdist(rows, own).argmin(axis=1)
            assert_allclose(own, [rows[nearest == at].mean(axis=0) for at in range(len(own))])
        svm = LinearSVC(intercept_scaling=1000, tol=1e-12, max_iter=10**5).fit(cdist(X, centres), Y[:, label])
        margins = svm.decision_function(cdist(queries, centres))
        expected = (1 + margins / (1 + np.abs(margins))) / 2
        assert_allclose(model.predict_proba(queries)[:, label], expected, atol=0.01)


def test_lift_keeps_a_constant_label(problem):
    X, Y, queries = problem
    Y = np.column_stack([np.ones(80), np.zeros(80), Y[:, 0]])
    assert_array_equal(LIFT().fit(X, Y).predict_proba(queries)[:, :2], [[1, 0]] * len(queries))


@pytest.mark.parametrize("n_labels", [1, 130])
def test_the_mlp_learns_any_number_of_labels(n_labels):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 4))
    Y = X @ rng.normal(size=(4, n_labels)) > 0.5
    scores = MLP(16, max_epochs=15, random_state=0).fit(X[:200], Y[:200]).predict_proba(X[200:])
    assert roc_auc_score(Y[200:].ravel(), scores.ravel()) > 0.95


def test_the_mlp_stops_before_it_has_learnt_noise():
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(400, 20)) / 20**0.5, rng.random((400, 5)) < 0.2
    model = MLP(64, random_state=0).fit(X[:200], Y[:200])
    assert len(model.validation_losses_) == np.argmin(model.validation_losses_) + 6
    assert (
        log_loss(Y[200:].ravel(), model.predict_proba(X[200:]).ravel())
        < log_loss([0] * 4 + [1], [0.2] * 5) + 0.06
    )


@pytest.mark.parametrize("stored", [np.array, sparse.csr_matrix])
def test_scaling_follows_the_values_and_not_their_storage(stored, problem):
    X = problem[0]
    assert_allclose(UnitScaler().fit_transform(stored(X)), scale(X) / 6**0.5)
    words, _ = make_multilabel_classification(200, 30, length=4, random_state=0)
    words = words[:, (words > 0).sum(axis=0) >= 2]
    scaled = UnitScaler().fit_transform(stored(words))
    assert_allclose(scaled.toarray(), TfidfTransformer().fit_transform(words).toarray())


def test_scaling_drops_identifiers_and_inverts_indicators_that_are_mostly_one():
    absent = np.ones((12, 1))
    absent[:3] = 0
    scaled = UnitScaler("range").fit_transform(np.hstack([np.eye(12), np.ones((12, 1)), absent]))
    assert_allclose(scaled.toarray(), 2 * (1 - absent))


@parametrize_with_checks([UnitScaler()])
def test_scikit_learns_checks_of_the_scaler(estimator, check):
    check(estimator)


@pytest.mark.parametrize("candidates", [[70, 5], [5, 70]])
def test_a_grid_gives_the_model_of_its_best_candidate(candidates, problem):
    X, Y, queries = problem  # with 70 neighbours, every row has nearly the same
    searched = TunedThresholds(MLkNN(), param_grid={"n_neighbors": candidates}).fit(X, Y)
    fixed = TunedThresholds(MLkNN(5)).fit(X, Y)
    assert searched.best_params_ == {"n_neighbors": 5} and fixed.best_params_ == {}
    assert_array_equal(searched.thresholds_, fixed.thresholds_)
    assert_array_equal(searched.predict_proba(queries), fixed.predict_proba(queries))


def test_some_micro_f_keeps_hopeless_labels_from_being_predicted_everywhere(problem):
    X, Y, queries = problem
    Y = np.hstack([Y, np.random.default_rng(0).random((80, 20)) < 0.04])
    plain, mixed = (
        TunedThresholds(MLkNN(), micro_weight=w).fit(X, Y).predict(queries)[:, 5:] for w in (0, 0.5)
    )
    assert mixed.mean() < plain.mean() / 2


def test_libmultilabels_model_is_a_linear_svm(problem):
    pytest.importorskip("libmultilabel")
    X, Y, queries = problem
    margins = np.column_stack([LinearSVC(C=0.5).fit(X, y).decision_function(queries) for y in Y.T])
    scores = LibMultiLabelLinear(C=0.5).fit(X, Y).predict_proba(queries)
    assert_allclose(scores, (1 + margins / (1 + np.abs(margins))) / 2, atol=1e-3)


def test_libmultilabels_model_keeps_a_constant_label(problem):
    pytest.importorskip("libmultilabel")
    X, Y, queries = problem
    Y = np.column_stack([np.ones(80), np.zeros(80), Y[:, 0]])
    assert_array_equal(LibMultiLabelLinear().fit(X, Y).predict(queries)[:, :2], [[1, 0]] * len(queries))
